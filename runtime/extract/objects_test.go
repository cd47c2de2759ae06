package extract_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/extract"
)

// show gives a result as JSON with sorted keys, or "error".
func show[T any](value T, err error) string {
	if errors.Is(err, runtime.ErrExtractionFailed) && reflect.ValueOf(&value).Elem().IsZero() {
		return "error"
	}
	return extract.Stringify(value, 1000)
}

func TestFirstAndAll(t *testing.T) {
	for _, c := range []struct{ name, text, first, all string }{
		{"clean", `{"a":1}`, `{"a":1}`, `[{"a":1}]`},
		{"empty object", `Here: {}`, `{}`, `[{}]`},
		{"prose", `It is "so": {"a":{"b":"}"}} and {"c":2}.`, `{"a":{"b":"}"}}`, `[{"a":{"b":"}"}},{"c":2}]`},
		{"lines", "\ufeff{\"a\":1}\r\n{\"a\":2}\r\n", `{"a":1}`, `[{"a":1},{"a":2}]`},
		{"fence first, and once", "Like {\"a\":1}:\n```json\n{\"b\":2}\n```\n{\"c\":3}", `{"b":2}`, `[{"b":2},{"a":1},{"c":3}]`},
		{"reasoning", `<think>{"a":1}</think>{"b":2}`, `{"b":2}`, `[{"b":2}]`},
		{"mended", `{a: 'x', "b": [True,],}`, `{"a":"x","b":[true]}`, `[{"a":"x","b":[true]}]`},
		{"long integer", `{"id":9007199254740993}`, `{"id":9007199254740993}`, `[{"id":9007199254740993}]`},
		{"list", `[{"a":1},2,[{"b":2}]]`, "error", `[{"a":1},{"b":2}]`},
		{"list, then object", `See [1] and ["x"]: {"a":1}`, `{"a":1}`, `[{"a":1}]`},
		{"list of no objects", `[1,2]`, "error", "error"},
		{"braces in prose", `Use {name} or {key: some value}. {"a":1} Not {key: some value}.`, `{"a":1}`, `[{"a":1}]`},
		{"template", `Form: {"a":"<text>"} Answer: {"a":"b"}`, `{"a":"b"}`, `[{"a":"b"}]`},
		{"broken draft", `{"a":1 + 2} I mean {"a":3}`, `{"a":3}`, `[{"a":3}]`},
		{"broken last", `{"id":1} then {"a":1 + 2}`, "error", "error"},
		{"inside a broken one", `{"a":1 + 2,"b":{"c":1}}`, "error", "error"},
		{"key twice", `{"a":1,"a":2}`, "error", "error"},
		{"scalar", `42`, "error", "error"},
		{"nothing", ``, "error", "error"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := show(extract.First(c.text)); got != c.first {
				t.Errorf("First gives %s, want %s", got, c.first)
			}
			if got := show(extract.ForKeys(c.text)); got != c.first {
				t.Errorf("ForKeys with no keys gives %s, want %s", got, c.first)
			}
			if got := show(extract.All(c.text)); got != c.all {
				t.Errorf("All gives %s, want %s", got, c.all)
			}
		})
	}
}

func TestNoPrefixGivesAFragment(t *testing.T) {
	for _, c := range []struct{ before, value string }{
		{"", `{"taskId":"t-1","source":{"taskId":"t-0"},"code":"if x { f(\"}\") }","n":12}`},
		{"Here:\n```json\n", "{\n\"items\": [\n{\"taskId\":\"a\"},\n{\"taskId\":\"b\"}\n]\n}"},
		{"", "{\"items\": [\n{\"taskId\":\"a\"},\n{\"taskId\":\"b\"}\n]}"},
		{"", "{\"n\": 1 + 2, \"items\": [\n{\"taskId\":\"a\"},\n{\"taskId\":\"b\"}\n]}"},
		{"", "{n: 1 ? 2, source: {taskId: 'a'}, more: 'b'}"},
		{"", "[\n{\"taskId\":\"a\"},\n{\"taskId\":\"b\"}\n]"},
		{"", "[\n[{\"taskId\":\"a\"}],\n[{\"taskId\":\"b\"}]\n]"},
		{`From {"taskId":"t-0"} I get `, `{"taskId":"t-1","code":"x"}`},
	} {
		for cut := 1; cut < len(c.value); cut++ {
			text := c.before + c.value[:cut]
			for _, got := range []string{show(extract.First(text)), show(extract.All(text)), show(extract.ForKeys(text, "taskId", "code"))} {
				if got != "error" {
					t.Errorf("%q gives %s", text, got)
				}
			}
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for _, c := range []struct {
		text    string
		cause   error
		message string
	}{
		{`{"a":"b`, runtime.ErrTruncated, "cut off"},
		{strings.Repeat(`{"a":`, 1001), runtime.ErrLimit, "MaxDepth=1000"},
		{"{\"a\":[1] ?\x1b}", runtime.ErrExtractionFailed, `got "`},
		{"No.", runtime.ErrExtractionFailed, "no readable JSON"},
	} {
		if _, err := extract.First(c.text); !errors.Is(err, c.cause) || !strings.Contains(err.Error(), c.message) || strings.Contains(err.Error(), "\x1b") {
			t.Errorf("%.20q gives the error %q, want one with %q", c.text, err, c.message)
		}
	}
}

func TestMend(t *testing.T) {
	object, fixes, err := extract.Mend(`So: {"a":"😀 He said "yes", then left.","b":1}`)
	if got := show(object, err); got != `{"a":"😀 He said \"yes\", then left.","b":1}` {
		t.Errorf("got %s", got)
	}
	if len(fixes) == 0 || fixes[0].Kind != runtime.FixInnerQuote || fixes[0].Path != "/a" {
		t.Errorf("got the fixes %v", fixes)
	}
	if _, fixes, _ = extract.Mend(`So: {"a":1} Bye.`); len(fixes) != 0 {
		t.Errorf("got the fixes %v for a clean object", fixes)
	}
}

func TestRanking(t *testing.T) {
	for name, c := range map[string]struct {
		candidates []string
		want       int
	}{
		"most required keys":     {[]string{`{"a":1,"x":1,"y":1}`, `{"a":1,"b":null}`}, 1},
		"then most keys":         {[]string{`{"a":"a long text"}`, `{"a":1,"x":1}`}, 1},
		"then the longest":       {[]string{`{"a":1}`, `{"b":22}`, `{"a":3}`}, 1},
		"then the first":         {[]string{`{"x":1}`, `{"a":1}`, `{"a":2}`}, 1},
		"nothing scores":         {[]string{`{"x":1}`, `{"x":1,"y":2}`}, 0},
		"length is not in bytes": {[]string{`{"a":"éé<\u2028"}`, `{"a":"abcde"}`}, 1},
		"but in UTF-16 units":    {[]string{`{"a":"abc"}`, `{"a":"😀😀"}`}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			var objects []map[string]any
			if err := json.Unmarshal([]byte("["+strings.Join(c.candidates, ",")+"]"), &objects); err != nil {
				t.Fatal(err)
			}
			want := show(objects[c.want], nil)
			if got := show(extract.Best(objects, "a", "b"), nil); got != want {
				t.Errorf("Best gives %s, want %s", got, want)
			}
			if got := show(extract.ForKeys(strings.Join(c.candidates, " or "), "a", "b")); got != want {
				t.Errorf("ForKeys gives %s, want %s", got, want)
			}
			if got := extract.Best(objects); !reflect.DeepEqual(got, objects[0]) {
				t.Errorf("Best with no keys gives %v", got)
			}
		})
	}
	if got := extract.Best(nil, "a"); got != nil {
		t.Errorf("Best of none is %v", got)
	}
}

func FuzzAll(f *testing.F) {
	for _, seed := range []string{`{"a":[1,{"b":"c"}]}`, "So {a: 'b'}\n```json\n[{\"a\":1 + 2}]\n```", `<think>{"a":"say "hi""}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		objects, err := extract.All(text)
		if (err == nil) != (len(objects) > 0) || err != nil && !errors.Is(err, runtime.ErrExtractionFailed) {
			t.Errorf("%q gives %v and the error %v", text, objects, err)
		}
	})
}

func BenchmarkForKeys(b *testing.B) {
	for name, unit := range map[string]string{
		"objects": `{"a":1} and `, "lines": "{\"a\":1}\n", "broken": "{\"a\":1 ? 2}\n", "open": "{\"a\":1 ?\n", "openers": "{ ", "quotes": `{"a":"x"x"`, "lists": "[1] ",
	} {
		for size, bytes := range map[string]int{"30KB": 30_000, "300KB": 300_000} {
			text := strings.Repeat(unit, bytes/len(unit))
			b.Run(name+"/"+size, func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					_, _ = extract.ForKeys(text, "a")
				}
			})
		}
	}
}
