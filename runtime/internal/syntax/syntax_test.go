package syntax_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime/internal/casefile"
	"github.com/structgen/structgen/runtime/internal/limit"
	"github.com/structgen/structgen/runtime/internal/syntax"
	"github.com/structgen/structgen/runtime/schema"
)

// formatTree writes tree as JSON with each node's flags after it.
func formatTree(tree syntax.Tree) string {
	var children []string
	for key, child := range tree.Children() {
		if children = append(children, formatTree(child)); key != nil {
			children[len(children)-1] = key.Text + ":" + children[len(children)-1]
		}
	}
	text := tree[0].Text
	switch tree[0].Kind {
	case schema.KindObject:
		text = "{" + strings.Join(children, ",") + "}"
	case schema.KindArray:
		text = "[" + strings.Join(children, ",") + "]"
	case schema.KindString:
		text = fmt.Sprintf("%q", text)
	}
	for i, name := range []string{"unquoted", "incomplete", "unterminated", "ambiguous", "detached", "trailing"} {
		if tree[0].Has(syntax.IsUnquoted << i) {
			text += "<" + name + ">"
		}
	}
	return text
}

func parse(c casefile.Case, source *syntax.Source) string {
	keys := schema.KeySet{}
	keys.Add("a", "b")
	options := syntax.Options{Keys: keys, MaxDepth: 10, RecordFixes: true, Strict: slices.Contains(c.Header, "strict")}
	terminator := ""
	if slices.Contains(c.Header, "fenced") {
		terminator = "```"
	}
	result := syntax.NewParser(options, new(limit.Budget)).Parse(source, 0, terminator)
	if err := result.Err; err != nil {
		return fmt.Sprintf("error at %d %q, truncated=%t: expected %s", err.Offset, result.Tree.FormatErrorPath(), err.IsTruncated, err.Expected)
	}
	text := formatTree(result.Tree)
	for _, fix := range result.Fixes {
		text += fmt.Sprintf(" %s@%d-%d", fix.Kind, fix.Start, fix.End)
	}
	if rest := c.Input[result.End:]; rest != "" {
		text += fmt.Sprintf(" rest=%q", rest)
	}
	return text
}

func TestParse(t *testing.T) {
	casefile.Run(t, "testdata/*.txt", func(c casefile.Case) string {
		complete := parse(c, &syntax.Source{Text: c.Input})
		arriving := new(syntax.Source)
		arriving.Wait = func() bool {
			isOpen := len(arriving.Text) < len(c.Input)
			arriving.Text = c.Input[:min(len(arriving.Text)+1, len(c.Input))]
			return isOpen
		}
		if incremental := parse(c, arriving); incremental != complete {
			t.Errorf("%s\nbyte by byte: %s\n     at once: %s", c.Input, incremental, complete)
		}
		return complete
	})
}
