package selection

import (
	"slices"
	"strings"

	"github.com/structgen/structgen/runtime/internal/candidate"
	"github.com/structgen/structgen/runtime/internal/syntax"
	"github.com/structgen/structgen/runtime/schema"
)

// The functions in this file tell the repair loop what a rejected reply holds.

// IsAnswerAttempt reports whether e is neither a template nor a reference to other work by its lineage.
func (s *Selector) IsAnswerAttempt(e *Entry) bool {
	return !e.IsTemplate() && (!s.hasOnlyLineage(e) || len(s.Keys) == len(s.Lineage))
}

// HasData reports whether the reply, whose selected entries are given, has a value for the schema.
func (s *Selector) HasData(entries []*Entry) bool {
	isScalar := func(n syntax.Node) bool {
		return n.Kind&(schema.KindContainer|schema.KindNull) == 0 && n.Text != "" && !n.Has(syntax.IsKey)
	}
	for _, e := range entries {
		root := &e.Syntax.Tree[0]
		isRelevant := s.HasSchemaKey(e) || len(s.Keys) == 0 && !root.Has(syntax.IsUnquoted) || root.Kind == schema.KindArray
		if isRelevant && s.IsAnswerAttempt(e) && slices.ContainsFunc(e.Syntax.Tree, isScalar) {
			return true
		}
	}
	return slices.ContainsFunc(s.listUnparsedKeys(), func(key proseKey) bool { return !s.Lineage.Has(key.name) })
}

// ListMemberTexts returns the scalars, valid or not, that the reply has under the root's property name.
func (s *Selector) ListMemberTexts(entries []*Entry, name string) (texts []string) {
	name = schema.NormalizeName(name)
	addScalars := func(tree syntax.Tree) {
		for _, node := range tree {
			if node.Kind&schema.KindContainer == 0 && !node.Has(syntax.IsKey|syntax.IsIncomplete) {
				texts = append(texts, node.Text)
			}
		}
	}
	for _, e := range entries {
		for _, member := range e.Value.Children {
			if schema.NormalizeName(member.Key) == name {
				addScalars(e.Syntax.Tree.FindSubtree(member.Node))
			}
		}
	}
	for _, key := range s.listUnparsedKeys() {
		if schema.NormalizeName(key.name) != name || s.Coercer.Parser.Budget.Err != nil {
			continue
		}
		const maxTokenLength = 200
		if tree := s.parseValue(key.valueStart); tree != nil {
			addScalars(tree)
		} else if words := strings.Fields(s.Reply.Text[key.valueStart:min(key.valueStart+maxTokenLength, s.Reply.End)]); len(words) > 0 {
			texts = append(texts, words[0])
		}
	}
	return texts
}

// listUnparsedKeys returns the schema keys that precede a colon after a syntax error, or in another format such as YAML.
func (s *Selector) listUnparsedKeys() (keys []proseKey) {
	start := s.Reply.Start
	addKeys := func(end int) {
		for key := range listKeys(s.Reply.Text, candidate.Span{Start: start, End: end}) {
			if s.Keys.Has(key.name) {
				keys = append(keys, key)
			}
		}
	}
	for _, c := range s.Reply.Candidates {
		addKeys(c.Start)
		if start = c.End; c.Syntax.Err != nil {
			start = int(c.Syntax.Tree.FindLastKey().Start)
		}
	}
	addKeys(s.Reply.End)
	return keys
}
