package openai_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	sdk "github.com/openai/openai-go/v4"
	"github.com/openai/openai-go/v4/option"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/dialect"
	"github.com/structgen/structgen/runtime/provider"
	wire "github.com/structgen/structgen/runtime/provider/internal/adaptertest"
	"github.com/structgen/structgen/runtime/provider/openai"
)

func newClient(server *wire.Server) sdk.Client {
	return sdk.NewClient(option.WithBaseURL(server.URL), option.WithHTTPClient(server.Client()), option.WithAPIKey("none"), option.WithMaxRetries(0))
}

func errorBody(message string) string {
	return `{"error":{"type":"invalid_request_error","message":` + wire.Quote(message) + `}}`
}

func isSDKError(err error) bool {
	_, ok := errors.AsType[*sdk.Error](err)
	return ok
}

var chat = wire.API{
	Name: "openai-chat", Dialect: dialect.OpenAI,
	New: func(_ *testing.T, server *wire.Server, mode provider.Mode) runtime.Streamer {
		return openai.Chat{Client: newClient(server), Params: sdk.ChatCompletionNewParams{Model: "m"}, Mode: mode}
	},
	Body: chatBody, Events: chatEvents, Error: errorBody, IsSDKError: isSDKError,
	ErrorEvent: func(message string) string { return wire.Data(errorBody(message)) },
	SchemaKey:  map[provider.Mode]string{provider.Native: "schema", provider.Tool: "parameters"},
}

func TestChat(t *testing.T) { chat.Run(t) }

// chatEnd finishes a choice, and the completion around it.
func chatEnd(a wire.Answer) string {
	reason, usage := "stop", fmt.Sprintf(`{"prompt_tokens":%d,"completion_tokens":%d}`, wire.InputTokens, wire.OutputTokens)
	if a.Calls != nil {
		reason = "tool_calls"
	}
	if a.CutOff {
		reason = "length"
	}
	if a.NoUsage {
		usage = "null"
	}
	return fmt.Sprintf(`"finish_reason":%q}],"model":%q,"usage":%s}`, reason, wire.ServedModel, usage)
}

func chatBody(a wire.Answer) string {
	var calls []string
	for _, arguments := range a.Calls {
		calls = append(calls, `{"type":"function","function":{"name":`+wire.Quote(a.ToolName())+`,"arguments":`+wire.Quote(arguments)+`}}`)
	}
	return fmt.Sprintf(`{"choices":[{"message":{"reasoning_content":%q,"content":%q,"tool_calls":%s},%s`, a.Reasoning, a.Text, wire.List(calls), chatEnd(a))
}

func delta(members string) string {
	return wire.Data(`{"choices":[{"index":0,"delta":{` + members + `},"finish_reason":null}],"usage":null}`)
}

func chatEvents(a wire.Answer) []string {
	events := []string{delta(`"role":"assistant","content":null,"reasoning_content":` + wire.Quote(a.Reasoning))}
	for _, piece := range wire.Pieces(a.Text) {
		events = append(events, delta(`"content":`+wire.Quote(piece)))
	}
	for i := range a.Calls {
		events = append(events, delta(fmt.Sprintf(`"tool_calls":[{"index":%d,"function":{"name":%q}}]`, i, a.ToolName())))
	}
	// The pieces of parallel calls interleave.
	for n := range len(strings.Join(a.Calls, "")) {
		for i, arguments := range a.Calls {
			if pieces := wire.Pieces(arguments); n < len(pieces) {
				events = append(events, delta(fmt.Sprintf(`"tool_calls":[{"index":%d,"function":{"arguments":%q}}]`, i, pieces[n])))
			}
		}
	}
	return append(events, wire.Data(`{"choices":[{"index":0,"delta":{},`+chatEnd(a)))
}

func TestChatSendsTheUsersParametersAndNoOthers(t *testing.T) {
	const (
		start = `{"model":"m","seed":3,"top_k":5,"messages":[{"role":"developer","content":"P"},{"role":"system","content":"S"},` +
			`{"role":"user","content":"U"},{"role":"assistant","content":"A"},{"role":"user","content":"V"}],`
		stream = `,"stream":true,"stream_options":{"include_usage":true,"include_obfuscation":false}}`
	)
	for mode, rest := range map[provider.Mode]string{
		provider.Native: `"response_format":{"type":"json_schema","json_schema":{"name":"Empty","strict":true,"schema":` + wire.EmptySchema + `}}`,
		provider.Prompt: `"response_format":{"type":"json_object"}`,
		provider.Tool: `"response_format":{"type":"json_object"},"tool_choice":{"type":"function","function":{"name":"Empty"}},` +
			`"tools":[{"type":"function","function":{"name":"Empty","description":"D","strict":true,"parameters":` + wire.EmptySchema + `}}]`,
	} {
		server := wire.NewServer(t, wire.Response{Body: chatBody(wire.Answer{}), Events: chatEvents(wire.Answer{})})
		messages := make([]sdk.ChatCompletionMessageParamUnion, 8)
		messages[0] = sdk.DeveloperMessage("P")
		params := sdk.ChatCompletionNewParams{Model: "m", Seed: sdk.Int(3), Messages: messages[:1]}
		params.StreamOptions.IncludeObfuscation = sdk.Bool(false)
		params.ResponseFormat.OfJSONObject = &sdk.ResponseFormatJSONObjectParam{}
		params.SetExtraFields(map[string]any{"top_k": 5})
		wire.CheckRequests(t, openai.Chat{Client: newClient(server), Params: params, Mode: mode}, server, start+rest+"}", start+rest+stream)
		if messages[1].OfSystem != nil {
			t.Error("the user's slice of messages was written to")
		}
	}
}

func TestChatStreamsOfCompatibleServers(t *testing.T) {
	stop := wire.Data(`{"choices":[{"delta":{},"finish_reason":"stop"}]}`)
	for name, c := range map[string]struct {
		events        []string
		text, refusal string
		err           error
	}{
		"list of parts": {events: []string{
			delta(`"content":[{"type":"thinking","thinking":[{"type":"text","text":"1"}]}]`), delta(`"content":[{"type":"text","text":"[2"}]`), delta(`"content":"]"`), stop,
		}, text: "[2]"},
		"arguments as an object": {events: []string{delta(`"tool_calls":[{"function":{"name":"Ticket","arguments":{"a":1}}}]`), stop}, text: `{"a":1}`},
		"second choice": {events: []string{
			delta(`"content":"1"`), stop, wire.Data(`{"choices":[{"index":1,"delta":{"content":"2"},"finish_reason":"length"}]}`),
		}, text: "1"},
		"refusal":           {events: []string{delta(`"refusal":"I will "`), delta(`"refusal":"not."`), stop}, refusal: "I will not."},
		"error in a choice": {events: []string{wire.Data(`{"choices":[{"error":{"message":"Gone."}}]}`), stop}, err: runtime.ErrProvider},
		"no finish reason":  {events: []string{delta(`"content":"1"`), wire.Data("[DONE]")}, text: "1", err: runtime.ErrTruncated},
	} {
		t.Run(name, func(t *testing.T) {
			model := openai.Chat{Client: newClient(wire.NewServer(t, wire.Response{Events: c.events})), Mode: provider.Tool, Provider: "local"}
			got, _, err := wire.Call(t.Context(), model, true, wire.TicketRequest())
			if !errors.Is(err, c.err) || got.Text != c.text || got.Refusal != c.refusal || got.Provider != "local" || err == nil && got.StopReason != "stop" {
				t.Errorf("got %+v, %v", got, err)
			}
		})
	}
}
