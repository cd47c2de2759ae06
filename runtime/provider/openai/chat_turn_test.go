package openai_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	sdk "github.com/openai/openai-go/v4"
	"github.com/openai/openai-go/v4/packages/param"
	"github.com/openai/openai-go/v4/packages/ssestream"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/provider"
	wire "github.com/structgen/structgen/runtime/provider/internal/adaptertest"
	"github.com/structgen/structgen/runtime/provider/openai"
)

var (
	draftContent = `"content":` + wire.Quote(wire.DraftJSON)
	finalContent = `"content":` + wire.Quote(wire.TicketJSON)
)

// newChoice takes the members of the message, and the other members of the choice.
func newChoice(message, ending string) wire.Response {
	return wire.Response{
		Body:   `{"choices":[{"message":{` + message + `},` + ending + `}]}`,
		Events: []string{delta(message), wire.Data(`{"choices":[{"delta":{},` + ending + `}]}`)},
	}
}

// formatCalls takes pairs of a name and arguments.
func formatCalls(pairs ...string) string {
	var calls []string
	for i := 0; i < len(pairs); i += 2 {
		calls = append(calls, fmt.Sprintf(`{"index":%d,"function":{"name":%q,"arguments":%q}}`, i/2, pairs[i], pairs[i+1]))
	}
	return `"tool_calls":` + wire.List(calls)
}

func TestChatPendingCalls(t *testing.T) {
	const stop, toolCalls = `"finish_reason":"stop"`, `"finish_reason":"tool_calls"`
	legacy := func(name, arguments string) string {
		return fmt.Sprintf(`"function_call":{"name":%q,"arguments":%q}`, name, arguments)
	}
	turns := map[string]wire.Turn{
		"function_call of the answer tool": {Mode: provider.Tool, Response: newChoice(legacy("Ticket", wire.TicketJSON), `"finish_reason":"function_call"`)},
		"empty function_call":              {Response: newChoice(finalContent+","+legacy("", ""), stop)},
		"second call without arguments": {
			Mode: provider.Tool, Response: newChoice(formatCalls("Ticket", wire.DraftJSON, "Ticket", ""), toolCalls), Err: runtime.ErrTruncated,
		},
	}
	for name, response := range map[string]wire.Response{
		"function_call":           newChoice(draftContent+","+legacy("search", "{}"), `"finish_reason":"function_call"`),
		"function_call with stop": newChoice(draftContent+","+legacy("search", "{}"), stop),
		"reason without a call":   newChoice(draftContent, toolCalls),
		"native reason":           newChoice(draftContent, stop+`,"native_finish_reason":"tool_use"`),
		"custom tool":             newChoice(draftContent+`,"tool_calls":[{"type":"custom","custom":{"name":"Ticket","input":"x"}}]`, stop),
		"beside the answer tool":  newChoice(formatCalls("Ticket", wire.DraftJSON, "search", "{}"), toolCalls),
		"unknown content part":    newChoice(`"content":[{"type":"text","text":`+wire.Quote(wire.DraftJSON)+`},{"type":"tool_use"}]`, stop),
	} {
		turns[name+" in mode Native"] = wire.Turn{Response: response, Err: runtime.ErrPendingCall}
		turns[name+" in mode Tool"] = wire.Turn{Mode: provider.Tool, Response: response, Err: runtime.ErrPendingCall}
	}
	chat.CheckTurns(t, turns)
}

func TestChatToolNameInPieces(t *testing.T) {
	for name, pieces := range map[string][2]string{"split": {"Tic", "ket"}, "repeated": {"Ticket", "Ticket"}} {
		server := wire.NewServer(t, wire.Response{Events: []string{
			delta(formatCalls(pieces[0], wire.TicketJSON[:5])), delta(formatCalls(pieces[1], wire.TicketJSON[5:])),
			wire.Data(`{"choices":[{"finish_reason":"tool_calls"}]}`),
		}})
		got, written, err := wire.Call(t.Context(), chat.New(t, server, provider.Tool), true, wire.TicketRequest())
		if err != nil || got.Text != wire.TicketJSON || written != got.Text || got.ToolName != "Ticket" {
			t.Errorf("%s: got %+v, written as %q, and %v", name, got, written, err)
		}
	}
}

func TestChatNativeFinishReason(t *testing.T) {
	turns := map[string]wire.Turn{"truncated call": {
		Mode: provider.Tool, Err: runtime.ErrTruncated, Message: `"length"`,
		Response: newChoice(formatCalls("Ticket", wire.DraftJSON, "Ticket", ""), `"finish_reason":"tool_calls","native_finish_reason":"length"`),
	}, "normal beside length": {
		Response: newChoice(finalContent, `"finish_reason":"length","native_finish_reason":"STOP"`), Err: runtime.ErrTruncated,
	}}
	for reason, expected := range map[string]error{
		`"MAX_TOKENS"`: runtime.ErrTruncated, `"max_output_tokens"`: runtime.ErrTruncated, `"length"`: runtime.ErrTruncated,
		`"SAFETY"`: runtime.ErrRefused, `"MALFORMED_FUNCTION_CALL"`: runtime.ErrProvider, `"end_turn"`: nil, `null`: nil, `2`: nil,
	} {
		turns[reason] = wire.Turn{Response: newChoice(finalContent, `"finish_reason":"stop","native_finish_reason":`+reason), Err: expected, Message: reason}
	}
	chat.CheckTurns(t, turns)
}

func TestChatStreamKeepsAFailingStopReason(t *testing.T) {
	for reason, expected := range map[string]error{
		"length": runtime.ErrTruncated, "content_filter": runtime.ErrRefused, "abort": runtime.ErrProvider, "tool_calls": runtime.ErrPendingCall,
	} {
		response := newChoice(draftContent, `"finish_reason":`+wire.Quote(reason))
		response.Events = append(response.Events, wire.Data(`{"choices":[{"delta":{},"finish_reason":"stop"}],"usage":{"completion_tokens":3}}`))
		if got, err := wire.Ask(t.Context(), chat.New(t, wire.NewServer(t, response), provider.Native), true, nil); !errors.Is(err, expected) {
			t.Errorf("%s: got %+v, %v; expected %v", reason, got, err, expected)
		}
	}
}

func TestChatAcceptsNullErrorAndFractionalCounts(t *testing.T) {
	const rest = `},"finish_reason":"stop","error":null}],"error":null,"usage":{"prompt_tokens":10.0}}`
	server := wire.NewServer(t, wire.Response{
		Body: `{"choices":[{"message":{` + finalContent + rest, Events: []string{wire.Data(`{"choices":[{"delta":{` + finalContent + rest)},
	})
	wire.BothWays(t, "answer", func(t *testing.T, streamed bool) {
		got, _, err := wire.Call(t.Context(), chat.New(t, server, provider.Native), streamed, wire.TicketRequest())
		if err != nil || got.Text != wire.TicketJSON || got.InputTokens == nil || *got.InputTokens != 10 {
			t.Errorf("got %+v, %v", got, err)
		}
	})
}

func TestChatErrorEventIsAStreamError(t *testing.T) {
	server := wire.NewServer(t, wire.Response{Events: []string{chat.ErrorEvent("Overloaded.")}})
	_, err := wire.Ask(t.Context(), chat.New(t, server, provider.Native), true, nil)
	if streamErr, ok := errors.AsType[*ssestream.StreamError](err); !ok || !strings.Contains(string(streamErr.Event.Data), "Overloaded.") {
		t.Errorf("got %v", err)
	}
}

func TestChatOmitsStreamOptionsThatAreOff(t *testing.T) {
	for name, options := range map[string]sdk.ChatCompletionStreamOptionsParam{
		"false":        {IncludeUsage: sdk.Bool(false)},
		"null members": {IncludeUsage: param.Null[bool](), IncludeObfuscation: param.Null[bool]()},
		"null object":  param.NullStruct[sdk.ChatCompletionStreamOptionsParam](),
	} {
		server := wire.NewServer(t, newChoice(finalContent, `"finish_reason":"stop"`))
		model := openai.Chat{Client: newClient(server), Params: sdk.ChatCompletionNewParams{StreamOptions: options}}
		if _, err := wire.Ask(t.Context(), model, true, nil); err != nil || strings.Contains(server.Requests()[0], "stream_options") {
			t.Errorf("%s: got %v for %s", name, err, server.Requests())
		}
	}
}

func TestChatSendsNoEnumThatStrictModeRejects(t *testing.T) {
	for property, expected := range map[string]string{
		`{"enum":["27\" monitor","a\nb"]}`:       `{"description":"(one of \"27\\\" monitor\", \"a\\nb\")","type":"string"}`,
		`{"enum":["A","b"],"pattern":"^[a-z]$"}`: `{"description":"(matches /^[a-z]$/)","type":"string","enum":["A","b"]}`,
	} {
		server := wire.NewServer(t, newChoice(finalContent, `"finish_reason":"stop"`))
		request := runtime.Request{Schema: []byte(`{"properties":{"v":` + property + `},"required":["v"]}`)}
		if _, err := chat.New(t, server, provider.Native).Complete(t.Context(), request); err != nil {
			t.Fatal(err)
		}
		if sent := server.Requests()[0]; !strings.Contains(sent, `"v":`+expected) || !strings.Contains(sent, `"strict":true`) {
			t.Errorf("sent %s, expected a strict schema with %s", sent, expected)
		}
	}
}
