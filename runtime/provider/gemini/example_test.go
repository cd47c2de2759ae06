package gemini_test

import (
	"context"
	"fmt"
	"log"

	"google.golang.org/genai"

	"github.com/structgen/structgen/runtime/provider/gemini"
	"github.com/structgen/structgen/runtime/provider/internal/fixture"
)

// TicketParser is what structgen generates for a type Ticket.
var TicketParser = fixture.TicketParser

func ExampleModel() {
	ctx := context.Background()
	client, err := genai.NewClient(ctx, nil)
	if err != nil {
		log.Fatal(err)
	}
	model := gemini.Model{Client: client, Name: "gemini-3.8-flash"}
	ticket, err := TicketParser.Ask(ctx, model, "File a ticket: the printer is on fire.")
	fmt.Println(ticket, err)
}
