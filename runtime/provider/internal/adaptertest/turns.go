package adaptertest

import (
	"errors"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/provider"
	"github.com/structgen/structgen/runtime/provider/internal/fixture"
)

// DraftJSON is a valid ticket that is not the answer.
const DraftJSON = `{"number":0,"title":"draft"}`

// Turn is a response and the expected result of asking for a ticket.
type Turn struct {
	Mode     provider.Mode
	Response Response
	// Err is nil if the result is the value of TicketJSON. Message is part of its text.
	Err     error
	Message string
	// IsRepairable says that the error is preceded by repair requests.
	IsRepairable bool
}

// CheckTurns runs each turn with a stream and without.
func (api API) CheckTurns(t *testing.T, turns map[string]Turn) {
	for name, turn := range turns {
		BothWays(t, name, func(t *testing.T, streamed bool) {
			server := NewServer(t, turn.Response)
			got, err := Ask(t.Context(), api.New(t, server, turn.Mode), streamed, task, runtime.MaxRepairAttempts(1))
			expected := fixture.Ticket{}
			if turn.Err == nil {
				expected = ticket
			}
			if got != expected || !errors.Is(err, turn.Err) || err != nil && !strings.Contains(err.Error(), turn.Message) {
				t.Errorf("got %+v, %v; expected %+v, %v with %q", got, err, expected, turn.Err, turn.Message)
			}
			if requestCount := len(server.Requests()); (requestCount > 1) != turn.IsRepairable {
				t.Errorf("got %d requests, expected a repair: %t", requestCount, turn.IsRepairable)
			}
		})
	}
}

func (api API) newResponse(answer Answer) Response {
	return Response{Body: api.Body(answer), Events: api.Events(answer)}
}

func (api API) testOtherTools(t *testing.T) {
	search := Answer{Text: DraftJSON, Calls: []string{DraftJSON}, Tool: "search_tickets"}
	truncated := search
	truncated.CutOff = true
	api.CheckTurns(t, map[string]Turn{
		"mode Native": {Response: api.newResponse(search), Err: runtime.ErrPendingCall, Message: `"search_tickets"`},
		"mode Tool":   {Mode: provider.Tool, Response: api.newResponse(search), Err: runtime.ErrPendingCall, Message: `"search_tickets"`},
		"truncated":   {Mode: provider.Tool, Response: api.newResponse(truncated), Err: runtime.ErrTruncated},
	})
	BothWays(t, "arguments are not exposed", func(t *testing.T, streamed bool) {
		model, _ := api.serve(t, provider.Tool, Answer{Calls: []string{DraftJSON}, Tool: "search_tickets"})
		if got, written, err := Call(t.Context(), model, streamed, TicketRequest()); err == nil || got.Text != "" || written != "" {
			t.Errorf("got %q, written as %q, and %v", got.Text, written, err)
		}
	})
}

func (api API) testErrorsUnderStatus200(t *testing.T) {
	const message = "No such model."
	turns := map[string]Turn{}
	for name, body := range map[string]string{
		"object":     api.Error(message),
		"string":     `{"error":"` + message + `"}`,
		"no message": `{"error":{"detail":"` + message + `"}}`,
		"indented":   strings.Repeat("\n  ", 10_000) + "{\n  \"error\": {\n    \"message\": \"" + message + "\"\n  }\n}\n",
		"HTML":       "<html>\n\n" + message + "</html>",
		"plain text": message,
	} {
		turns[name] = Turn{Response: Response{Body: body}, Err: runtime.ErrProvider, Message: message}
		turns[name+" typed as a stream"] = Turn{Response: Response{Body: body, Events: []string{body}}, Err: runtime.ErrProvider, Message: message}
	}
	turns["HTML typed as HTML"] = Turn{Response: Response{Body: "<html>" + message, ContentType: "text/html"}, Err: runtime.ErrProvider, Message: message}
	body := `{"error":"` + message + `"}`
	turns["unnamed event"] = Turn{Response: Response{Body: body, Events: []string{Data(body)}}, Err: runtime.ErrProvider, Message: message}
	api.CheckTurns(t, turns)
}
