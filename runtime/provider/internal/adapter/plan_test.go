package adapter_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/dialect"
	"github.com/structgen/structgen/runtime/provider"
	"github.com/structgen/structgen/runtime/provider/internal/adapter"
	"github.com/structgen/structgen/runtime/provider/internal/fixture"
)

// requestFor returns the first request that a parser makes for messages.
func requestFor(messages ...runtime.Message) (request runtime.Request) {
	capture := runtime.ModelFunc(func(_ context.Context, r runtime.Request) (runtime.Completion, error) {
		request = r
		return runtime.Completion{}, context.Canceled
	})
	_, _ = fixture.TicketParser.AskMessages(context.Background(), capture, messages)
	return request
}

func TestMessagesEndWithAUsersTurn(t *testing.T) {
	for name, messages := range map[string][]runtime.Message{
		"none":           nil,
		"system alone":   {{Role: "system", Content: "File a ticket."}},
		"assistant last": {{Role: "user", Content: "Hello."}, {Role: "assistant", Content: "Hello."}},
		"blank":          {{Role: "system", Content: ""}, {Role: "user", Content: " \n"}},
	} {
		plan, err := adapter.NewPlan(dialect.Anthropic, provider.Native, requestFor(messages...))
		if err != nil {
			t.Fatal(err)
		}
		sent := plan.WithoutBlanks()
		if len(sent) == 0 || sent[len(sent)-1].Role != adapter.User || sent[0].Content == "" || plan.Mode != provider.Native {
			t.Errorf("%s: the messages are %q, in mode %d", name, sent, plan.Mode)
		}
	}
}

func TestRequestsMadeByHand(t *testing.T) {
	for _, to := range []dialect.Provider{dialect.OpenAI, dialect.Anthropic, dialect.Gemini} {
		if plan, err := adapter.NewPlan(to, provider.Tool, runtime.Request{}); err != nil || plan.Mode != provider.Prompt {
			t.Errorf("%s, no schema: got %+v, %v", to, plan, err)
		}
		plan, err := adapter.NewPlan(to, provider.Tool, runtime.Request{Schema: fixture.TicketParser.Schema()})
		if err != nil || plan.Mode != provider.Tool || plan.Format.Name != "response" || !plan.Format.Strict {
			t.Errorf("%s, no format: got %+v, %v", to, plan, err)
		}
		_, err = adapter.NewPlan(to, provider.Native, runtime.Request{Schema: json.RawMessage(`{"$ref":"#/$defs/Gone"}`)})
		if err == nil || !strings.Contains(err.Error(), "Gone") {
			t.Errorf("%s, bad schema: got %v", to, err)
		}
	}
}

func BenchmarkNewPlan(b *testing.B) {
	request := requestFor(runtime.Message{Role: "user", Content: "File a ticket."})
	for b.Loop() {
		if _, err := adapter.NewPlan(dialect.Anthropic, provider.Native, request); err != nil {
			b.Fatal(err)
		}
	}
}
