package prompt

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/structgen/structgen/generator/internal/schema"
)

// comments returns what n says to a reader rather than to a validator.
func comments(n *schema.Node, label string) []string {
	var all []string
	if description := oneLine(n.Description); description != "" {
		all = append(all, description)
	} else if title := letters(n.Title); title != "" && title != letters(label) {
		all = append(all, oneLine(n.Title))
	}
	// An optional property needs no telling that it is null by default, nor a constant what it is.
	if n.Default != nil && literal(n.Default) != "null" && !isConstant(n) {
		all = append(all, "(default "+literal(n.Default)+")")
	}
	for _, example := range n.Examples {
		all = append(all, "(e.g. "+literal(example)+")")
	}
	if n.Deprecated {
		all = append(all, "(deprecated)")
	}
	return all
}

func letters(s string) string {
	return strings.ToLower(strings.ReplaceAll(notInName.ReplaceAllString(s, ""), "_", ""))
}

func breaksLine(r rune) bool { return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' }

func oneLine(prose string) string {
	return strings.Join(strings.FieldsFunc(prose, func(r rune) bool { return r == ' ' || breaksLine(r) }), " ")
}

// escapeControls keeps a string or pattern on one line without changing its meaning.
func escapeControls(s string) string {
	var out strings.Builder
	for _, r := range s {
		if breaksLine(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func literal(value json.RawMessage) string {
	var compact bytes.Buffer
	_ = json.Compact(&compact, value) // The front ends give only valid JSON.
	return escapeControls(compact.String())
}

var identifier = regexp.MustCompile(`^[\pL_$][\pL\pN_$]*$`)

func keyText(name string) string {
	if identifier.MatchString(name) {
		return name
	}
	return literal(schema.Marshal(name))
}
