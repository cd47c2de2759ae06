package provider_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/provider/internal/fixture"
)

// TicketParser is what structgen generates for a type Ticket.
var TicketParser = fixture.TicketParser

// A program with an HTTP client of its own needs no adapter.
func Example_withoutAnAdapter() {
	request, err := json.Marshal(struct {
		Model  string                 `json:"model"`
		Format runtime.ResponseFormat `json:"response_format,omitzero"`
		// ...
	}{Model: "local", Format: TicketParser.ResponseFormat()})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.88s\n", request)

	body := []byte(`{"choices":[{"finish_reason":"stop","message":{"content":"{\"title\":\"Fire\",\"number\":7,\"assignee\":null}"}}]}`)
	ticket, err := TicketParser.ParseCompletion(body)
	fmt.Printf("%+v %v\n", ticket, err)
	// Output:
	// {"model":"local","response_format":{"type":"json_schema","json_schema":{"name":"Ticket",
	// {Title:Fire Number:7 Assignee:} <nil>
}
