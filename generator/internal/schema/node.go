// Package schema is where the two front ends meet: a JSON Schema in draft
// 2020-12 terms, with references resolved, source order and positions kept,
// and, when it was made from Go types, the bindings to those types.
package schema

import (
	"encoding/json"
	"fmt"
	"go/token"
)

// Node is one schema. The zero Node accepts everything, like the schema true.
// Nodes form a graph whose cycles all pass through Ref.
type Node struct {
	Pos   token.Position // where the user wrote it
	Never bool           // the schema false

	// Name is what the author calls a root or the target of a Ref: a key of
	// $defs, a file's stem, a Go type. It need be neither unique nor an identifier.
	Name string
	// Nested says that a named node is no definition, but part of another schema, such as a property.
	Nested bool
	Ref    *Node
	// Metaschema is the URL of a reference to one of the drafts' own schemas.
	Metaschema string

	Title, Description string
	Deprecated         bool
	Default            json.RawMessage
	Examples           []json.RawMessage
	Annotations        []Annotation

	Types []string          // nil allows every type
	Enum  []json.RawMessage // nil allows every value, an empty list none
	Const json.RawMessage
	// EnumNames has what the author calls some numbers of Enum, by their text.
	EnumNames map[string]string

	Minimum, ExclusiveMinimum json.Number
	Maximum, ExclusiveMaximum json.Number
	MultipleOf                json.Number

	MinLength, MaxLength *int
	Pattern              string // ECMA-262
	Format               string
	ContentEncoding      string

	PrefixItems              []*Node
	Items                    *Node
	MinItems, MaxItems       *int
	UniqueItems              bool
	Contains                 *Node
	MinContains, MaxContains *int
	UnevaluatedItems         *Node

	Properties                   []Property
	Required                     []string
	PatternProperties            []Property
	AdditionalProperties         *Node
	PropertyNames                *Node
	MinProperties, MaxProperties *int
	DependentRequired            []Dependency
	DependentSchemas             []Property
	UnevaluatedProperties        *Node

	AllOf, AnyOf, OneOf []*Node
	Not, If, Then, Else *Node

	Lineage     *bool    // x-lineage; nil leaves it to the property's name
	Aliases     []string // x-aliases: other keys for the property that this node describes
	EnumAliases []Alias  // x-enum-aliases
	Grouped     bool     // x-grouped-number: "1,234" is 1234
	WrapSingle  bool     // x-wrap-single: "a" is ["a"]
	EnumPrefix  bool     // x-enum-prefix: "C. Brittleness" is "C"

	Go *Binding // nil for a node from a schema file
}

// Property is a named subschema. In PatternProperties the name is a pattern.
type Property struct {
	Name   string
	Schema *Node
	Field  *Field // set when the parent is bound to a Go struct
}

// Annotation is a keyword that is written out but constrains nothing.
type Annotation struct {
	Name  string
	Value json.RawMessage
}

// Dependency lists the keys that must be present when Name is.
type Dependency struct {
	Name     string
	Required []string
}

// Alias is another spelling of one value of a string enum.
type Alias struct {
	Spelling, Value string
}

// Property returns the schema of the named property, or nil.
func (n *Node) Property(name string) *Node {
	for _, p := range n.Properties {
		if p.Name == name {
			return p.Schema
		}
	}
	return nil
}

// Error is a fault in the user's input.
type Error struct {
	Pos     token.Position
	Message string // what is wrong; what to do
}

// Errorf returns an [*Error] at pos.
func Errorf(pos token.Position, format string, args ...any) error {
	return &Error{Pos: pos, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string {
	if e.Pos == (token.Position{}) {
		return e.Message
	}
	return e.Pos.String() + ": " + e.Message
}
