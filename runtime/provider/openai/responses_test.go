package openai_test

import (
	"errors"
	"fmt"
	"testing"

	sdk "github.com/openai/openai-go/v4"
	"github.com/openai/openai-go/v4/responses"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/dialect"
	"github.com/structgen/structgen/runtime/provider"
	wire "github.com/structgen/structgen/runtime/provider/internal/adaptertest"
	"github.com/structgen/structgen/runtime/provider/openai"
)

var responsesAPI = wire.API{
	Name: "openai-responses", Dialect: dialect.OpenAI,
	New: func(_ *testing.T, server *wire.Server, mode provider.Mode) runtime.Streamer {
		return openai.Responses{Client: newClient(server), Params: responses.ResponseNewParams{Model: "m"}, Mode: mode}
	},
	Body: responseBody, Events: responseEvents, Error: errorBody, IsSDKError: isSDKError,
	ErrorEvent: func(message string) string { return wire.Event("error", `"message":`+wire.Quote(message)) },
	SchemaKey:  chat.SchemaKey,
}

func TestResponses(t *testing.T) { responsesAPI.Run(t) }

func messageItem(phase, text string) string {
	return fmt.Sprintf(`{"type":"message","phase":%q,"content":[{"type":"output_text","text":%q}]}`, phase, text)
}

// item is one item of the output, and the event that streams its text.
type item struct{ json, event, text string }

// items gives the reasoning twice, as a reasoning item and as commentary.
func items(a wire.Answer) []item {
	items := []item{
		{fmt.Sprintf(`{"type":"reasoning","content":[{"type":"reasoning_text","text":%q}]}`, a.Reasoning), "response.reasoning_text.delta", a.Reasoning},
		{messageItem("commentary", a.Reasoning), "response.output_text.delta", a.Reasoning},
		{messageItem("final_answer", a.Text), "response.output_text.delta", a.Text},
	}
	for _, arguments := range a.Calls {
		call := fmt.Sprintf(`{"type":"function_call","name":%q,"arguments":%q}`, a.ToolName(), arguments)
		items = append(items, item{call, "response.function_call_arguments.delta", arguments})
	}
	return items
}

func responseBody(a wire.Answer) string {
	status, usage := `"completed"`, fmt.Sprintf(`{"input_tokens":%d,"output_tokens":%d}`, wire.InputTokens, wire.OutputTokens)
	if a.CutOff {
		status = `"incomplete","incomplete_details":{"reason":"max_output_tokens"}`
	}
	if a.NoUsage {
		usage = "null"
	}
	var output []string
	for _, item := range items(a) {
		output = append(output, item.json)
	}
	return fmt.Sprintf(`{"model":%q,"status":%s,"error":null,"usage":%s,"output":%s}`, wire.ServedModel, status, usage, wire.List(output))
}

func responseEvents(a wire.Answer) []string {
	events := []string{wire.Event("response.created", `"response":{"status":"in_progress"}`)}
	for i, item := range items(a) {
		index := fmt.Sprint(`"output_index":`, i)
		events = append(events, wire.Event("response.output_item.added", index, `"item":`+item.json))
		for _, piece := range wire.Pieces(item.text) {
			events = append(events, wire.Event(item.event, index, `"delta":`+wire.Quote(piece)))
		}
		events = append(events, wire.Event("response.output_item.done", index, `"item":`+item.json))
	}
	if a.CutOff {
		return append(events, wire.Event("response.incomplete", `"response":`+responseBody(a)))
	}
	return append(events, wire.Event("response.completed", `"response":`+responseBody(a)))
}

func TestResponsesSendsTheUsersParametersAndNoOthers(t *testing.T) {
	const (
		start = `{"model":"m","instructions":"I","input":[{"role":"user","content":"P"},{"role":"system","content":"S"},` +
			`{"role":"user","content":"U"},{"role":"assistant","content":"A"},{"role":"user","content":"V"}],`
		stream = `,"stream":true,"stream_options":{"include_obfuscation":false}}`
	)
	list := make(responses.ResponseInputParam, 8)
	list[0] = responses.ResponseInputItemParamOfMessage("P", responses.EasyInputMessageRoleUser)
	for mode, rest := range map[provider.Mode]string{
		provider.Native: `"text":{"verbosity":"low","format":{"type":"json_schema","name":"Empty","strict":true,"schema":` + wire.EmptySchema + `}}`,
		provider.Prompt: `"text":{"verbosity":"low"}`,
		provider.Tool: `"text":{"verbosity":"low"},"tool_choice":{"type":"function","name":"Empty"},` +
			`"tools":[{"type":"function","name":"Empty","description":"D","strict":true,"parameters":` + wire.EmptySchema + `}]`,
	} {
		for _, input := range []responses.ResponseNewParamsInputUnion{{OfString: sdk.String("P")}, {OfInputItemList: list[:1]}} {
			server := wire.NewServer(t, wire.Response{Body: responseBody(wire.Answer{}), Events: responseEvents(wire.Answer{})})
			params := responses.ResponseNewParams{Model: "m", Instructions: sdk.String("I"), Input: input}
			params.Text.Verbosity, params.StreamOptions.IncludeObfuscation = "low", sdk.Bool(false)
			wire.CheckRequests(t, openai.Responses{Client: newClient(server), Params: params, Mode: mode}, server, start+rest+"}", start+rest+stream)
		}
	}
	if list[1].OfMessage != nil {
		t.Error("the user's slice of input was written to")
	}
}

func TestResponsesEndings(t *testing.T) {
	valid := messageItem("", wire.TicketJSON)
	for name, c := range map[string]struct {
		response string
		want     error
	}{
		"refusal":     {`{"status":"completed","output":[{"type":"message","content":[{"type":"refusal","refusal":"No."}]}]}`, runtime.ErrRefused},
		"filtered":    {`{"status":"incomplete","incomplete_details":{"reason":"content_filter"},"output":[` + valid + `]}`, runtime.ErrRefused},
		"failed":      {`{"status":"failed","error":{"code":"server_error","message":"Gone."},"output":[` + valid + `]}`, runtime.ErrProvider},
		"in progress": {`{"status":"in_progress","output":[` + valid + `]}`, runtime.ErrProvider},
		"no deltas":   {`{"status":"completed","output":[` + valid + `]}`, nil},
	} {
		wire.BothWays(t, name, func(t *testing.T, streamed bool) {
			server := wire.NewServer(t, wire.Response{Body: c.response, Events: []string{wire.Event("response.completed", `"response":`+c.response)}})
			if _, err := wire.Ask(t.Context(), responsesAPI.New(t, server, provider.Native), streamed, nil); !errors.Is(err, c.want) {
				t.Errorf("got %v, want %v", err, c.want)
			}
		})
	}
}

func TestResponsesKeepsMessagesApart(t *testing.T) {
	added := wire.Event("response.output_item.added", `"item":{"type":"message"}`)
	server := wire.NewServer(t, wire.Response{
		Body: `{"status":"completed","output":[` + messageItem("", "4") + "," + messageItem("", "2") + `]}`,
		Events: []string{
			added, wire.Event("response.output_text.delta", `"delta":"4"`), added, wire.Event("response.output_text.delta", `"delta":"2"`),
			wire.Event("response.completed", `"response":{"status":"completed","output":[]}`),
		},
	})
	wire.BothWays(t, "two numbers", func(t *testing.T, streamed bool) {
		got, written, err := wire.Call(t.Context(), responsesAPI.New(t, server, provider.Native), streamed, wire.TicketRequest())
		if err != nil || got.Text != "4\n2" || written != got.Text {
			t.Errorf("got %q, written as %q, and %v", got.Text, written, err)
		}
	})
}
