package pipeline_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/internal/sample"
	"github.com/structgen/structgen/runtime/internal/verify"
)

// listRecords returns each result of All: a value as JSON, or the line of an error.
func listRecords[T any](parser *runtime.Parser[T], text string, opts ...runtime.Option) (results []string) {
	for value, err := range parser.All(text, opts...) {
		if failure, ok := errors.AsType[*runtime.Error](err); ok {
			results = append(results, fmt.Sprint("error@", failure.Line))
		} else {
			results = append(results, verify.JSON(value))
		}
	}
	return results
}

func TestAll(t *testing.T) {
	const a, b = `{"name":"a"}`, `{"name":"b"}`
	trees := func(text string, opts ...runtime.Option) []string {
		return listRecords(sample.TreeParser, text, opts...)
	}
	for _, test := range []struct {
		got      []string
		expected string
	}{
		{trees(a + "\n" + a + "\n{\"name\": []}\n{name: 'b'}"), a + a + "error@3" + b},
		{trees(a + "\r\n\r\n" + b + "\r\n"), a + b},
		{trees("\ufeff" + a + "\n{\"name\": \"cut\n" + b + "\n{\"name\": \"c"), a + "error@2" + b + "error@4"},
		{trees(a + "\nnull\n{\n" + b + "\nnot JSON.\n" + a + "\noops"), a + "error@2error@3" + b + "error@5" + a + "error@7"},
		{trees("Here they are:\n" + a + "\nAnd:\n" + b + "\nHope that helps!"), a + b},
		{trees("See [1] and {x}.\n\n```json\n" + a + "\n```\nthen " + b), a + b},
		{trees(a + "\n</think>\n" + b), a + b},
		{trees("Maybe " + a + "\n</think>\n" + b), b},
		{trees("Let me see.\n" + a + "\n</think>\n" + b), "error@2" + b},
		{trees("<think>\n" + a + "\n</think><call>" + b + "</call> <call>" + a + "</call>"), b + a},
		{trees(a + "\n<think>Next, maybe " + b), a + "error@2"},
		{trees(a + "\nme\": \"x\", \"children\": [" + b + "]}\n" + a), a + "error@2" + a},
		{trees(a + "\n\nme\": \"x\"}"), a + "error@3"},
		{trees(a + ", \"data\": 1}\n" + b), "error@1" + b},
		{trees("{\n  \"name\": \"a\",\n}\n{\n  \"name\": \"b\"\n}"), a + b},
		{trees(`{"properties": {"name": {"type": "string"}}}` + "\n" + a), a},
		{trees(`{"name":"<unk>"}` + "\n" + a), `{"name":"<unk>"}` + a},
		{trees("{\"name\": \"a\", \"children\": [\n" + a + ",\n" + b), "error@1"},
		{trees("Nothing."), "error@1"},
		{trees(a), a},
		{trees("结果：\n" + a + "\n" + b), a + b},
		{trees("{\"name\": \"a\", \"children\": [\r\n" + a + ",\r\n" + b), "error@1"},
		{listRecords(sample.IndexesParser, "Call f([]) or [1]\n\n[] []"), "[1][][]"},
		{trees(a+"\n{\"name\":\"too long\"}\n"+b, runtime.MaxBytes(len(a)), runtime.MaxCandidates(1)), a + "error@2" + b},
		{trees(a+"\n{\"name\":\"x\",\"data\":[[1]]}\n"+b, runtime.MaxDepth(2)), a + "error@2" + b},
		{trees(a+"\n{name:\"x\"}\nDone.\n"+b, runtime.Strict()), a + "error@2error@3" + b},
		{trees("{\n\"name\":\"a\"\n}", runtime.Strict()), a},
		{listRecords(sample.IndexesParser, "[1] [2] [3]\n[]\nnull"), "[1][2][3][]error@3"},
		{listRecords(sample.StatusParser, "Labels:\nopen\n\"shipped\"\nlost"), `"open""shipped"error@4`},
	} {
		if got := strings.Join(test.got, ""); got != test.expected {
			t.Errorf("     got %s\nexpected %s", got, test.expected)
		}
	}
}

// damageLine returns line with one kind of damage, and no line break.
func damageLine(rng *rand.Rand, line string) string {
	i := rng.IntN(len(line))
	piece := pick(rng, "\"", "'", "\\", "{", "}", "[", "]", ",", ":", "/*", "#", "```", "</think>", "<think>", "\xff")
	return pick(rng, line[:i], line[i:], line[:i]+line[i+1:], line[:i]+piece+line[i:], piece, "null", "{", "[", "text", "```python", "<parameter=x>")
}

func TestDamageStaysInItsLine(t *testing.T) {
	rng := rand.New(rand.NewPCG(500, 1))
	for range 5 * *rounds {
		var lines []string
		intact := map[int]string{}
		for number := 1; number <= 12; number++ {
			line := verify.JSON(sample.Tree{Name: fmt.Sprint(number, pick(rng, phrases...)), Data: pick[any](rng, nil, []int{1}, map[string]string{"k": "v"})})
			// Where the first line opens reasoning, the rest is reasoning.
			// A line that starts with a delimiter can join the lines before it into valid JSON.
			damaged := damageLine(rng, line)
			if rng.IntN(4) == 0 && (len(intact) > 0 || !strings.Contains(damaged, "think>")) && strings.IndexAny(damaged, "}],") != 0 {
				line = damaged
			} else {
				intact[number] = line
			}
			lines = append(lines, line)
		}
		text := strings.Join(lines, "\n")
		results := "\n" + strings.Join(listRecords(sample.TreeParser, text), "\n") + "\n"
		for number, line := range intact {
			if !strings.Contains(results, "\n"+line+"\n") || strings.Contains(results, fmt.Sprintf("\nerror@%d\n", number)) {
				t.Fatalf("line %d changed:\n%s\n%s", number, text, results)
			}
		}
	}
}

func TestManyRecords(t *testing.T) {
	const lineCount, brokenInterval = 120_000, 6000
	var text strings.Builder
	for i := range lineCount {
		text.WriteString(map[bool]string{false: "{\"name\": \"n\"}\n", true: "{\"name\": \"cut\n"}[i%brokenInterval == 0])
	}
	results := listRecords(sample.TreeParser, text.String())
	if errorCount := strings.Count(strings.Join(results, ""), "error"); len(results) != lineCount || errorCount != lineCount/brokenInterval {
		t.Errorf("got %d results with %d errors", len(results), errorCount)
	}
}

func FuzzAll(f *testing.F) {
	f.Add("{\"name\": \"a\n[1] {'name': 'b'}")
	f.Add("```js\nx = {\n</think> \"")
	f.Fuzz(func(t *testing.T, text string) {
		const first, last = `{"name":"first"}`, `{"name":"last"}`
		line := strings.NewReplacer("\n", " ").Replace(text)
		if results := listRecords(sample.TreeParser, text); len(results) == 0 {
			t.Fatal("no result")
		}
		results := listRecords(sample.TreeParser, strings.Join([]string{first, first, line, last, last}, "\n"))
		if count := len(results); count < 4 || results[0]+results[1]+results[count-2]+results[count-1] != first+first+last+last {
			t.Fatalf("got %q", results)
		}
	})
}
