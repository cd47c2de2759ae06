package openai

import (
	"context"
	"slices"

	sdk "github.com/openai/openai-go/v4"
	"github.com/openai/openai-go/v4/responses"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/dialect"
	"github.com/structgen/structgen/runtime/provider"
	"github.com/structgen/structgen/runtime/provider/internal/adapter"
)

// Responses is a model behind the Responses API. It changes none of its fields,
// and is safe for concurrent use.
type Responses struct {
	Client sdk.Client
	// Params go with every request, and their input before the request's messages.
	// The mode replaces their text format, or their tools and tool choice.
	Params responses.ResponseNewParams
	Mode   provider.Mode
	// Provider names the server in evidence. The default is "openai".
	Provider string
}

// Complete sends one request.
func (m Responses) Complete(ctx context.Context, request runtime.Request) (runtime.Completion, error) {
	plan, err := adapter.NewPlan(dialect.OpenAI, m.Mode, request)
	if err != nil {
		return runtime.Completion{}, err
	}
	params := m.params(plan, request.ReplyPhase)
	params.StreamOptions = responses.ResponseNewParamsStreamOptions{} // Refused without a stream.
	reply := plan.NewReply(providerName(m.Provider), params.Model, nil)
	var x exchange
	response, err := m.Client.Responses.New(ctx, params, x.options()...)
	if err == nil && response != nil {
		newOutputReader(plan, reply).readResponse(response)
	}
	return reply.End(ctx, x.explain(x.recorder.CheckBody(err)))
}

// Stream sends one request, and calls write with the answer as it arrives.
func (m Responses) Stream(ctx context.Context, request runtime.Request, write func(chunk string) bool) (runtime.Completion, error) {
	plan, err := adapter.NewPlan(dialect.OpenAI, m.Mode, request)
	if err != nil {
		return runtime.Completion{}, err
	}
	reply := plan.NewReply(providerName(m.Provider), m.Params.Model, write)
	var x exchange
	stream := m.Client.Responses.NewStreaming(ctx, m.params(plan, request.ReplyPhase), x.options()...)
	return reply.End(ctx, readStream(&x, reply, stream, newOutputReader(plan, reply).readEvent))
}

func (m Responses) params(plan adapter.Plan, replyPhase string) responses.ResponseNewParams {
	params := m.Params
	input := slices.Clip(params.Input.OfInputItemList)
	if text := params.Input.OfString; text.Valid() {
		input = append(input, responses.ResponseInputItemParamOfMessage(text.Value, responses.EasyInputMessageRoleUser))
	}
	var lastReply *responses.EasyInputMessageParam
	for _, message := range plan.Messages {
		item := responses.ResponseInputItemParamOfMessage(message.Content, responses.EasyInputMessageRole(message.Role))
		if input = append(input, item); message.Role == adapter.Assistant {
			lastReply = item.OfMessage
		}
	}
	if lastReply != nil {
		lastReply.Phase = responses.EasyInputMessagePhase(replyPhase)
	}
	params.Input = responses.ResponseNewParamsInputUnion{OfInputItemList: input}
	// The SDK's own fields for a schema are maps, which lose the order of properties.
	switch format := plan.Format; plan.Mode {
	case provider.Native:
		config := responses.ResponseFormatTextJSONSchemaConfigParam{Name: format.Name, Strict: sdk.Bool(format.Strict)}
		config.SetExtraFields(map[string]any{"schema": format.Schema})
		params.Text.Format = responses.ResponseFormatTextConfigUnionParam{OfJSONSchema: &config}
	case provider.Tool:
		tool := responses.FunctionToolParam{Name: format.Name, Strict: sdk.Bool(format.Strict)}
		if plan.Description != "" {
			tool.Description = sdk.String(plan.Description)
		}
		tool.SetExtraFields(map[string]any{"parameters": format.Schema})
		params.Tools = []responses.ToolUnionParam{{OfFunction: &tool}}
		params.ToolChoice = responses.ResponseNewParamsToolChoiceUnion{OfFunctionTool: &responses.ToolChoiceFunctionParam{Name: format.Name}}
	}
	return params
}
