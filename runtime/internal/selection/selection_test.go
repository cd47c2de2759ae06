package selection_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/structgen/structgen/runtime/internal/casefile"
	"github.com/structgen/structgen/runtime/internal/selection"
	"github.com/structgen/structgen/runtime/internal/verify"
)

// The expected outputs name candidates by their index.
func TestSelect(t *testing.T) {
	casefile.Run(t, "testdata/*.txt", func(c casefile.Case) string {
		root, stages, options := verify.NewStages(c.Header, c.Input)
		selector := selection.Selector{
			Reply: stages.Scanner.Scan(), Coercer: &stages.Coercer,
			Keys: root.Keys, Required: root.Required, Lineage: root.Lineage, TieBreak: options.TieBreak,
		}
		var entries []*selection.Entry
		for _, found := range selector.Reply.Candidates {
			entries = append(entries, selector.NewEntry(found))
		}
		listIndexes := func(subset ...*selection.Entry) (indexes []int) {
			for _, e := range subset {
				indexes = append(indexes, slices.Index(entries, e))
			}
			return indexes
		}
		outcome := selector.Select(entries)
		switch {
		case outcome.Selected == nil:
			return "none"
		case outcome.Conflicts != nil:
			return fmt.Sprint("conflicts ", listIndexes(outcome.Conflicts...), ", largest ", listIndexes(outcome.Selected))
		}
		text := fmt.Sprint("selected ", listIndexes(outcome.Selected), ", ignored ", listIndexes(outcome.Ignored...))
		if violation := selector.CheckContext(outcome.Selected); violation != nil {
			text += fmt.Sprintf(", but expected %s, got %q", violation.Expected, violation.Actual)
		}
		return text
	})
}
