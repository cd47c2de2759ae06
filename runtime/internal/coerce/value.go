package coerce

import (
	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/internal/syntax"
	"github.com/structgen/structgen/runtime/schema"
)

// Value is a node of the result: JSON as the schema describes it, with the
// fixes and violations that concern it.
type Value struct {
	Type     *schema.Type // resolved; nil if the value has the wrong JSON type
	Node     *syntax.Node // its source
	Key      string       // in the parent object, as the schema has it
	Text     string       // of a scalar
	Children []Value
	Kind     schema.Kind
	Role     Role
	Score    Score // of the subtree

	isSupplied     bool  // by Options.Overrides, where the reply has no such member
	isContradicted bool  // a later member has the same key and another value
	variant        int32 // 1 + the index of the union variant that it is, or 0
	reference      int32 // 1 + the index in Coercer.References of what its hook decoded, or 0
	union          *schema.Type
	notes          *note
}

// Role is the relation of a member to the reply and to the decoder.
type Role uint8

// The roles.
const (
	Written Role = iota
	Default      // filled in from the schema
	Unknown      // an undeclared key that is not kept
	Omitted      // null for an absent property, or a repetition of another member
)

// Score counts the notes in a subtree.
type Score struct {
	Violations, Unknown, Coercions int32
}

func (s *Score) add(other Score) {
	s.Violations, s.Unknown, s.Coercions = s.Violations+other.Violations, s.Unknown+other.Unknown, s.Coercions+other.Coercions
}

// IsValid reports whether v is complete and satisfies its schema.
func (v *Value) IsValid() bool {
	return v.Score.Violations == 0 && !v.isContradicted && !v.Node.Has(syntax.IsIncomplete)
}

// IsKept reports whether the decoder receives v.
func (v *Value) IsKept() bool { return v.Role <= Default }

// note is a fix or a violation. Notes form immutable lists, so copies of a memoized value can share them.
type note struct {
	previous *note
	node     *syntax.Node
	fix      diagnostic.FixKind // empty for a violation
	expected string
	suffix   string // appended to the value's path
	err      error

	isMissing, isTruncation, needsMoreData bool
}

func (v *Value) addFix(kind diagnostic.FixKind, node *syntax.Node) {
	v.notes = &note{previous: v.notes, node: node, fix: kind}
	if kind == diagnostic.FixUnknownKey {
		v.Score.Unknown++
	} else {
		v.Score.Coercions++
	}
}

// addViolation returns the new note, whose other fields the caller may set.
func (v *Value) addViolation(expected string) *note {
	v.notes = &note{previous: v.notes, node: v.Node, expected: expected}
	v.Score.Violations++
	return v.notes
}

func (v *Value) addMissingKey(key, expected string) {
	n := v.addViolation(expected)
	n.suffix, n.isMissing = diagnostic.FormatPointer(key), true
}

func (v *Value) addChild(child Value) {
	v.Children = append(v.Children, child)
	v.Score.add(child.Score)
}

// newTypeError returns the value for a node that cannot be converted.
func newTypeError(node *syntax.Node, expected string) Value {
	v := Value{Node: node, Kind: node.Kind, Text: node.Text}
	v.addViolation(expected)
	return v
}
