package anthropic_test

import (
	"context"
	"fmt"

	"github.com/anthropics/anthropic-sdk-go/v2"

	adapter "github.com/structgen/structgen/runtime/provider/anthropic"
	"github.com/structgen/structgen/runtime/provider/internal/fixture"
)

// TicketParser is what structgen generates for a type Ticket.
var TicketParser = fixture.TicketParser

func ExampleModel() {
	ctx := context.Background()
	model := adapter.Model{
		Client: anthropic.NewClient(),
		Params: anthropic.MessageNewParams{Model: anthropic.ModelClaudeSonnet5_5, MaxTokens: 4096},
	}
	ticket, err := TicketParser.Ask(ctx, model, "File a ticket: the printer is on fire.")
	fmt.Println(ticket, err)
}
