// Ask runs the whole loop: a request, a bad reply, its repair, and lineage kept throughout.
//
// By default it talks to a scripted server of its own, and needs no key or
// network. For a real model, set ASK_BASE_URL to an OpenAI-compatible endpoint,
// ASK_MODEL, and ASK_API_KEY if the endpoint wants one.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/openai/openai-go/v4"
	"github.com/openai/openai-go/v4/option"

	"github.com/structgen/structgen/runtime"
	adapter "github.com/structgen/structgen/runtime/provider/openai"
)

const task = "Triage this report. BUG-4172: when I pay by card, checkout charges me twice."

type endpoint struct{ url, model, key string }

func main() {
	chosen := endpoint{os.Getenv("ASK_BASE_URL"), os.Getenv("ASK_MODEL"), os.Getenv("ASK_API_KEY")}
	if err := run(context.Background(), os.Stdout, chosen); err != nil {
		fmt.Fprintln(os.Stderr, "ask:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, out io.Writer, to endpoint) error {
	switch {
	case to.url == "" && to.model == "":
		fmt.Fprintln(out, "This is a scripted local server, not a model. Set ASK_BASE_URL and ASK_MODEL for a real one.")
		server := newScriptedServer()
		defer server.Close()
		to = endpoint{url: server.URL, model: "script"}
	case to.url == "" || to.model == "":
		return errors.New("set both ASK_BASE_URL and ASK_MODEL, or neither")
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()

	model := adapter.Chat{
		// The SDK sends a key over HTTP only with this option, and then only to a loopback address.
		Client: openai.NewClient(option.WithBaseURL(to.url), option.WithUnsafeAllowHTTP(), option.WithAPIKey(to.key)),
		Params: openai.ChatCompletionNewParams{Model: to.model},
	}
	triage, err := TriageParser.Ask(ctx, showingReplies(out, model), task,
		TriageParser.Lineage(Triage{TaskID: "run-7"}), // The model is not even asked for it.
		runtime.Observe(func(outcome runtime.Outcome) { report(out, outcome) }),
	)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "result: task %q, ticket %q, severity %q, summary %q\n", triage.TaskID, triage.Ticket, triage.Severity, triage.Summary)
	return nil
}

func showingReplies(out io.Writer, model runtime.Model) runtime.ModelFunc {
	return func(ctx context.Context, request runtime.Request) (runtime.Completion, error) {
		reply, err := model.Complete(ctx, request)
		if err == nil {
			fmt.Fprintf(out, "reply: %#q\n", reply.Text)
		}
		return reply, err
	}
}

func report(out io.Writer, outcome runtime.Outcome) {
	for _, attempt := range outcome.Attempts {
		fmt.Fprintf(out, "repair %d (succeeded: %t) was for:\n", attempt.Attempt, attempt.Repaired)
		for _, fault := range attempt.ValidationErrors {
			fmt.Fprintf(out, "  %q: expected %#q, got %q\n", fault.Path, fault.Expected, fault.ActualPreview)
		}
	}
	for _, fix := range outcome.Fixes {
		fmt.Fprintf(out, "fix to the last reply: %s at %q\n", fix.Kind, fix.Path)
	}
}
