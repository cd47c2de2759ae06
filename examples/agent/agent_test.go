package main

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
)

func Example() {
	main()
	// Output:
	// The replies are a script, not a model.
	// step: {"thought":"Find the topic","call":{"tool":"search","query":"backup","limit":5}}
	// result: "backups.md:1: # Backups\ndeploys.md:2: Take a backup before a migration."
	// step: {"thought":"Read it","call":{"tool":"read_file","path":"backups.md","max_lines":10}}
	// result: "# Backups\nThey run each night.\nEach is kept for 30 days."
	// step: {"thought":"Found it","call":{"tool":"finish","answer":"30 days","sources":["backups.md"]}}
	// answer: 30 days [backups.md]
}

func stepWith(call string) string { return `{"thought": "Next", "call": ` + call + `}` }

func TestModelIsToldWhatCameOfItsCall(t *testing.T) {
	for call, want := range map[string]string{
		`{"tool": "search", "query": "BACKUP", "limit": 1}`:           "Result:\nbackups.md:1: # Backups",
		`{"tool": "search", "query": "holiday"}`:                      "no match",
		`{"tool": "search", "query": "backup", "limit": 99}`:          "/call/limit",
		`{"tool": "read_file", "path": "deploys.md", "max_lines": 1}`: "Result:\n# Deploys",
		`{"tool": "read_file", "path": "absent.md"}`:                  "no such file",
		`{"tool": "delete_file", "path": "deploys.md"}`:               "/call/tool",
		`{"tool": "finish", "answer": "A year", "sources": ["x.md"]}`: "is not one of the files",
	} {
		replies := script(stepWith(call), stepWith(`{"tool": "finish", "answer": "Done"}`))
		var last string
		model := runtime.ModelFunc(func(ctx context.Context, request runtime.Request) (runtime.Completion, error) {
			messages := request.PlainMessages()
			last = messages[len(messages)-1].Content
			return replies(ctx, request)
		})
		finish, err := answer(t.Context(), model, handbook, "Why?", io.Discard)
		if err != nil || finish.Answer != "Done" {
			t.Errorf("%s: got %+v, %v", call, finish, err)
		}
		if !strings.Contains(last, want) || strings.Contains(last, "migration") {
			t.Errorf("%s: the model was told %q, want %q and no more of the files", call, last, want)
		}
	}
}

func TestLoopIsBounded(t *testing.T) {
	searches := slices.Repeat([]string{stepWith(`{"tool": "search", "query": "again"}`)}, maxSteps+1)
	_, err := answer(t.Context(), script(searches...), handbook, "Why?", io.Discard)
	if err == nil || !strings.Contains(err.Error(), "no answer after") {
		t.Errorf("endless searches gave %v", err)
	}

	_, err = answer(t.Context(), script("Hmm.", "Well.", "No."), handbook, "Why?", io.Discard)
	if !errors.Is(err, runtime.ErrRepairExhausted) {
		t.Errorf("endless prose gave %v", err)
	}
}
