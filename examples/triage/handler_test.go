package main

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
)

// saying gives the replies in turn, and then the last for ever.
func saying(replies ...runtime.Completion) runtime.ModelFunc {
	return func(context.Context, runtime.Request) (runtime.Completion, error) {
		reply := replies[0]
		if len(replies) > 1 {
			replies = replies[1:]
		}
		return reply, nil
	}
}

func failing(err error) runtime.ModelFunc {
	return func(context.Context, runtime.Request) (runtime.Completion, error) { return runtime.Completion{}, err }
}

func TestHandler(t *testing.T) {
	valid := runtime.Completion{Text: `{"ticketId": "T-9", "team": "support", "priority": 4, "summary": "A typo"}`}
	invalid := runtime.Completion{Text: `{"team": "legal", "priority": 4, "summary": "A typo"}`}
	const typo = `{"ticketId":"T-1","team":"support","priority":4,"summary":"A typo"}`

	for _, test := range []struct {
		name, ticket string
		model        runtime.ModelFunc
		status       int
		body, logged string
	}{
		{"mended", `My "Pro" plan was charged twice.`, standIn, 200, `{"ticketId":"T-1","team":"billing","priority":2,"summary":"My \"Pro\" plan was charged twice."}`, ""},
		{"long ticket", "Outage\n" + strings.Repeat("é", 200), standIn, 200, `{"ticketId":"T-1","team":"platform","priority":1,"summary":"Outage ` + strings.Repeat("é", 70) + `..."}`, ""},
		{"our id overrules the model's", "Typo", saying(valid), 200, typo, ""},
		{"repaired", "Typo", saying(invalid, valid), 200, typo, ""},
		{"beyond repair", "Typo", saying(invalid), 502, "Bad Gateway", "finalFailureReason=repair_exhausted"},
		{"cut off", "Typo", saying(runtime.Completion{Text: `{"team": "sup`, StopReason: "length"}, valid), 502, "Bad Gateway", "truncated=true"},
		{"refused", "Typo", saying(runtime.Completion{Refusal: "I cannot help."}), 422, "Unprocessable Entity", "the model refused"},
		{"model too slow", "Typo", failing(context.DeadlineExceeded), 504, "Gateway Timeout", "deadline exceeded"},
		{"model unreachable", "Typo", failing(errors.New("no route")), 502, "Bad Gateway", "no route"},
		{"blank", " \n", standIn, 400, "send the ticket's text as the body", ""},
		{"too long", strings.Repeat("x", maxTicketBytes+1), standIn, 413, "the ticket is too long", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			var logs strings.Builder
			response := httptest.NewRecorder()
			request := httptest.NewRequest(http.MethodPost, "/tickets/T-1/triage", strings.NewReader(test.ticket))
			newHandler(test.model, slog.New(slog.NewTextHandler(&logs, nil))).ServeHTTP(response, request)

			if body := strings.TrimSpace(response.Body.String()); response.Code != test.status || body != test.body {
				t.Errorf("got %d %s\nwant %d %s", response.Code, body, test.status, test.body)
			}
			if !strings.Contains(logs.String(), test.logged) || (test.logged == "" && logs.Len() > 0) {
				t.Errorf("logged %q, want %q", &logs, test.logged)
			}
		})
	}
}
