package openai_test

import (
	"context"
	"fmt"

	"github.com/openai/openai-go/v4"
	"github.com/openai/openai-go/v4/option"
	"github.com/openai/openai-go/v4/responses"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/provider"
	"github.com/structgen/structgen/runtime/provider/internal/fixture"
	adapter "github.com/structgen/structgen/runtime/provider/openai"
)

// TicketParser is what structgen generates for a type Ticket.
var TicketParser = fixture.TicketParser

func ExampleChat() {
	ctx := context.Background()
	model := adapter.Chat{
		Client: openai.NewClient(),
		Params: openai.ChatCompletionNewParams{Model: openai.ChatModelGPT6Sol},
	}
	ticket, err := TicketParser.Ask(ctx, model, "File a ticket: the printer is on fire.")
	fmt.Println(ticket, err)
}

func ExampleChat_compatibleServer() {
	model := adapter.Chat{
		Client:   openai.NewClient(option.WithBaseURL("http://localhost:11434/v1"), option.WithUnsafeAllowHTTP(), option.WithAPIKey("none")),
		Params:   openai.ChatCompletionNewParams{Model: "qwen3", MaxTokens: openai.Int(2048)},
		Mode:     provider.NativeAndPrompt,
		Provider: "ollama",
	}
	fmt.Println(TicketParser.Ask(context.Background(), model, "File a ticket: the printer is on fire."))
}

func ExampleResponses() {
	ctx := context.Background()
	model := adapter.Responses{
		Client: openai.NewClient(),
		Params: responses.ResponseNewParams{Model: openai.ChatModelGPT6Sol},
	}
	messages := []runtime.Message{{Role: "user", Content: "File a ticket: the printer is on fire."}}
	for partial, err := range TicketParser.AskStream(ctx, model, messages) {
		fmt.Println(partial.Value.Title, partial.Done, err)
	}
}
