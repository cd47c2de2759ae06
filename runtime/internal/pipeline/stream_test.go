package pipeline_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	goruntime "runtime"
	"slices"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/internal/sample"
	"github.com/structgen/structgen/runtime/internal/verify"
)

func shown(name, text string) (steps []string) {
	_, _ = parsers[name].Stream(text, 1, func(json string, reset bool) {
		if reset {
			steps = append(steps, "reset")
		}
		steps = append(steps, json)
	})
	return slices.Compact(steps)
}

func TestStreamSteps(t *testing.T) {
	for _, test := range []struct{ name, text, expected string }{
		{"Names", `["é\u00e9\n", "b"]`, `["é"] ["éé"] ["éé\n"] ["éé\n","b"]`},
		{"Names", "<think>[\"x\"]</think>```json\n[\"a\"]\n```", `["a"]`},
		{"Names", `["x"] or, in a fence:` + "\n```\n[\"y\"]\n```", `["x"] reset ["y"]`},
		{"Names", `["\tan \frac"]`, `["\tan \frac"] reset ["\\tan \\frac"]`},
		{"Counts", `{"a": 123, "b": 45}`, `{"a":123} {"a":123,"b":45}`},
		{"Numbers", `{"ints": [12, 34]}`, `{"ints":[12]} {"ints":[12,34]}`},
		{"Action", `{"type": "click", "target": "ab"}`, `{"type":"click","target":"a"} {"type":"click","target":"ab"}`},
	} {
		if got := strings.Join(shown(test.name, test.text), " "); !strings.HasSuffix(got, test.expected) {
			t.Errorf("%s\n got %s\nwant %s", test.text, got, test.expected)
		}
	}
}

// leadsTo reports whether part is an early form of whole: it has nothing that whole will not have.
func leadsTo(part, whole any, key string) bool {
	switch part := part.(type) {
	case map[string]any:
		members, ok := whole.(map[string]any)
		for key, value := range part {
			ok = ok && leadsTo(value, members[key], key)
		}
		return ok
	case []any:
		items, _ := whole.([]any)
		return len(part) <= len(items) && slices.EqualFunc(part, items[:len(part)], func(a, b any) bool { return leadsTo(a, b, "") })
	case string:
		text, _ := whole.(string)
		return part == "" || part == text || key != "status" && strings.HasPrefix(text, part)
	}
	return part == whole || part == nil || part == 0.0 || part == false
}

func TestPartialsLeadToTheValue(t *testing.T) {
	rng := rand.New(rand.NewPCG(300, 1))
	for i := range *rounds {
		value, name := randomValue(rng)
		text := damaged(rng, value, pick(rng, "", "fence", "prose", "comments", "single quotes", "raw control", "unquoted keys", "trailing commas", "wrapper"))
		var whole, part any
		_ = json.Unmarshal([]byte(verify.JSON(value)), &whole)
		steps := 0
		_, _ = parsers[name].Stream(text, 1+i%5, func(step string, _ bool) {
			if steps++; json.Unmarshal([]byte(step), &part) != nil || !leadsTo(part, whole, "") {
				t.Fatalf("%s\nshowed %s", text, step)
			}
			part = nil
		})
		if steps < len(text)/100 {
			t.Errorf("%s\nshowed only %d values", text, steps)
		}
	}
}

func TestLastItemResets(t *testing.T) {
	for text, expected := range map[string]bool{
		`{"name": "a", "children": [{"name": "b"}]}`:     false,
		`{"name": "a", "children": [{"name": 1}], }`:     false,
		`{"name": "a", "children": [{"name": "b"}]} ...`: true,
		`{"name": "\tan \frac"`:                          true,
		`{"name": "a", "children": [{"name": "x"}]}</think>` + "```js\n" + `{"name": "a", "children": [{"name": "y"}]}`: true,
	} {
		// The last chunk has all from the first closing tag on, so no partial value of it is yielded.
		head, tail, _ := strings.Cut(text, "</think>")
		chunks := func(yield func(string, error) bool) {
			_ = yield(head, nil) && (tail == "" || yield("</think>"+tail+"\n```\n[1]", nil))
		}
		var last runtime.Partial[sample.Tree]
		var err error
		for last, err = range sample.TreeParser.Stream(chunks) {
			continue
		}
		if !last.Done || last.Reset != expected {
			t.Errorf("%s: got %+v, %v", text, last, err)
		}
	}
}

func TestStreamEndsEarly(t *testing.T) {
	before, broken := goruntime.NumGoroutine(), errors.New("connection lost")
	for range 50 {
		for _, err := range sample.NamesParser.Stream(verify.Chunks(`["abc", "def"]`, 1)) {
			if err != nil {
				t.Fatal(err)
			}
			break
		}
	}
	var last error
	for _, last = range sample.NamesParser.Stream(func(yield func(string, error) bool) { _ = yield(`["a"]`, nil) && yield("", broken) }) {
		continue
	}
	if !errors.Is(last, broken) {
		t.Errorf("got %v, expected the transport's error", last)
	}
	if after := goruntime.NumGoroutine(); after > before {
		t.Errorf("%d goroutines became %d", before, after)
	}
}
