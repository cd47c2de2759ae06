package adaptertest

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/provider"
	"github.com/structgen/structgen/runtime/provider/internal/fixture"
)

const otherTicket = `{"number":8,"title":"A draft"}`

// count prints a token count so that absent and zero differ.
func count(tokens *int) string {
	if tokens == nil {
		return "absent"
	}
	return fmt.Sprint(*tokens)
}

func (api API) testAnswers(t *testing.T) {
	for name, c := range map[string]struct {
		mode   provider.Mode
		answer Answer
		text   string
	}{
		"text":                   {provider.Native, Answer{Text: TicketJSON}, TicketJSON},
		"text after reasoning":   {provider.Native, Answer{Reasoning: otherTicket, Text: TicketJSON}, TicketJSON},
		"reasoning alone":        {provider.Native, Answer{Reasoning: otherTicket}, ""},
		"no usage":               {provider.Native, Answer{Text: TicketJSON, NoUsage: true}, TicketJSON},
		"call after a preamble":  {provider.Tool, Answer{Reasoning: otherTicket, Text: "Filing it.", Calls: []string{TicketJSON}}, TicketJSON},
		"text instead of a call": {provider.Tool, Answer{Text: TicketJSON}, TicketJSON},
		"empty call":             {provider.Tool, Answer{Calls: []string{"{}"}}, "{}"},
		"several calls":          {provider.Tool, Answer{Calls: []string{TicketJSON, otherTicket}}, TicketJSON + "\n" + otherTicket},
	} {
		BothWays(t, name, func(t *testing.T, streamed bool) {
			model, _ := api.serve(t, c.mode, c.answer)
			got, written, err := Call(t.Context(), model, streamed, TicketRequest())
			if err != nil || got.Text != c.text || written != c.text {
				t.Errorf("got %q, written as %q, and %v; want %q", got.Text, written, err, c.text)
			}
			if got.Provider != string(api.Dialect) || got.Model != ServedModel || got.StopReason == "" {
				t.Errorf("got %+v", got)
			}
			want := fmt.Sprint(InputTokens, " ", OutputTokens)
			if c.answer.NoUsage {
				want = "absent absent"
			}
			if tokens := count(got.InputTokens) + " " + count(got.OutputTokens); tokens != want {
				t.Errorf("the tokens are %s, want %s", tokens, want)
			}
		})
	}
}

func (api API) testFailures(t *testing.T) {
	BothWays(t, "cut off after a whole value", func(t *testing.T, streamed bool) {
		model, server := api.serve(t, provider.Native, Answer{Text: TicketJSON, CutOff: true})
		_, err := Ask(t.Context(), model, streamed, task)
		var failure *runtime.Error
		if !errors.Is(err, runtime.ErrTruncated) || !errors.As(err, &failure) || len(server.Requests()) != 1 {
			t.Fatalf("got %v after %d requests", err, len(server.Requests()))
		}
		if e := failure.Evidence; !e.Truncated || e.StopReason == "" || count(e.OutputTokens) != fmt.Sprint(OutputTokens) || e.Model != ServedModel {
			t.Errorf("the evidence is %+v", e)
		}
	})
	BothWays(t, "calls that differ", func(t *testing.T, streamed bool) {
		model, _ := api.serve(t, provider.Tool, Answer{Calls: []string{TicketJSON, otherTicket}})
		if got, err := Ask(t.Context(), model, streamed, task, runtime.MaxRepairAttempts(0)); !errors.Is(err, runtime.ErrAmbiguous) {
			t.Errorf("got %+v, %v", got, err)
		}
	})
	BothWays(t, "call of another tool", func(t *testing.T, streamed bool) {
		model, _ := api.serve(t, provider.Native, Answer{Calls: []string{TicketJSON}})
		if got, err := Ask(t.Context(), model, streamed, task); err == nil || !strings.Contains(err.Error(), `called the tool "Ticket"`) {
			t.Errorf("got %+v, %v", got, err)
		}
	})
	BothWays(t, "no server", func(t *testing.T, streamed bool) {
		server := NewServer(t, Response{})
		server.Client().Transport = unplugged{}
		_, err := Ask(t.Context(), api.New(t, server, provider.Native), streamed, task)
		if !errors.Is(err, errUnplugged) || errors.Is(err, runtime.ErrProvider) {
			t.Errorf("got %v", err)
		}
	})
}

var errUnplugged = errors.New("unplugged")

type unplugged struct{}

func (unplugged) RoundTrip(*http.Request) (*http.Response, error) { return nil, errUnplugged }

func (api API) testErrorBodies(t *testing.T) {
	for name, c := range map[string]struct{ body, want string }{
		"the provider's": {api.Error("No such model."), "No such model."},
		"a bare string":  {`{"error":"No such model."}`, "No such model."},
		"a page":         {"<html>Bad gateway</html>", "400"},
	} {
		BothWays(t, name, func(t *testing.T, streamed bool) {
			server := NewServer(t, Response{Status: http.StatusBadRequest, Body: c.body})
			_, err := Ask(t.Context(), api.New(t, server, provider.Native), streamed, task)
			if !errors.Is(err, runtime.ErrProvider) || !api.IsSDKError(err) || !strings.Contains(err.Error(), c.want) || len(server.Requests()) != 1 {
				t.Errorf("got %v after %d requests", err, len(server.Requests()))
			}
		})
	}
	for _, body := range []string{"", "null", "{}", "[]", TicketJSON, "<html>Sign in</html>", api.Error("No such model.")} {
		BothWays(t, "status 200 with "+body, func(t *testing.T, streamed bool) {
			server := NewServer(t, Response{Body: body})
			if got, _, err := Call(t.Context(), api.New(t, server, provider.Native), streamed, TicketRequest()); err == nil {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func (api API) testRepair(t *testing.T) {
	const invalid = `{"number":7,"title":""}`
	for mode, name := range modeNames {
		BothWays(t, name, func(t *testing.T, streamed bool) {
			model, server := api.serve(t, mode, in(mode, invalid), in(mode, TicketJSON))
			var outcome runtime.Outcome
			got, err := Ask(t.Context(), model, streamed, task, runtime.Observe(func(o runtime.Outcome) { outcome = o }))
			requests := server.Requests()
			if err != nil || got != ticket || len(requests) != 2 {
				t.Fatalf("got %+v, %v after %d requests", got, err, len(requests))
			}
			for _, part := range []string{task[0].Content, invalid, "/title"} {
				if !holds(decode(t, requests[1]), part) {
					t.Errorf("%q is not in %s", part, requests[1])
				}
			}
			if schema, _ := sent(t, api, mode, fixture.TicketParser, requests[1]); schema != (mode != provider.Prompt) {
				t.Errorf("schema sent: %t, in %s", schema, requests[1])
			}
			if count(outcome.OutputTokens) != fmt.Sprint(2*OutputTokens) || outcome.Provider != string(api.Dialect) {
				t.Errorf("the outcome is %+v", outcome)
			}
		})
	}
}
