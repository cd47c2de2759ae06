// Agent runs a tool loop on a union of calls, whose types come from a JSON Schema.
//
// It needs no key or network, because a script stands in for the model. For a
// real one, give answer an adapter from runtime/provider.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/structgen/structgen/runtime"
)

var handbook = workspace{
	"backups.md": "# Backups\nThey run each night.\nEach is kept for 30 days.",
	"deploys.md": "# Deploys\nTake a backup before a migration.",
}

func main() {
	fmt.Println("The replies are a script, not a model.")
	model := script(
		`I'll search first. {thought: "Find the topic", call: {tool: "search", query: "backup"}}`,
		`{"thought": "Read it", "call": {"tool": "ReadFile", "path": "backups.md", "max_lines": "10",}}`,
		`{"thought": "Found it", "call": {"tool": "finish", "answer": "30 days", "sources": ["retention.md"]}}`,
		// The reply to the request for a repair, since retention.md does not exist.
		`{"thought": "Found it", "call": {"tool": "finish", "answer": "30 days", "sources": ["backups.md"]}}`,
	)
	finish, err := answer(context.Background(), model, handbook, "How long are backups kept?", os.Stdout)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("answer:", finish.Answer, finish.Sources)
}

// script gives the replies in turn, whatever it is asked.
func script(replies ...string) runtime.ModelFunc {
	return func(context.Context, runtime.Request) (runtime.Completion, error) {
		if len(replies) == 0 {
			return runtime.Completion{}, errors.New("the script has ended")
		}
		text := replies[0]
		replies = replies[1:]
		return runtime.Completion{Text: text, StopReason: "stop"}, nil
	}
}
