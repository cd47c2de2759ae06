package pipeline_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/internal/sample"
	"github.com/structgen/structgen/runtime/internal/verify"
)

func TestLimits(t *testing.T) {
	deep := `{"name": "n", "data": ` + strings.Repeat("[", 2000) + strings.Repeat("]", 2000) + "}"
	for _, test := range []struct {
		text, limit          string
		exceeded, sufficient runtime.Option
	}{
		{`{"name": "n"}`, "MaxBytes", runtime.MaxBytes(12), runtime.MaxBytes(13)},
		{deep, "MaxDepth", nil, runtime.MaxDepth(2001)},
		{strings.Repeat(`{"name": "n"} `, 3), "MaxCandidates", runtime.MaxCandidates(2), runtime.MaxCandidates(3)},
	} {
		if _, err := sample.ParseTree(test.text, test.exceeded); !errors.Is(err, runtime.ErrLimit) || !strings.Contains(err.Error(), test.limit) {
			t.Errorf("past %s: got %v", test.limit, err)
		}
		if _, err := sample.ParseTree(test.text, test.sufficient); err != nil {
			t.Errorf("within %s: got %v", test.limit, err)
		}
	}
}

func TestNestedUnionsAreNotExponential(t *testing.T) {
	text := strings.Repeat(`{"of": `, 500) + "1" + strings.Repeat(`, "times": 2}`, 500)
	if value, err := sample.ParseExpr(text); err != nil || verify.JSON(value) != strings.ReplaceAll(text, " ", "") {
		t.Errorf("got %.40s, %v", verify.JSON(value), err)
	}
	if report := sample.ExprParser.Explain(strings.Replace(text, "1", "true", 1)); !errors.Is(report.Err, runtime.ErrSchemaInvalid) {
		t.Errorf("got %v", report.Err)
	}
}

func TestInvalidUTF8(t *testing.T) {
	got, err := sample.ParseNames("[\"a\xffb\", \"\\n\xe2\x82\", \"\\udc00\", \"\xed\xa0\x80 and more\"]")
	if expected := (sample.Names{"a�b", "\n��", "�", "��� and more"}); !reflect.DeepEqual(got, expected) {
		t.Errorf("got %q, %v", got, err)
	}
}

// Values from one parser must not share memory that a later call writes to.
func TestConcurrentUse(t *testing.T) {
	var group sync.WaitGroup
	for seed := range uint64(4) {
		group.Add(1)
		go func() {
			defer group.Done()
			rng := rand.New(rand.NewPCG(seed, 2))
			var got, expected []any
			for range *rounds {
				value, name := randomValue(rng)
				parsed, _ := parsers[name].Parse(damaged(rng, value, pick(rng, "", "single quotes", "said twice")))
				got, expected = append(got, parsed), append(expected, value)
			}
			if !reflect.DeepEqual(got, expected) {
				t.Error("a value changed")
			}
		}()
	}
	group.Wait()
}

// degenerate is what a model writes when it is stuck: a start, then one thing without end.
var degenerate = []struct{ name, parser, start, unit, end string }{
	{"opening brackets", "Tree", "", "[", ""},
	{"braces", "Tree", "", "{", ""},
	{"open keys", "Tree", "", `{"`, ""},
	{"closing braces", "Tree", `{"name": "n"}`, "}", ""},
	{"quotes", "Answer", `{"reasoning": "a`, `"`, ""},
	{"inner quotes", "Answer", `{"answer": "a", "reasoning": "`, `say "x", `, `"}`},
	{"quotes and braces", "Items", `[{"title": "`, `"a"}} `, ""},
	{"quotes and comments", "Answer", `{"reasoning": "`, `a" /* `, ""},
	{"backslashes", "Answer", `{"answer": "a", "reasoning": "`, `\\\d`, `"}`},
	{"formulas", "Answer", `{"answer": "a", "reasoning": "`, `$\times \( `, `"}`},
	{"paths", "Answer", `{"answer": "a", "reasoning": "C:\Users`, `\new`, `"}`},
	{"fences", "Tree", "", "```json\n", ""},
	{"think", "Tree", "", "<think>", ""},
	{"ends of thought", "Tree", "", `{"name": "</think>`, ""},
	{"digits", "Numbers", `{"floats": [`, "1", "]}"},
	{"exponent", "Rules", `{"price": 1e`, "9", "}"},
	{"exponents", "Numbers", `{"ints": [`, "1e999999999,", "1]}"},
	{"commas", "Names", `["a"`, ",", "]"},
	{"comments", "Names", `["a",`, " /* x */", ` "b"]`},
	{"spaces", "Names", `["a",`, " ", `"b"]`},
	{"repeated keys", "Tree", "{", `"name": "n", `, "}"},
	{"repeated unknown keys", "Tree", `{"name": "n"`, `, "x": [1]`, "}"},
	{"repeated objects", "Tree", "", `{"name": "` + strings.Repeat("n", 100) + `"}` + "\n", ""},
	{"broken objects", "Tree", "", `{"name" ` + strings.Repeat("n", 100) + "}\n", ""},
	{"bad items", "Items", "[", `{"title": 1, "count": "x"},`, "]"},
	{"intervals", "Tree", "", "in [0, 1) " + strings.Repeat("so ", 33), ""},
	{"words", "Status", "", "maybe\n", ""},
	{"unknown keys", "Order", `{"customer": "c", "status": "open", "total": 1, "paid": true, "x": [`, `{"title": 1},`, `1]}`},
	{"misplaced keys", "Tree", `{"name": "n"}` + "\n", `"name": "n" `, ""},
	{"tags", "Tree", "", `<a>"x" `, ""},
	{"mismatches", "Tree", "", `{"a": [1}} ` + strings.Repeat("so ", 33), ""},
	{"code fences", "Tree", "", "```js\n[1] x\n```\n", ""},
	{"similar keys", "Rules", `{"extras": {`, `"Name": "n", `, "}}"},
	{"tag last", "Action", `{"x": [`, `{"a": 1},`, `1], "target": "t", "type": "click"}`},
}

func degenerateText(i, size int) string {
	d := degenerate[i]
	return d.start + strings.Repeat(d.unit, size/len(d.unit)) + d.end
}

func TestDegenerateReplies(t *testing.T) {
	for i, d := range degenerate {
		if err := parsers[d.parser].Consistent(degenerateText(i, 20_000), 16); err != nil {
			t.Errorf("%s: %.300v", d.name, err)
		}
	}
}

// BenchmarkGrowth shows whether time and memory are linear.
func BenchmarkGrowth(b *testing.B) {
	for i, d := range degenerate {
		p := parsers[d.parser]
		for _, call := range []struct {
			name string
			run  func(string)
		}{
			{"Parse", func(text string) { _, _ = p.Parse(text) }},
			{"Explain", func(text string) { p.Explain(text) }},
			{"All", func(text string) { _ = listRecords(sample.TreeParser, text) }},
			{"Stream", func(text string) { _, _ = p.Stream(text, 16, nil) }},
		} {
			for _, size := range []int{1e5, 1e6, 1e7} {
				b.Run(fmt.Sprintf("%s/%s/%d", call.name, d.name, size), func(b *testing.B) {
					text := degenerateText(i, size)
					for b.ReportAllocs(); b.Loop(); {
						call.run(text)
					}
				})
			}
		}
	}
}
