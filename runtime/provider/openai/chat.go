package openai

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	sdk "github.com/openai/openai-go/v4"
	"github.com/openai/openai-go/v4/packages/param"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/dialect"
	"github.com/structgen/structgen/runtime/internal/stopreason"
	"github.com/structgen/structgen/runtime/provider"
	"github.com/structgen/structgen/runtime/provider/internal/adapter"
)

// Chat is a model behind the Chat Completions API. It changes none of its
// fields, and is safe for concurrent use.
type Chat struct {
	Client sdk.Client
	// Params go with every request, and their messages before the request's.
	// The mode replaces their response format, or their tools and tool choice.
	Params sdk.ChatCompletionNewParams
	Mode   provider.Mode
	// Provider names the server in evidence. The default is "openai".
	Provider string
}

// Complete sends one request.
func (m Chat) Complete(ctx context.Context, request runtime.Request) (runtime.Completion, error) {
	plan, err := adapter.NewPlan(dialect.OpenAI, m.Mode, request)
	if err != nil {
		return runtime.Completion{}, err
	}
	params := m.params(plan)
	params.StreamOptions = sdk.ChatCompletionStreamOptionsParam{} // Refused without a stream.
	var x exchange
	response, err := m.Client.Chat.Completions.New(ctx, params, x.options()...)
	var completion runtime.Completion
	if err == nil {
		completion, err = readCompletion(plan, cmp.Or(response, &sdk.ChatCompletion{}))
	} else {
		err = x.recorder.CheckBody(err)
	}
	completion.Provider, completion.Model = providerName(m.Provider), cmp.Or(completion.Model, params.Model)
	return completion, x.explain(err)
}

// readCompletion goes by the body, as the SDK's types miss what compatible servers add.
func readCompletion(plan adapter.Plan, response *sdk.ChatCompletion) (runtime.Completion, error) {
	completion, err := runtime.ReadCompletion([]byte(response.RawJSON()))
	switch {
	case completion.ToolName == "":
	case plan.IsAnswerTool(completion.ToolName):
		completion.ToolName = plan.ToolName
	default:
		completion.Text = "" // Another tool's arguments are not an answer.
		if err == nil && !stopreason.IsFatal(completion.StopReason) && completion.Refusal == "" {
			err = adapter.NewPendingCallError(completion.ToolName)
		}
	}
	return completion, err
}

// Stream sends one request, and calls write with the answer as it arrives. It
// asks for token counts, unless Params.StreamOptions.IncludeUsage is false or null.
func (m Chat) Stream(ctx context.Context, request runtime.Request, write func(chunk string) bool) (runtime.Completion, error) {
	plan, err := adapter.NewPlan(dialect.OpenAI, m.Mode, request)
	if err != nil {
		return runtime.Completion{}, err
	}
	params := m.params(plan)
	params.StreamOptions = resolveStreamOptions(params.StreamOptions)
	reply := plan.NewReply(providerName(m.Provider), params.Model, write)
	var x exchange
	stream := m.Client.Chat.Completions.NewStreaming(ctx, params, x.options()...)
	return reply.End(ctx, readStream(&x, reply, stream, func(chunk sdk.ChatCompletionChunk) { readChunk(reply, &chunk) }))
}

// resolveStreamOptions omits what is turned off, as Mistral rejects the key stream_options whatever its value.
func resolveStreamOptions(options sdk.ChatCompletionStreamOptionsParam) sdk.ChatCompletionStreamOptionsParam {
	switch {
	case param.IsNull(options):
		return sdk.ChatCompletionStreamOptionsParam{}
	case param.IsOmitted(options.IncludeUsage):
		options.IncludeUsage = sdk.Bool(true)
	case !options.IncludeUsage.Or(false):
		options.IncludeUsage = param.Opt[bool]{}
	}
	if param.IsNull(options.IncludeObfuscation) {
		options.IncludeObfuscation = param.Opt[bool]{}
	}
	return options
}

func (m Chat) params(plan adapter.Plan) sdk.ChatCompletionNewParams {
	params := m.Params
	params.Messages = slices.Clip(params.Messages)
	for _, message := range plan.Messages {
		params.Messages = append(params.Messages, chatMessage(message))
	}
	// The SDK's own fields for a schema are maps, which lose the order of properties.
	switch format := plan.Format; plan.Mode {
	case provider.Native:
		params.ResponseFormat = param.Override[sdk.ChatCompletionNewParamsResponseFormatUnion](format)
	case provider.Tool:
		tool := runtime.Tool{Name: format.Name, Description: plan.Description, Parameters: format.Schema, Strict: format.Strict}
		params.Tools = []sdk.ChatCompletionToolUnionParam{param.Override[sdk.ChatCompletionToolUnionParam](tool)}
		params.ToolChoice = sdk.ToolChoiceOptionFunctionToolChoice(sdk.ChatCompletionNamedToolChoiceFunctionParam{Name: format.Name})
	}
	return params
}

func chatMessage(message runtime.Message) sdk.ChatCompletionMessageParamUnion {
	switch message.Role {
	case adapter.System:
		return sdk.SystemMessage(message.Content)
	case adapter.Assistant:
		return sdk.AssistantMessage(message.Content)
	}
	return sdk.UserMessage(message.Content)
}

// legacyCallIndex stands for the deprecated function_call field, which has no index.
const legacyCallIndex = -1

func readChunk(reply *adapter.Reply, chunk *sdk.ChatCompletionChunk) {
	usage := &chunk.Usage
	adapter.Count(&reply.InputTokens, usage.PromptTokens, usage.JSON.PromptTokens.Valid())
	adapter.Count(&reply.OutputTokens, usage.CompletionTokens, usage.JSON.CompletionTokens.Valid())
	reply.Note(chunk.Model, "")
	for _, choice := range chunk.Choices {
		if choice.Index != 0 {
			continue
		}
		reply.Fail(adapter.FindError(choice.RawJSON()))
		var nativeReason string // OpenRouter's copy of the upstream reason
		if raw := choice.JSON.ExtraFields["native_finish_reason"].Raw(); raw != "" {
			_ = json.Unmarshal([]byte(raw), &nativeReason) // Only a string is a reason.
		}
		reply.Note("", stopreason.Merge(choice.FinishReason, nativeReason))
		reply.Refusal.WriteString(choice.Delta.Refusal)
		readContent(reply, &choice.Delta)
		for _, call := range choice.Delta.ToolCalls {
			reply.AddCall(call.Index, call.Function.Name, call.Function.Arguments)
		}
		if call := choice.Delta.FunctionCall; call.Name != "" || call.Arguments != "" { //nolint:staticcheck // Servers still send it.
			reply.AddCall(legacyCallIndex, call.Name, call.Arguments)
		}
	}
}

// readContent leaves out the reasoning that some servers put in a list of parts.
func readContent(reply *adapter.Reply, delta *sdk.ChatCompletionChunkChoiceDelta) {
	if !strings.HasPrefix(delta.JSON.Content.Raw(), "[") {
		reply.AddText(delta.Content)
		return
	}
	// A body made here of valid JSON is always a completion.
	whole, _ := runtime.ReadCompletion([]byte(`{"choices":[{"message":{"content":` + delta.JSON.Content.Raw() + `}}]}`))
	reply.AddText(whole.Text)
	if whole.ToolName != "" {
		reply.AddPendingCall("", whole.ToolName)
	}
}
