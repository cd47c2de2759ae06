package gemini_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"google.golang.org/genai"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/dialect"
	"github.com/structgen/structgen/runtime/provider"
	"github.com/structgen/structgen/runtime/provider/gemini"
	wire "github.com/structgen/structgen/runtime/provider/internal/adaptertest"
)

func newModel(t *testing.T, server *wire.Server, mode provider.Mode, extra map[string]any) gemini.Model {
	client, err := genai.NewClient(t.Context(), &genai.ClientConfig{
		Backend: genai.BackendGeminiAPI, APIKey: "none", HTTPClient: server.Client(),
		HTTPOptions: genai.HTTPOptions{BaseURL: server.URL, ExtraBody: extra},
	})
	if err != nil {
		t.Fatal(err)
	}
	return gemini.Model{Client: client, Name: "m", Mode: mode}
}

func problem(message string) string {
	return `{"error":{"code":400,"message":` + wire.Quote(message) + "}}"
}

var generateContentAPI = wire.API{
	Name: "gemini", Dialect: dialect.Gemini, Body: body, Events: events, Error: problem,
	New: func(t *testing.T, server *wire.Server, mode provider.Mode) runtime.Streamer {
		return newModel(t, server, mode, nil)
	},
	ErrorEvent: func(message string) string { return wire.Data(problem(message)) },
	IsSDKError: func(err error) bool { return errors.As(err, new(genai.APIError)) },
	SchemaKey:  map[provider.Mode]string{provider.Native: "responseJsonSchema", provider.Tool: "parametersJsonSchema"},
}

func TestGenerateContent(t *testing.T) { generateContentAPI.Run(t) }

func parts(a wire.Answer) []string {
	parts := []string{`{"thought":true,"text":` + wire.Quote(a.Reasoning) + "}"}
	for _, piece := range wire.Pieces(a.Text) {
		parts = append(parts, `{"text":`+wire.Quote(piece)+"}")
	}
	for _, arguments := range a.Calls {
		parts = append(parts, `{"functionCall":{"name":`+wire.Quote(a.ToolName())+`,"args":`+arguments+"}}")
	}
	return parts
}

func closing(a wire.Answer, parts []string) string {
	reason, usage := "STOP", fmt.Sprintf(`{"promptTokenCount":%d,"candidatesTokenCount":%d}`, wire.InputTokens, wire.OutputTokens)
	if a.CutOff {
		reason = "MAX_TOKENS"
	}
	if a.NoUsage {
		usage = "{}"
	}
	return fmt.Sprintf(`{"candidates":[{"content":{"parts":%s},"finishReason":%q}],"modelVersion":%q,"usageMetadata":%s}`,
		wire.List(parts), reason, wire.ServedModel, usage)
}

func body(a wire.Answer) string { return closing(a, parts(a)) }

func events(a wire.Answer) (events []string) {
	for _, part := range parts(a) {
		events = append(events, wire.Data(`{"candidates":[{"content":{"parts":[`+part+"]}}]}"))
	}
	return append(events, wire.Data(closing(a, nil)))
}

func either(response string) wire.Response {
	return wire.Response{Body: response, Events: []string{wire.Data(response)}}
}

func TestSendsTheUsersParametersAndNoOthers(t *testing.T) {
	turn := func(role, text string) string { return fmt.Sprintf(`{"role":%q,"parts":[{"text":%q}]}`, role, text) }
	start := `{"fromClient":1,"fromHook":2,"systemInstruction":{"role":"user","parts":[{"text":"I"},{"text":"S"}]},"contents":` +
		wire.List([]string{turn("user", "P"), turn("user", "U"), turn("model", "A"), turn("user", "V")})
	const search = `,"tools":[{"googleSearch":{}}],"toolConfig":{}}`
	for mode, rest := range map[provider.Mode]string{
		provider.Native: `,"generationConfig":{"seed":3,"responseMimeType":"application/json","responseJsonSchema":` + wire.EmptySchema + "}" + search,
		provider.Prompt: `,"generationConfig":{"seed":3,"responseSchema":{"type":"OBJECT"}}` + search,
		provider.Tool: `,"generationConfig":{"seed":3},"toolConfig":{"functionCallingConfig":{"mode":"ANY","allowedFunctionNames":["Empty"]}},` +
			`"tools":[{"functionDeclarations":[{"name":"Empty","description":"D","parametersJsonSchema":` + wire.EmptySchema + `}]}]}`,
	} {
		server := wire.NewServer(t, either(body(wire.Answer{})))
		system, contents := make([]*genai.Part, 8), make([]*genai.Content, 8)
		system[0], contents[0] = genai.NewPartFromText("I"), genai.NewContentFromText("P", genai.RoleUser)
		model := newModel(t, server, mode, map[string]any{"fromClient": 1})
		model.Contents, model.Config = contents[:1], &genai.GenerateContentConfig{
			Seed: genai.Ptr[int32](3), SystemInstruction: &genai.Content{Parts: system[:1]}, ResponseSchema: &genai.Schema{Type: genai.TypeObject},
			Tools: []*genai.Tool{{GoogleSearch: &genai.GoogleSearch{}}}, ToolConfig: &genai.ToolConfig{},
			HTTPOptions: &genai.HTTPOptions{ExtrasRequestProvider: func(body map[string]any) map[string]any {
				body["fromHook"] = 2
				return body
			}},
		}
		before, _ := json.Marshal(model.Config)
		wire.CheckRequests(t, model, server, start+rest, start+rest)
		after, _ := json.Marshal(model.Config)
		if string(before) != string(after) || model.Config.HTTPOptions.Headers != nil || system[1] != nil || contents[1] != nil {
			t.Errorf("the user's parameters were written to: %s", after)
		}
	}
}

func TestEndings(t *testing.T) {
	valid := `"content":{"parts":[{"text":` + wire.Quote(wire.TicketJSON) + `}]}`
	for _, c := range []struct {
		response string
		want     error
		says     string
	}{
		{`{"promptFeedback":{"blockReason":"OTHER"}}`, runtime.ErrRefused, "blocked as OTHER"},
		{`{"candidates":[{"finishReason":"SAFETY"}]}`, runtime.ErrRefused, "SAFETY"},
		{`{"candidates":[{` + valid + `,"finishReason":"MALFORMED_RESPONSE"}]}`, runtime.ErrProvider, "MALFORMED_RESPONSE"},
		{`{"candidates":[{` + valid + `},{"index":1,"finishReason":"STOP"}]}`, runtime.ErrTruncated, "why it stopped"},
	} {
		wire.BothWays(t, c.says, func(t *testing.T, streamed bool) {
			model := newModel(t, wire.NewServer(t, either(c.response)), provider.Native, nil)
			if _, err := wire.Ask(t.Context(), model, streamed, nil); !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.says) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestNumbersInAToolCallAreExactOrRefused(t *testing.T) {
	for arguments, exact := range map[string]bool{
		`{"a":9007199254740991}`: true, `{"a":1000000000000000}`: true, `{"a":9007199254740993}`: false, `{"a":[{"b":-9007199254740993}]}`: false,
	} {
		wire.BothWays(t, arguments, func(t *testing.T, streamed bool) {
			server := wire.NewServer(t, either(body(wire.Answer{Calls: []string{arguments}})))
			got, _, err := wire.Call(t.Context(), newModel(t, server, provider.Tool, nil), streamed, wire.TicketRequest())
			if exact && (err != nil || got.Text != arguments) || !exact && (err == nil || !strings.Contains(err.Error(), "rounded")) {
				t.Errorf("got %q, %v", got.Text, err)
			}
		})
	}
}

func TestNoClient(t *testing.T) {
	wire.BothWays(t, "nil", func(t *testing.T, streamed bool) {
		if _, _, err := wire.Call(t.Context(), gemini.Model{}, streamed, wire.TicketRequest()); err == nil || !strings.Contains(err.Error(), "needs a Client") {
			t.Errorf("got %v", err)
		}
	})
}
