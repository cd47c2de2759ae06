package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/structgen/structgen/runtime"
)

// standIn is not a model. It goes by keywords, and writes as untidily as one.
func standIn(_ context.Context, request runtime.Request) (runtime.Completion, error) {
	messages := request.PlainMessages()
	ticket := messages[slices.IndexFunc(messages, func(m runtime.Message) bool { return m.Role == "user" })].Content
	mentions := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(ticket), word) })
	}

	team, priority := "Support", 3
	switch {
	case mentions("outage", "crash", "timeout"):
		team, priority = "Platform", 1
	case mentions("charge", "invoice", "refund"):
		team, priority = "Billing", 2
	}
	summary := runtime.Preview(strings.Join(strings.Fields(ticket), " "), 80)
	text := fmt.Sprintf("Here you go:\n```json\n{team: '%s', priority: \"%d\", summary: %q,}\n```", team, priority, summary)
	return runtime.Completion{Text: text, StopReason: "stop"}, nil
}
