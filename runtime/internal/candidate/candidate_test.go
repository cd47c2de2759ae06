package candidate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime/internal/candidate"
	"github.com/structgen/structgen/runtime/internal/casefile"
	"github.com/structgen/structgen/runtime/internal/limit"
	"github.com/structgen/structgen/runtime/internal/syntax"
)

func TestScan(t *testing.T) {
	casefile.Run(t, "testdata/*.txt", func(c casefile.Case) string {
		scanner := candidate.Scanner{Source: &syntax.Source{Text: c.Input}, Parser: syntax.NewParser(syntax.Options{MaxDepth: 10}, new(limit.Budget))}
		scanner.MaxCandidates, scanner.Records = 10, slices.Contains(c.Header, "records")
		scanner.IsAnswerTag = func(name string) bool { return name == "answer" }
		reply := scanner.Scan()
		var parts []string
		for _, found := range reply.Candidates {
			var facts []string
			for name, isTrue := range map[string]bool{
				"admitted": found.IsAdmitted(), "alone": found.StandsAlone(), "fenced": found.IsFenced,
				"reasoning": found.IsInReasoning, "broken": found.Syntax.Err != nil, "unbalanced": found.IsUnbalanced,
			} {
				if isTrue {
					facts = append(facts, name)
				}
			}
			slices.Sort(facts)
			parts = append(parts, c.Input[found.Start:found.End]+" ("+strings.Join(facts, " ")+")")
		}
		addSpan := func(name string, span candidate.Span) {
			if span.End > 0 {
				parts = append(parts, fmt.Sprintf("%s=%q", name, c.Input[span.Start:span.End]))
			}
		}
		for _, span := range reply.Prose {
			addSpan("prose", span)
		}
		addSpan("scalar", reply.Scalar)
		addSpan("open", reply.OpenReasoning)
		return strings.Join(parts, "; ")
	})
}

func TestFindOnlyValue(t *testing.T) {
	// The | marks the offset. Without one, tier 1 must leave the reply to tier 2.
	for _, marked := range []string{
		" \n|{}", "|42", "|\"a {\"", "Here it is:\n```json\n|[1]", "```\n|{}", "It’s `this`: |{\"a\": 1}", "Note: see \"this\"\n|[1]",
		"See [1]", "Use {} or", "<think>\n{}", "a: \"b\"\n{}", "```python\n{}", "```\n```\n{}", "~~~js\n{}", "n: 5\n{}", "n: true\n{}",
		"◁think▷\n{}", "analysisIt\n{}", "assistantfinal\n|{}", "\\\n{}",
	} {
		if got, expected := candidate.FindOnlyValue(strings.Replace(marked, "|", "", 1)), strings.Index(marked, "|"); got != expected {
			t.Errorf("%q: got %d, expected %d", marked, got, expected)
		}
	}
}

func TestIsInertSuffix(t *testing.T) {
	for suffix, expected := range map[string]bool{
		"": true, "\r\n ": true, "\nA \"b\".": true, "\nA 5\" nail.": false, "\n```": true, "\n```\nDone.": true, "\n\nThat's all: enjoy.": true,
		" x": false, "\nassistantfinal": false, "\n...": false, "\n, 1]": false, "\n```json\n": false, "\nx \"}": false, "\nx [1]": false, "\n```\nn: 1": false,
	} {
		if got := candidate.IsInertSuffix(suffix); got != expected {
			t.Errorf("%q: got %t, expected %t", suffix, got, expected)
		}
	}
}
