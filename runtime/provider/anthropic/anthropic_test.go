package anthropic_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/dialect"
	"github.com/structgen/structgen/runtime/provider"
	"github.com/structgen/structgen/runtime/provider/anthropic"
	wire "github.com/structgen/structgen/runtime/provider/internal/adaptertest"
)

func newModel(server *wire.Server, mode provider.Mode) anthropic.Model {
	client := sdk.NewClient(option.WithoutEnvironmentDefaults(),
		option.WithBaseURL(server.URL), option.WithHTTPClient(server.Client()), option.WithAPIKey("none"), option.WithMaxRetries(0))
	return anthropic.Model{Client: client, Params: sdk.MessageNewParams{Model: "m", MaxTokens: 100}, Mode: mode}
}

func problem(message string) string {
	return `"error":{"type":"overloaded_error","message":` + wire.Quote(message) + "}"
}

var messagesAPI = wire.API{
	Name: "anthropic", Dialect: dialect.Anthropic, Body: body, Events: events,
	New: func(_ *testing.T, server *wire.Server, mode provider.Mode) runtime.Streamer {
		return newModel(server, mode)
	},
	Error:      func(message string) string { return `{"type":"error",` + problem(message) + "}" },
	ErrorEvent: func(message string) string { return wire.Event("error", problem(message)) },
	IsSDKError: func(err error) bool { return errors.As(err, new(*sdk.Error)) },
	SchemaKey:  map[provider.Mode]string{provider.Native: "schema", provider.Tool: "input_schema"},
}

func TestMessages(t *testing.T) { messagesAPI.Run(t) }

// block is a content block: whole, as it opens a stream, and its deltas.
type block struct {
	whole, start string
	deltas       []string
}

func newBlock(kind, text string) block {
	format := fmt.Sprintf(`{"type":%q,%[1]q:%%q}`, kind)
	b := block{whole: fmt.Sprintf(format, text), start: fmt.Sprintf(format, "")}
	for _, piece := range wire.Pieces(text) {
		b.deltas = append(b.deltas, fmt.Sprintf(`{"type":"%s_delta",%[1]q:%q}`, kind, piece))
	}
	return b
}

func newCall(kind, input string) block { return newNamedCall(kind, "Ticket", input) }

func newNamedCall(kind, name, input string) block {
	start := fmt.Sprintf(`{"type":%q,"name":%q,"input":`, kind, name)
	b := block{whole: start + input + "}", start: start + "{}}", deltas: []string{`{"type":"input_json_delta","partial_json":""}`}}
	if input != "{}" {
		for _, piece := range wire.Pieces(input) {
			b.deltas = append(b.deltas, `{"type":"input_json_delta","partial_json":`+wire.Quote(piece)+"}")
		}
	}
	return b
}

func response(stop string, usage bool, blocks ...block) wire.Response {
	opening, closing, total := "{}", "{}", "{}"
	if usage {
		const counts = `{"input_tokens":%d,"output_tokens":%d}`
		opening, total = fmt.Sprintf(counts, wire.InputTokens, 1), fmt.Sprintf(counts, wire.InputTokens, wire.OutputTokens)
		closing = fmt.Sprintf(`{"output_tokens":%d}`, wire.OutputTokens)
	}
	var content []string
	events := []string{wire.Event("message_start", fmt.Sprintf(`"message":{"model":%q,"usage":%s}`, wire.ServedModel, opening)), wire.Event("ping")}
	for i, b := range blocks {
		index := fmt.Sprint(`"index":`, i)
		content, events = append(content, b.whole), append(events, wire.Event("content_block_start", index, `"content_block":`+b.start))
		for _, delta := range b.deltas {
			events = append(events, wire.Event("content_block_delta", index, `"delta":`+delta))
		}
		events = append(events, wire.Event("content_block_stop", index))
	}
	return wire.Response{
		Body:   fmt.Sprintf(`{"type":"message","model":%q,"content":%s,"stop_reason":%s,"usage":%s}`, wire.ServedModel, wire.List(content), stop, total),
		Events: append(events, wire.Event("message_delta", `"delta":{"stop_reason":`+stop+"}", `"usage":`+closing), wire.Event("message_stop")),
	}
}

func responseFor(a wire.Answer) wire.Response {
	stop, blocks := `"end_turn"`, []block{newBlock("thinking", a.Reasoning), newBlock("text", a.Text)}
	for _, input := range a.Calls {
		stop, blocks = `"tool_use"`, append(blocks, newNamedCall("tool_use", a.ToolName(), input))
	}
	if a.CutOff {
		stop = `"max_tokens"`
	}
	return response(stop, !a.NoUsage, blocks...)
}

func body(a wire.Answer) string     { return responseFor(a).Body }
func events(a wire.Answer) []string { return responseFor(a).Events }

func TestSendsTheUsersParametersAndNoOthers(t *testing.T) {
	turn := func(role, text string) string {
		return fmt.Sprintf(`{"role":%q,"content":[{"type":"text","text":%q}]}`, role, text)
	}
	start := `{"model":"m","max_tokens":100,"system":[{"type":"text","text":"I"},{"type":"text","text":"S"}],"messages":` +
		wire.List([]string{turn("user", "P"), turn("user", "U"), turn("assistant", "A"), turn("user", "V")})
	for mode, rest := range map[provider.Mode]string{
		provider.Native: `,"output_config":{"effort":"low","format":{"type":"json_schema","schema":` + wire.EmptySchema + `}}`,
		provider.Prompt: `,"output_config":{"effort":"low"}`,
		provider.Tool: `,"output_config":{"effort":"low"},"tool_choice":{"type":"tool","name":"Empty","disable_parallel_tool_use":true},` +
			`"tools":[{"name":"Empty","description":"D","strict":true,"input_schema":` + wire.EmptySchema + `}]`,
	} {
		server := wire.NewServer(t, responseFor(wire.Answer{}))
		system, messages := make([]sdk.TextBlockParam, 8), make([]sdk.MessageParam, 8)
		system[0].Text, messages[0] = "I", sdk.NewUserMessage(sdk.NewTextBlock("P"))
		model := newModel(server, mode)
		model.Params.System, model.Params.Messages, model.Params.OutputConfig.Effort = system[:1], messages[:1], "low"
		wire.CheckRequests(t, model, server, start+rest+"}", start+rest+`,"stream":true}`)
		if system[1].Text != "" || !param.IsOmitted(messages[1]) {
			t.Error("the user's slices were written to")
		}
	}
}

func TestLargeMaxTokensStreams(t *testing.T) {
	server := wire.NewServer(t, wire.Response{Events: events(wire.Answer{Text: wire.TicketJSON})})
	model := newModel(server, provider.Native)
	model.Params.MaxTokens = 64_000
	if got, err := model.Complete(t.Context(), wire.TicketRequest()); err != nil || got.Text != wire.TicketJSON {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestTextAroundAServerTool(t *testing.T) {
	server := wire.NewServer(t, response(`"end_turn"`, true,
		newBlock("text", "4"), newCall("server_tool_use", `{"query":"answer"}`), newBlock("text", "1"), newBlock("text", "7")))
	wire.BothWays(t, "blocks", func(t *testing.T, streamed bool) {
		got, written, err := wire.Call(t.Context(), newModel(server, provider.Native), streamed, wire.TicketRequest())
		if err != nil || got.Text != "17" || streamed && written != "4\n17" {
			t.Errorf("got %q, written as %q, and %v", got.Text, written, err)
		}
	})
}

func TestStopReasons(t *testing.T) {
	for _, c := range []struct {
		stop string
		want error
		says string
	}{
		{`"refusal","stop_details":{"type":"refusal","explanation":"Not this."}`, runtime.ErrRefused, "Not this."},
		{`"refusal","stop_details":null`, runtime.ErrRefused, "refusal"},
		{`"pause_turn"`, runtime.ErrProvider, "pause_turn"},
		{`null`, runtime.ErrTruncated, "why it stopped"},
	} {
		wire.BothWays(t, c.says, func(t *testing.T, streamed bool) {
			server := wire.NewServer(t, response(c.stop, true, newBlock("text", wire.TicketJSON)))
			if _, err := wire.Ask(t.Context(), newModel(server, provider.Native), streamed, nil); !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.says) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestCutOffToolInputStaysCutOff(t *testing.T) {
	server := wire.NewServer(t, response(`"max_tokens"`, true, newCall("tool_use", `{"title":"The pri`)))
	got, _, err := wire.Call(t.Context(), newModel(server, provider.Tool), true, wire.TicketRequest())
	if err != nil || got.Text != `{"title":"The pri` || got.StopReason != "max_tokens" {
		t.Errorf("got %+v, %v", got, err)
	}
}
