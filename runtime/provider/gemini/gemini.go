// Package gemini makes a client of Google's Gen AI SDK a [runtime.Model].
//
//	model := gemini.Model{Client: client, Name: name}
//	ticket, err := TicketParser.Ask(ctx, model, task)
package gemini

import (
	"context"
	"errors"

	"google.golang.org/genai"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/dialect"
	"github.com/structgen/structgen/runtime/provider"
	"github.com/structgen/structgen/runtime/provider/internal/adapter"
)

// Model is a model behind generateContent. It changes none of its fields, and
// is safe for concurrent use.
type Model struct {
	Client *genai.Client
	Name   string // of the model
	// Contents, such as images and files, go before the request's messages.
	Contents []*genai.Content
	// Config may be nil. The mode replaces its response type and schema, and
	// mode Tool also its tools and their calling config.
	Config *genai.GenerateContentConfig
	Mode   provider.Mode
}

var _ runtime.Streamer = Model{}

// Complete sends one request.
func (m Model) Complete(ctx context.Context, request runtime.Request) (runtime.Completion, error) {
	plan, err := m.plan(request)
	if err != nil {
		return runtime.Completion{}, err
	}
	reader := reader{reply: plan.NewReply(string(dialect.Gemini), m.Name, nil)}
	contents, config := m.params(plan)
	var recorder adapter.BodyRecorder
	ctx, models := recordBodies(ctx, m.Client, &recorder)
	response, err := models.GenerateContent(ctx, m.Name, contents, config)
	if err == nil {
		reader.read(response)
	}
	return reader.reply.End(ctx, explained(ctx, recorder.CheckBody(err)))
}

// Stream sends one request, and calls write with the answer as it arrives. The
// arguments of a tool call arrive in one piece.
func (m Model) Stream(ctx context.Context, request runtime.Request, write func(chunk string) bool) (runtime.Completion, error) {
	plan, err := m.plan(request)
	if err != nil {
		return runtime.Completion{}, err
	}
	reader := reader{reply: plan.NewReply(string(dialect.Gemini), m.Name, write)}
	contents, config := m.params(plan)
	var recorder adapter.BodyRecorder
	ctx, models := recordBodies(ctx, m.Client, &recorder)
	isEmpty := true
	for response, err := range models.GenerateContentStream(ctx, m.Name, contents, config) {
		if err != nil {
			// The SDK gives an APIError with no message for an error of another shape.
			if apiErr, _ := errors.AsType[genai.APIError](err); isEmpty && apiErr.Message == "" {
				err = recorder.CheckEmptyStream(err)
			}
			return reader.reply.End(ctx, explained(ctx, err))
		}
		isEmpty = isEmpty && len(response.Candidates) == 0
		if reader.read(response); !reader.reply.Wanted() {
			break
		}
	}
	if isEmpty {
		err = recorder.CheckEmptyStream(nil)
	}
	return reader.reply.End(ctx, err)
}

func (m Model) plan(request runtime.Request) (adapter.Plan, error) {
	if m.Client == nil || m.Client.Models == nil {
		return adapter.Plan{}, errors.New("the Gemini adapter needs a Client from genai.NewClient")
	}
	return adapter.NewPlan(dialect.Gemini, m.Mode, request)
}

func explained(ctx context.Context, err error) error {
	switch {
	case errors.As(err, new(genai.APIError)):
		return adapter.Reported(err)
	case err != nil && ctx.Err() != nil && !errors.Is(err, ctx.Err()):
		return ctx.Err() // Stopped inside an event, the SDK reports bad JSON.
	}
	return err
}
