package workload

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var reports = Source[Report](DrawReport)

func TestDocumentsDifferFromEachOtherButNotBetweenRuns(t *testing.T) {
	for _, form := range []Form{Compact, Indented, Fenced, Shuffled, Reversed, Broken} {
		texts := reports.Texts(50, form)
		if !slices.Equal(texts, reports.Texts(50, form)) {
			t.Errorf("%s: a second run gave other documents", form)
		}
		if slices.Sort(texts); len(slices.Compact(texts)) != 50 {
			t.Errorf("%s: some documents are the same", form)
		}
	}
}

func TestFormsOrderKeys(t *testing.T) {
	for form, want := range map[Form]int{Compact: 1, Reversed: 1, Shuffled: 6} {
		firstKeys := map[string]bool{}
		for _, text := range Source[Label](DrawLabel).Texts(100, form) {
			firstKeys[strings.Split(text, `"`)[1]] = true
		}
		if len(firstKeys) != want || form == Reversed && !firstKeys["reason"] {
			t.Errorf("%s: documents begin with %v", form, firstKeys)
		}
	}
}

func TestBrokenDocumentsAreInvalidAndShowEveryDefect(t *testing.T) {
	texts := reports.Texts(50, Broken)
	for i, text := range texts {
		if json.Valid([]byte(text)) {
			t.Errorf("document %d is valid JSON", i)
		}
	}
	for name, sign := range map[string]string{
		"trailing commas": `,\s*\]`,
		"single quotes":   `'taskId'`,
		"bare keys":       ` taskId:`,
		"comments":        `, // `,
		"Python literals": `: (True|False)`,
		"raw line breaks": `\.\n\n`,
		"inner quotes":    `: "[A-Za-z ]+ "[a-z]+" `,
	} {
		if !slices.ContainsFunc(texts, regexp.MustCompile(sign).MatchString) {
			t.Errorf("no document has %s", name)
		}
	}
}
