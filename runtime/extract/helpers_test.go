package extract_test

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/extract"
)

type panics struct{}

func (panics) MarshalJSON() ([]byte, error) { panic("no") }

func TestStringify(t *testing.T) {
	cycle := map[string]any{}
	cycle["self"] = cycle
	for want, value := range map[string]any{
		`null`:                                     nil,
		`{"a":["<b>","\\u2028"]}`:                  map[string][]string{"a": {"<b>", `\u2028`}},
		`"` + strings.Repeat("é", 46) + "...":      strings.Repeat("é", 49),
		"[unserializable float64]":                 math.NaN(),
		"[unserializable map[string]interface {}]": cycle,
		"[unserializable extract_test.panics]":     panics{},
	} {
		if got := extract.Stringify(value, 50); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestErrorEntry(t *testing.T) {
	for want, value := range map[string]any{"maybe": "maybe", `["a"]`: []string{"a"}, "null": nil, strings.Repeat("x", 97) + "...": strings.Repeat("x", 101)} {
		if got := extract.ErrorEntry("/a", "a number", value); got != (runtime.ValidationError{Path: "/a", Expected: "a number", ActualPreview: want}) {
			t.Errorf("got %v, want the preview %s", got, want)
		}
	}
}

func TestNormalizeAttempts(t *testing.T) {
	for configured, want := range map[float64]int{0: 0, 1.9: 1, 3: 3, 1e300: 3, -1: 0, math.NaN(): 2, math.Inf(1): 2, math.Inf(-1): 2} {
		if got := extract.NormalizeAttempts(&configured, 2); got != want {
			t.Errorf("%v gives %d, want %d", configured, got, want)
		}
	}
	for fallback, want := range map[int]int{1: 1, 9: 3} {
		if got := extract.NormalizeAttempts(nil, fallback); got != want {
			t.Errorf("the fallback %d gives %d, want %d", fallback, got, want)
		}
	}
}

func TestLineage(t *testing.T) {
	original := map[string]any{"taskId": "t-1", "sourceRefs": nil, "note": "old"}
	repaired := map[string]any{"taskId": "t-2", "sourcePainId": "p", "task_id": "x", "note": map[string]any{"taskId": "inner"}}
	extract.LineageFields()[0] = "note"
	for _, c := range []struct {
		got  map[string]any
		want string
	}{
		{extract.PreserveLineage(original, repaired), `{"note":{"taskId":"inner"},"sourcePainId":"p","sourceRefs":null,"taskId":"t-1","task_id":"x"}`},
		{extract.PreserveLineage(original, nil), `{"sourceRefs":null,"taskId":"t-1"}`},
		{extract.StripLineage(repaired), `{"note":{"taskId":"inner"},"task_id":"x"}`},
		{extract.StripLineage(nil), `{}`},
		{repaired, `{"note":{"taskId":"inner"},"sourcePainId":"p","taskId":"t-2","task_id":"x"}`},
	} {
		if got := show(c.got, nil); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
	if fields := strings.Join(extract.LineageFields(), " "); fields != "taskId sourcePainId sourceTaskId sourceRunIds sourceArtifactId sourceRefs" {
		t.Errorf("got the fields %s", fields)
	}
	if !extract.IsLineageField("sourceRefs") || extract.IsLineageField("task_id") {
		t.Error("IsLineageField does not go by the exact name")
	}
}

func completion(content, finishReason string) []byte {
	return []byte(`{"choices":[{"message":{"content":` + strconv.Quote(content) + `},"finish_reason":"` + finishReason + `"}]}`)
}

func TestStructuredJSON(t *testing.T) {
	for _, content := range []string{`{"value":1}`, `[1]`, `"text"`, `null`, `12`} {
		if got := show(extract.StructuredJSON[any](completion(" \n"+content+"\n", "stop"))); got != content {
			t.Errorf("%s gives %s", content, got)
		}
	}
	for _, c := range []struct {
		body    []byte
		cause   error
		message string
	}{
		{completion(" ", "stop"), runtime.ErrEmpty, "empty"},
		{[]byte(`{"choices":[]}`), runtime.ErrEmpty, "empty"},
		{completion("[12]", "length"), runtime.ErrTruncated, "[12]"},
		{completion("[12", "stop"), runtime.ErrTruncated, "cut off"},
		{completion("[12]", "content_filter"), runtime.ErrRefused, "content_filter"},
		{completion("[12]", "schema_enforcement_failed"), runtime.ErrSchemaInvalid, "schema enforcement"},
		{[]byte(`{"choices":[{"message":{"tool_calls":[{"function":{"name":"search","arguments":"[12]"}}]}}]}`), runtime.ErrPendingCall, "search"},
		{[]byte(`{"error":"Overloaded."}`), runtime.ErrProvider, "Overloaded."},
		{completion("Here: [1] "+strings.Repeat("x", 300), "stop"), runtime.ErrExtractionFailed, `"Here: [1] ` + strings.Repeat("x", 187) + `..."`},
		{completion(`[1,"two"]`, "stop"), runtime.ErrExtractionFailed, "cannot unmarshal string"},
	} {
		if value, err := extract.StructuredJSON[[]int](c.body); value != nil || !errors.Is(err, c.cause) || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%s gives %v and the error %v, want one with %q", c.body, value, err, c.message)
		}
	}
}
