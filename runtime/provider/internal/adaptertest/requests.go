package adaptertest

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/dialect"
	"github.com/structgen/structgen/runtime/provider"
	"github.com/structgen/structgen/runtime/provider/internal/fixture"
)

// TicketJSON is a valid answer, with its keys sorted as Gemini's SDK leaves them.
const TicketJSON = `{"number":7,"title":"The printer is on fire"}`

var (
	ticket = fixture.Ticket{Title: "The printer is on fire", Number: 7}
	task   = []runtime.Message{{Role: "user", Content: "File a ticket."}}

	modeNames = map[provider.Mode]string{
		provider.Native: "Native", provider.Tool: "Tool", provider.Prompt: "Prompt", provider.NativeAndPrompt: "NativeAndPrompt",
	}
)

// Ask asks for a ticket, in a stream or not.
func Ask(ctx context.Context, model runtime.Streamer, streamed bool, messages []runtime.Message, opts ...runtime.Option) (value fixture.Ticket, err error) {
	if !streamed {
		return fixture.TicketParser.AskMessages(ctx, model, messages, opts...)
	}
	for partial, last := range fixture.TicketParser.AskStream(ctx, model, messages, opts...) {
		value, err = partial.Value, last
	}
	return value, err
}

// BothWays runs test without a stream and with one.
func BothWays(t *testing.T, name string, test func(t *testing.T, streamed bool)) {
	t.Run(name+"/whole", func(t *testing.T) { test(t, false) })
	t.Run(name+"/streamed", func(t *testing.T) { test(t, true) })
}

// sent reports whether a request holds the schema, byte for byte, and the instructions.
func sent[T any](t *testing.T, api API, mode provider.Mode, parser *runtime.Parser[T], request string) (schema, instructions bool) {
	t.Helper()
	converted, err := dialect.Convert(api.Dialect, parser.Schema())
	if err != nil {
		t.Fatal(err)
	}
	if mode != provider.Tool {
		mode = provider.Native
	}
	key := Quote(api.SchemaKey[mode]) + ":"
	schema = strings.Contains(request, key+string(converted.JSON))
	if !schema && strings.Contains(request, key) {
		t.Errorf("the request has another schema than %s:\n%s", converted.JSON, request)
	}
	return schema, holds(decode(t, request), parser.Prompt())
}

func decode(t *testing.T, text string) (value any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

// holds reports whether text is within any string of a JSON value.
func holds(value any, text string) bool {
	switch value := value.(type) {
	case string:
		return strings.Contains(value, text)
	case []any:
		return slices.ContainsFunc(value, func(item any) bool { return holds(item, text) })
	case map[string]any:
		for _, member := range value {
			if holds(member, text) {
				return true
			}
		}
	}
	return false
}

func (api API) testModes(t *testing.T) {
	for mode, name := range modeNames {
		BothWays(t, name, func(t *testing.T, streamed bool) {
			model, server := api.serve(t, mode, in(mode, TicketJSON))
			if got, err := Ask(t.Context(), model, streamed, task); err != nil || got != ticket {
				t.Fatalf("got %+v, %v", got, err)
			}
			request := server.Requests()[0]
			schema, instructions := sent(t, api, mode, fixture.TicketParser, request)
			if schema != (mode != provider.Prompt) || instructions != (mode == provider.Prompt || mode == provider.NativeAndPrompt) {
				t.Errorf("schema sent: %t, instructions sent: %t, in %s", schema, instructions, request)
			}
			if schema && strings.Index(request, `"title":{`) > strings.Index(request, `"assignee":{`) {
				t.Errorf("the properties are out of order in %s", request)
			}
		})
	}
}

func (api API) testFallback(t *testing.T) {
	for _, mode := range []provider.Mode{provider.Native, provider.Tool} {
		t.Run(modeNames[mode]+"/map", func(t *testing.T) {
			fallback(t, api, mode, fixture.TallyParser, `{"votes":{"tea":2}}`, api.Dialect == dialect.Gemini)
		})
		t.Run(modeNames[mode]+"/recursion", func(t *testing.T) {
			fallback(t, api, mode, fixture.TreeParser, `{"children":[{"children":[]}]}`, api.Dialect == dialect.OpenAI)
		})
	}
}

func fallback[T any](t *testing.T, api API, mode provider.Mode, parser *runtime.Parser[T], value string, enforced bool) {
	byPrompt := !enforced && (api.Dialect == dialect.Gemini || api.Dialect == dialect.Anthropic && mode == provider.Native)
	answer := in(mode, value)
	answer.Tool = parser.Tool().Name
	if byPrompt {
		answer = Answer{Text: value}
	}
	model, server := api.serve(t, mode, answer)
	got, err := parser.Ask(t.Context(), model, "Go on.")
	if text, _ := json.Marshal(got); err != nil || string(text) != value {
		t.Fatalf("got %s, %v", text, err)
	}
	request := server.Requests()[0]
	if schema, instructions := sent(t, api, mode, parser, request); schema == byPrompt || instructions != byPrompt {
		t.Errorf("schema sent: %t, instructions sent: %t, in %s", schema, instructions, request)
	}
	if strict := strings.Contains(request, `"strict":true`); strict != (enforced && api.Dialect == dialect.OpenAI) {
		t.Errorf("strict is %t in %s", strict, request)
	}
}

func (api API) testWrappedRoot(t *testing.T) {
	for mode, name := range modeNames {
		answer := in(mode, `{"value":["ash","elm"]}`)
		answer.Tool = fixture.NamesParser.Tool().Name
		if mode == provider.Prompt {
			answer.Text = `["ash","elm"]`
		}
		model, _ := api.serve(t, mode, answer)
		if got, err := fixture.NamesParser.Ask(t.Context(), model, "Name trees."); err != nil || !slices.Equal(got, fixture.Names{"ash", "elm"}) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func (api API) testMisuse(t *testing.T) {
	for want, c := range map[string]struct {
		mode provider.Mode
		role string
	}{`message 0 has the role "robot"`: {provider.Native, "robot"}, "Mode is 9": {9, "user"}} {
		BothWays(t, want, func(t *testing.T, streamed bool) {
			model, server := api.serve(t, c.mode, Answer{Text: TicketJSON})
			_, err := Ask(t.Context(), model, streamed, []runtime.Message{{Role: c.role, Content: "Hello."}})
			if err == nil || !strings.Contains(err.Error(), want) || len(server.Requests()) > 0 {
				t.Errorf("got %v after %d requests", err, len(server.Requests()))
			}
		})
	}
}

// CheckRequests sends many requests at once, with a message of each role and
// [EmptySchema]. Each must equal whole or streamed as JSON.
// With the race detector, it also finds writes to what the adapter shares.
func CheckRequests(t *testing.T, model runtime.Streamer, server *Server, whole, streamed string) {
	t.Helper()
	request := runtime.Request{
		Messages:    []runtime.Message{{Role: "system", Content: "S"}, {Role: "user", Content: "U"}, {Role: "assistant", Content: "A"}, {Role: "user", Content: "V"}},
		Format:      runtime.JSONSchemaFormat("Empty", json.RawMessage(EmptySchema)),
		Schema:      json.RawMessage(EmptySchema),
		Description: "D",
	}
	for _, stream := range []bool{false, true} {
		const callers = 4
		before, want := len(server.Requests()), whole
		if stream {
			want = streamed
		}
		var group sync.WaitGroup
		for range callers {
			group.Add(1)
			go func() {
				defer group.Done()
				if _, _, err := Call(t.Context(), model, stream, request); err != nil {
					t.Error(err)
				}
			}()
		}
		group.Wait()
		requests := server.Requests()[before:]
		if len(requests) != callers {
			t.Fatalf("%d requests, want %d", len(requests), callers)
		}
		for _, got := range requests {
			if !reflect.DeepEqual(decode(t, got), decode(t, want)) {
				t.Fatalf("got  %s\nwant %s", got, want)
			}
		}
	}
}

// EmptySchema is the schema that [CheckRequests] sends.
const EmptySchema = `{"type":"object","properties":{},"additionalProperties":false}`

// Call makes one request, and returns also all that was written to the stream.
func Call(ctx context.Context, model runtime.Streamer, streamed bool, request runtime.Request) (c runtime.Completion, written string, err error) {
	if !streamed {
		c, err = model.Complete(ctx, request)
		return c, c.Text, err
	}
	var chunks strings.Builder
	c, err = model.Stream(ctx, request, func(chunk string) bool {
		chunks.WriteString(chunk)
		return true
	})
	return c, chunks.String(), err
}

// TicketRequest asks for a ticket without a parser.
func TicketRequest() runtime.Request {
	return runtime.Request{Messages: task, Format: fixture.TicketParser.ResponseFormat(), Schema: fixture.TicketParser.Schema()}
}
