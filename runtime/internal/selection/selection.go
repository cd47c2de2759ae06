// Package selection decides which candidate of a reply is the answer, and
// whether the text around it can hold data that the answer lacks.
package selection

import (
	"cmp"
	"slices"
	"strings"

	"github.com/structgen/structgen/runtime/internal/candidate"
	"github.com/structgen/structgen/runtime/internal/coerce"
	"github.com/structgen/structgen/runtime/schema"
)

// Ranking chooses among answers that differ. The zero value does not.
type Ranking uint8

// The rankings. Package runtime documents them.
const (
	Largest Ranking = iota + 1
	First
	Last
)

// Selector selects among the candidates of one reply.
type Selector struct {
	Reply   *candidate.Reply
	Coercer *coerce.Coercer
	// Keys are the properties of the root, of its items and of its variants. Required and Lineage are subsets.
	Keys, Required, Lineage schema.KeySet
	TieBreak                Ranking
}

// Selection is the outcome for a reply.
type Selection struct {
	// Selected is the answer, or the entry whose errors to report. It is nil if there is none.
	Selected *Entry
	// Conflicts are the entries that differ, including Selected, if the reply is ambiguous.
	Conflicts []*Entry
	// Ignored are the other attempts at the answer.
	Ignored []*Entry
}

// Select applies the rules for several candidates to entries, which are in source order.
func (s *Selector) Select(entries []*Entry) Selection {
	attempts := s.listAttempts(entries)
	if others := slices.DeleteFunc(slices.Clone(attempts), s.hasOnlyLineage); len(others) > 0 {
		attempts = others
	}
	last := len(attempts) - 1
	for last >= 0 && (attempts[last].IsInReasoning || !s.CanBeAnswer(attempts[last])) {
		last--
	}
	if last < 0 {
		return Selection{}
	}
	answer, selection := attempts[last], Selection{}
	for _, e := range attempts {
		if e != answer && s.isIgnored(e, answer) {
			selection.Ignored = append(selection.Ignored, e)
		} else {
			selection.Conflicts = append(selection.Conflicts, e)
		}
	}
	if len(selection.Conflicts) == 1 && (len(attempts) == 1 || !answer.IsTemplate()) {
		return Selection{Selected: answer, Ignored: selection.Ignored}
	}
	if chosen := s.breakTie(selection.Conflicts); chosen != nil {
		return Selection{Selected: chosen, Ignored: slices.DeleteFunc(attempts, func(e *Entry) bool { return e == chosen })}
	}
	selection.Selected = slices.MaxFunc(selection.Conflicts, s.compareSize)
	return selection
}

// listAttempts returns the entries that may be, or may contradict, the answer.
func (s *Selector) listAttempts(entries []*Entry) (attempts []*Entry) {
	if len(entries) == 1 && entries[0].IsValid() && entries[0].Value.Score.Unknown == 0 {
		return entries
	}
	entries = slices.DeleteFunc(slices.Clone(entries), func(e *Entry) bool {
		return e.IsSchemaCopy() || s.IsProse(e) && !s.HasSchemaKey(e)
	})
	hasKeys := slices.ContainsFunc(entries, s.HasSchemaKey)
	for i, e := range entries {
		var previous *Entry
		if len(attempts) > 0 {
			previous = attempts[len(attempts)-1]
		}
		isObject := e.Syntax.Tree[0].Kind == schema.KindObject
		isTruncated := e.Syntax.Err != nil && e.Syntax.Err.IsTruncated && i == len(entries)-1
		var isAttempt bool
		switch {
		case s.HasSchemaKey(e), isTruncated && (e.StartsLine || e.HasStructure() || isObject && e.Syntax.Err.Offset > e.Start+1):
			isAttempt = true
		case hasKeys:
			isAttempt = e.StandsAlone() && (e.IsValid() || isObject && previous != nil && !previous.StandsAlone())
		default:
			followsPrevious := previous != nil && strings.Trim(s.Reply.Text[previous.End:e.Start], " ,") == ""
			isAttempt = s.CanBeAnswer(e) || e.IsValid() && (e.StartsLine || followsPrevious)
		}
		if isAttempt {
			attempts = append(attempts, e)
		}
	}
	return attempts
}

// CanBeAnswer reports whether e is admitted by its position, or would likely be without its syntax error.
func (s *Selector) CanBeAnswer(e *Entry) bool {
	return e.IsAdmitted() || e.Syntax.Err != nil && (e.StartsLine || e.FollowsColon || e.Syntax.Tree[0].Kind == schema.KindObject)
}

// isIgnored reports whether e holds no data that answer lacks.
func (s *Selector) isIgnored(e, answer *Entry) bool {
	if e.Syntax.Err == nil && e.IsValid() == answer.IsValid() && s.Coercer.AreEqual(&e.Value, &answer.Value) {
		return true
	}
	if e.Start > answer.Start {
		return false
	}
	isContained := e.Syntax.Err == nil && len(e.Syntax.Tree) > 1 && e.Value.Score.Unknown == 0 && s.Coercer.Contains(&answer.Value, &e.Value)
	return isContained || e.IsTemplate() || s.isFragment(e, answer)
}

func (s *Selector) hasOnlyLineage(e *Entry) bool {
	for key := range e.Syntax.Tree.Children() {
		if key == nil || !s.Lineage.Has(key.Text) {
			return false
		}
	}
	return len(e.Syntax.Tree) > 1 && e.Syntax.Err == nil
}

// isFragment reports whether e has at most half of the required keys, and no schema key that answer lacks.
func (s *Selector) isFragment(e, answer *Entry) bool {
	// Beside an item or a variant, a small object may be another item or variant.
	isPeer := e.StandsAlone() && (answer.Value.Kind == schema.KindArray || s.Coercer.Spec.Type.Resolve().Variants != nil)
	if isPeer || e.IsValid() || e.IsUnbalanced || e.Syntax.Tree[0].Kind != schema.KindObject || 2*s.CountRequiredKeys(e) > len(s.Required) {
		return false
	}
	for key := range s.findKeys(e) {
		if s.findKeys(answer)[key] == 0 {
			return false
		}
	}
	return s.HasSchemaKey(e) && len(s.Required) > 0
}

// breakTie returns the entry that the ranking picks, or nil.
func (s *Selector) breakTie(conflicts []*Entry) *Entry {
	last := conflicts[len(conflicts)-1]
	// Separate items are parts of one array, and a truncated entry may be the one to pick.
	if s.TieBreak == 0 || last.IsUnbalanced || slices.ContainsFunc(conflicts, (*Entry).IsSingleItem) {
		return nil
	}
	// An earlier draft does not stand in for a last entry that is invalid.
	pool := slices.DeleteFunc(slices.Clone(conflicts), func(e *Entry) bool {
		return e.IsTemplate() || e.IsInReasoning || !s.CanBeAnswer(e) || !e.IsValid() && e != last
	})
	switch {
	case len(pool) == 0:
		return nil
	case s.TieBreak == First:
		return pool[0]
	case s.TieBreak == Last:
		return pool[len(pool)-1]
	}
	return slices.MaxFunc(pool, s.compareSize)
}

// IsSingleItem reports whether e is an object where an array is expected.
func (e *Entry) IsSingleItem() bool {
	return e.Value.Kind == schema.KindArray && e.Value.Node.Kind == schema.KindObject
}

// compareSize orders entries by required keys, then keys, then length.
func (s *Selector) compareSize(a, b *Entry) int {
	return cmp.Or(
		s.CountRequiredKeys(a)-s.CountRequiredKeys(b),
		a.childCount-b.childCount,
		(a.End-a.Start)-(b.End-b.Start),
	)
}
