// Package anthropic makes a client of the official Anthropic SDK a [runtime.Model].
//
// The SDK's package has the same name, so import one of them under another:
//
//	model := adapter.Model{Client: anthropic.NewClient(), Params: anthropic.MessageNewParams{Model: name, MaxTokens: 4096}}
//	ticket, err := TicketParser.Ask(ctx, model, task)
package anthropic

import (
	"context"
	"errors"
	"slices"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/dialect"
	"github.com/structgen/structgen/runtime/provider"
	"github.com/structgen/structgen/runtime/provider/internal/adapter"
)

// Model is a model behind the Messages API. It changes none of its fields, and
// is safe for concurrent use.
type Model struct {
	Client sdk.Client
	// Params go with every request, and their messages before the request's.
	// The mode replaces their output format, or their tools and tool choice.
	Params sdk.MessageNewParams
	// Mode Tool is for older models: some recent ones refuse a forced tool.
	Mode provider.Mode
}

var _ runtime.Streamer = Model{}

// Complete sends one request. It streams where the SDK allows nothing else,
// which is with a large Params.MaxTokens and no request timeout.
func (m Model) Complete(ctx context.Context, request runtime.Request) (runtime.Completion, error) {
	if _, err := sdk.CalculateNonStreamingTimeout(int(m.Params.MaxTokens), m.Params.Model, m.Client.Messages.Options); err != nil {
		return m.Stream(ctx, request, nil)
	}
	plan, err := adapter.NewPlan(dialect.Anthropic, m.Mode, request)
	if err != nil {
		return runtime.Completion{}, err
	}
	reply := plan.NewReply(string(dialect.Anthropic), m.Params.Model, nil)
	var recorder adapter.BodyRecorder
	message, err := m.Client.Messages.New(ctx, m.params(plan), option.WithMiddleware(recorder.Record))
	if err == nil && message != nil {
		readMessage(reply, message)
	}
	return reply.End(ctx, marked(recorder.CheckBody(err)))
}

// Stream sends one request, and calls write with the answer as it arrives.
func (m Model) Stream(ctx context.Context, request runtime.Request, write func(chunk string) bool) (runtime.Completion, error) {
	plan, err := adapter.NewPlan(dialect.Anthropic, m.Mode, request)
	if err != nil {
		return runtime.Completion{}, err
	}
	reply := plan.NewReply(string(dialect.Anthropic), m.Params.Model, write)
	reader := eventReader{reply: reply, inputs: map[int64]string{}}
	var recorder adapter.BodyRecorder
	stream := m.Client.Messages.NewStreaming(ctx, m.params(plan), option.WithMiddleware(recorder.Record))
	err = adapter.Drain(reply, stream, &recorder, reader.read)
	if err == nil && !reader.concluded() {
		err = adapter.ErrUnfinished
	}
	return reply.End(ctx, marked(err))
}

func (m Model) params(plan adapter.Plan) sdk.MessageNewParams {
	params := m.Params
	params.System, params.Messages = slices.Clip(params.System), slices.Clip(params.Messages)
	for _, message := range plan.WithoutBlanks() {
		switch message.Role {
		case adapter.System:
			params.System = append(params.System, sdk.TextBlockParam{Text: message.Content})
		case adapter.Assistant:
			params.Messages = append(params.Messages, sdk.NewAssistantMessage(sdk.NewTextBlock(message.Content)))
		default:
			params.Messages = append(params.Messages, sdk.NewUserMessage(sdk.NewTextBlock(message.Content)))
		}
	}
	// The SDK's own fields for a schema are maps, which lose the order of properties.
	switch format := plan.Format; plan.Mode {
	case provider.Native:
		params.OutputConfig.Format = sdk.JSONOutputFormatParam{}
		params.OutputConfig.Format.SetExtraFields(map[string]any{"schema": format.Schema})
	case provider.Tool:
		tool := sdk.ToolParam{Name: format.Name, InputSchema: param.Override[sdk.ToolInputSchemaParam](format.Schema)}
		if plan.Description != "" {
			tool.Description = sdk.String(plan.Description)
		}
		if format.Strict {
			tool.Strict = sdk.Bool(true)
		}
		params.Tools = []sdk.ToolUnionParam{{OfTool: &tool}}
		params.ToolChoice = sdk.ToolChoiceUnionParam{OfTool: &sdk.ToolChoiceToolParam{Name: format.Name, DisableParallelToolUse: sdk.Bool(true)}}
	}
	return params
}

func marked(err error) error {
	if refused := (*sdk.Error)(nil); errors.As(err, &refused) {
		return adapter.Reported(err)
	}
	return err
}
