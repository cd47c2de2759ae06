package selection

import (
	"slices"
	"strings"

	"github.com/structgen/structgen/runtime/internal/candidate"
	"github.com/structgen/structgen/runtime/internal/coerce"
	"github.com/structgen/structgen/runtime/internal/syntax"
	"github.com/structgen/structgen/runtime/schema"
)

// Entry is a candidate with its value.
type Entry struct {
	*candidate.Candidate
	Value coerce.Value

	childCount int
	keys       schema.KeySet // the schema keys that it has, at any depth
}

// NewEntry coerces c.
func (s *Selector) NewEntry(c *candidate.Candidate) *Entry {
	return &Entry{Candidate: c, Value: s.Coercer.CoerceRoot(c.Syntax.Tree), childCount: c.Syntax.Tree.CountChildren()}
}

// IsValid reports whether e is well-formed and satisfies the schema.
func (e *Entry) IsValid() bool { return e.Syntax.Err == nil && e.Value.IsValid() }

// findKeys returns the schema keys of e, including those after a syntax error.
func (s *Selector) findKeys(e *Entry) schema.KeySet {
	if e.keys != nil {
		return e.keys
	}
	e.keys = schema.KeySet{}
	for i := range e.Syntax.Tree {
		if node := &e.Syntax.Tree[i]; node.Has(syntax.IsKey) && s.Keys.Has(node.Text) {
			e.keys.Add(node.Text)
		}
	}
	for key := range listKeys(s.Coercer.Source.Text, candidate.Span{Start: min(e.Syntax.End, e.End), End: e.End}) {
		if key.isQuoted && s.Keys.Has(key.name) {
			e.keys.Add(key.name)
		}
	}
	return e.keys
}

// HasSchemaKey reports whether e has a property of the root, of its items or of its variants.
func (s *Selector) HasSchemaKey(e *Entry) bool { return len(s.findKeys(e)) > 0 }

// CountRequiredKeys returns how many of the required keys e has.
func (s *Selector) CountRequiredKeys(e *Entry) (count int) {
	for key := range s.findKeys(e) {
		if s.Required[key] > 0 {
			count++
		}
	}
	return count
}

// IsSchemaCopy reports whether e repeats a schema. A valid value with only known keys never does.
func (e *Entry) IsSchemaCopy() bool {
	return (!e.IsValid() || e.Value.Score.Unknown > 0) && coerce.IsSchemaCopy(e.Syntax.Tree)
}

// IsTemplate reports whether every scalar of e is a placeholder.
func (e *Entry) IsTemplate() bool {
	hasScalar := false
	for i := range e.Syntax.Tree {
		if node := &e.Syntax.Tree[i]; !node.Has(syntax.IsKey) && node.Kind&schema.KindContainer == 0 {
			isBracketed := strings.HasPrefix(node.Text, "<") && strings.Index(node.Text, ">") == len(node.Text)-1
			if hasScalar = true; node.Text == "" || !isBracketed && strings.Trim(node.Text, "_.…") != "" {
				return false
			}
		}
	}
	return hasScalar && e.Syntax.Err == nil
}

// IsProse reports whether e is only words in brackets, such as [sic] or {see above}.
func (s *Selector) IsProse(e *Entry) bool {
	if e.IsValid() || e.HasStructure() || e.Syntax.Tree[0].Kind&schema.KindContainer == 0 {
		return false
	}
	if slices.ContainsFunc(e.Syntax.Tree[1:], func(n syntax.Node) bool { return !n.Has(syntax.IsUnquoted | syntax.IsIncomplete) }) {
		return false
	}
	content := strings.TrimLeft(s.Coercer.Source.Text[e.Start+1:], " \t\r\n")
	return content != "" && strings.IndexByte(`"'{[]}-0123456789`, content[0]) < 0 && !e.FillsBlock
}
