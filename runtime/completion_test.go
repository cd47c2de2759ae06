package runtime_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
)

func completionBody(message, finishReason string) string {
	return `{"model":"small-1","choices":[{"message":` + message + `,"finish_reason":"` + finishReason + `"}],"usage":{"prompt_tokens":5,"completion_tokens":7}}`
}

func TestParseCompletion(t *testing.T) {
	good := toJSON(t, goodReply)
	call := func(arguments string) string {
		return `{"function":{"name":"` + TaskResultParser.Tool().Name + `","arguments":` + arguments + `}}`
	}
	search := `{"name":"search","arguments":` + good + `}`
	withNativeReason := func(reason string) string {
		return `{"choices":[{"message":{"content":` + good + `},"finish_reason":"stop","native_finish_reason":"` + reason + `"}]}`
	}
	for name, body := range map[string]string{
		"content":             completionBody(`{"content":`+good+`,"refusal":null}`, "stop"),
		"byte-order mark":     "\ufeff" + completionBody(`{"content":`+good+`}`, ""),
		"parts":               completionBody(`{"content":[{"type":"thinking","thinking":[]},{"type":"text","text":`+good+`}]}`, "stop"),
		"tool call":           completionBody(`{"content":"Calling.","tool_calls":[`+call(good)+`]}`, "tool_calls"),
		"arguments as object": completionBody(`{"tool_calls":[`+call(goodReply)+`]}`, "tool_calls"),
		"native reason":       withNativeReason("STOP"),
		"malformed counts":    `{"choices":[{"message":{"content":` + good + `}}],"usage":{"prompt_tokens":10.0,"completion_tokens":"n/a"}}`,
		"null error":          `{"error":null,"choices":[{"message":{"content":` + good + `}}]}`,
	} {
		t.Run(name, func(t *testing.T) {
			value, err := TaskResultParser.ParseCompletion([]byte(body), runtime.Strict())
			succeeds(t, err)
			equal(t, "value", value, goodResult)
		})
	}
	for _, c := range []struct {
		name, body string
		cause      error
		message    string
	}{
		{"no choice", `{"choices":[]}`, runtime.ErrEmpty, "empty"},
		{"only reasoning", completionBody(`{"content":null,"reasoning":`+good+`}`, "stop"), runtime.ErrEmpty, "empty"},
		{"refusal", completionBody(`{"refusal":"I will not."}`, "stop"), runtime.ErrRefused, "I will not."},
		{"filter", completionBody(`{"content":`+good+`}`, "content_filter"), runtime.ErrRefused, "content_filter"},
		{"cut off though whole", completionBody(`{"content":`+good+`}`, "length"), runtime.ErrTruncated, goodReply + "; raise the limit"},
		{"unknown stop", completionBody(`{"content":`+good+`}`, "abort"), runtime.ErrProvider, `"abort"`},
		{"native truncation", withNativeReason("MAX_TOKENS"), runtime.ErrTruncated, "MAX_TOKENS"},
		{"native filter", withNativeReason("SAFETY"), runtime.ErrRefused, "SAFETY"},
		{"other tool", completionBody(`{"tool_calls":[{"function":`+search+`}]}`, "tool_calls"), runtime.ErrPendingCall, `"search"`},
		{"other tool beside content", completionBody(`{"content":`+good+`,"tool_calls":[{"function":`+search+`}]}`, "stop"), runtime.ErrPendingCall, `"search"`},
		{"other tool beside the answer", completionBody(`{"tool_calls":[`+call(good)+`,{"function":`+search+`}]}`, "tool_calls"), runtime.ErrPendingCall, "search"},
		{"unnamed tool", completionBody(`{"tool_calls":[{"function":{"arguments":`+good+`}}]}`, "stop"), runtime.ErrPendingCall, "unnamed"},
		{"function_call", completionBody(`{"content":`+good+`,"function_call":`+search+`}`, "stop"), runtime.ErrPendingCall, `"search"`},
		{"reason without a call", completionBody(`{"content":`+good+`}`, "tool_calls"), runtime.ErrPendingCall, "tool_calls"},
		{"error object", `{"error":{"message":"No such model."}}`, runtime.ErrProvider, ": No such model."},
		{"error string", `{"error":"Overloaded."}`, runtime.ErrProvider, ": Overloaded."},
		{"error of another shape", `{"error":{"code":429}}`, runtime.ErrProvider, `{"code":429}`},
		{"error in the choice", `{"choices":[{"message":{"content":` + good + `},"error":{"message":"Lost."}}]}`, runtime.ErrProvider, "Lost."},
		{"page", "<html>\n" + strings.Repeat("x", 300), runtime.ErrProvider, `no chat completion: <html>\n` + strings.Repeat("x", 190) + "..."},
	} {
		t.Run(c.name, func(t *testing.T) {
			value, err := TaskResultParser.ParseCompletion([]byte(c.body))
			mentions(t, fails(t, err, runtime.ErrExtractionFailed, c.cause), c.message)
			equal(t, "value", value, TaskResult{})
			equal(t, "truncated", evidenceOf(t, err).Truncated, errors.Is(c.cause, runtime.ErrTruncated))
		})
	}
	t.Run("call without arguments", func(t *testing.T) {
		_, err := TaskResultParser.ParseCompletion([]byte(completionBody(`{"tool_calls":[`+call(good)+`,`+call(`""`)+`]}`, "tool_calls")))
		mentions(t, fails(t, err, runtime.ErrExtractionFailed, runtime.ErrTruncated), "no arguments")
	})
	t.Run("calls that differ", func(t *testing.T) {
		body := completionBody(`{"tool_calls":[`+call(good)+`,`+call(strings.Replace(good, "ok", "no", 1))+`]}`, "tool_calls")
		_, err := TaskResultParser.ParseCompletion([]byte(body))
		fails(t, err, runtime.ErrSchemaInvalid, runtime.ErrAmbiguous)
		e := evidenceOf(t, err)
		equal(t, "the provider's word", runtime.Completion{Provider: e.Provider, Model: e.Model, StopReason: e.StopReason, OutputTokens: e.OutputTokens},
			runtime.Completion{Model: "small-1", StopReason: "tool_calls", OutputTokens: ptr(7)})
	})
}

func TestModelFuncMustNameTheAnswerTool(t *testing.T) {
	for toolName, expected := range map[string]error{"": runtime.ErrPendingCall, "search": runtime.ErrPendingCall, TaskResultParser.Tool().Name: nil} {
		requestCount := 0
		model := runtime.ModelFunc(func(context.Context, runtime.Request) (runtime.Completion, error) {
			requestCount++
			return runtime.Completion{Text: goodReply, StopReason: "tool_use", ToolName: toolName}, nil
		})
		if _, err := TaskResultParser.Ask(t.Context(), model, "Go on."); !errors.Is(err, expected) || requestCount != 1 {
			t.Errorf("ToolName %q: got %v after %d requests, expected %v", toolName, err, requestCount, expected)
		}
	}
}

func TestRepairAfterSchemaEnforcementKeepsData(t *testing.T) {
	withRisks := func(risks string) string { return strings.TrimSuffix(goodReply, "}") + `,"risks":` + risks + "}" }
	model := says(withRisks(`["a","b"]`), withRisks(`["b"]`), withRisks(`["a","c"]`))
	model.replies[0].StopReason = "schema_enforcement_failed"
	value, err := TaskResultParser.Ask(t.Context(), model, "Go on.")
	succeeds(t, err)
	equal(t, "risks", value.Risks, []string{"a", "c"})
}

func TestReadCompletion(t *testing.T) {
	c, err := runtime.ReadCompletion([]byte(completionBody(`{"content":"Hi"}`, "stop")))
	succeeds(t, err)
	equal(t, "completion", c, runtime.Completion{Text: "Hi", Model: "small-1", StopReason: "stop", InputTokens: ptr(5), OutputTokens: ptr(7)})
	if _, err = runtime.ReadCompletion([]byte(`{"error":"Overloaded."}`)); !errors.Is(err, runtime.ErrProvider) {
		t.Fatalf("got the error %v", err)
	}
	mentions(t, err.Error(), "Overloaded.")
}

func TestReadRecordedCompletions(t *testing.T) {
	folder := os.Getenv("STRUCTGEN_SHARED")
	if folder == "" {
		t.Skip("STRUCTGEN_SHARED is not set")
	}
	data, err := os.ReadFile(filepath.Join(folder, "recorded", "responses.jsonl"))
	succeeds(t, err)
	read := 0
	for line := range strings.Lines(string(data)) {
		var row struct {
			ID, API, Body, Text string
			Stream              bool
			Status              int
			StopReason          string `json:"stop_reason"`
			OutputTokens        *int   `json:"output_tokens"`
		}
		if succeeds(t, json.Unmarshal([]byte(line), &row)); row.API != "openai-chat" || row.Stream {
			continue
		}
		read++
		t.Run(row.ID, func(t *testing.T) {
			c, err := runtime.ReadCompletion([]byte(row.Body))
			equal(t, "is an error", errors.Is(err, runtime.ErrProvider), row.Status != 200 || !strings.Contains(row.Body, `"choices"`))
			equal(t, "text", c.Text, row.Text)
			equal(t, "stop reason", c.StopReason, row.StopReason)
			equal(t, "output tokens", c.OutputTokens, row.OutputTokens)
			_, err = TaskResultParser.ParseCompletion([]byte(row.Body))
			equal(t, "truncated", evidenceOf(t, err).Truncated, row.StopReason == "length")
		})
	}
	if t.Logf("%d bodies", read); read == 0 {
		t.Error("no chat completion among the recordings")
	}
}
