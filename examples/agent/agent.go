package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/structgen/structgen/runtime"
)

// The schema is written as pydantic exports a discriminated union of models.
//
//go:generate go tool structgen -schema step.schema.json

const maxSteps = 8

// answer lets the model call tools on the files until it finishes, and writes each step to trace.
func answer(ctx context.Context, model runtime.Model, files workspace, question string, trace io.Writer) (*Finish, error) {
	messages := []runtime.Message{
		{Role: "system", Content: "Answer the question from the files, with one tool call in each step."},
		{Role: "user", Content: question},
	}
	for range maxSteps {
		step, err := StepParser.AskMessages(ctx, model, messages, runtime.Check(files.checkSources))
		if err != nil {
			return nil, err
		}
		// The history gets the mended step, so that the model does not copy its own slips.
		clean, err := json.Marshal(step)
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(trace, "step: %s\n", clean)

		var result string
		switch call := step.Call.(type) {
		case *Search:
			result = files.search(call)
		case *ReadFile:
			result = files.read(call)
		case *Finish:
			return call, nil
		}
		fmt.Fprintf(trace, "result: %q\n", result)
		messages = append(messages,
			runtime.Message{Role: "assistant", Content: string(clean)},
			runtime.Message{Role: "user", Content: "Result:\n" + result},
		)
	}
	return nil, fmt.Errorf("no answer after %d steps", maxSteps)
}
