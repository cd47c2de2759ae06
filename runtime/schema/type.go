// Package schema holds the table that describes the values of a parser, and
// the constraint predicates that both tiers of the runtime call. It is for
// generated code, and its API can change in any release.
//
// A table for a struct with one required array of itself reads:
//
//	var treeObject = &schema.Object{Properties: []schema.Property{
//		{Name: "children", Required: true, Type: &schema.Type{Kinds: schema.KindArray, Items: schema.Ref("Tree")}},
//	}}
//
//	var treeTable = schema.NewTable(schema.Table{
//		"Tree": {Kinds: schema.KindObject, Object: treeObject},
//	})
package schema

import "strings"

// Kind is a set of JSON types.
type Kind uint8

// The JSON types.
const (
	KindNull Kind = 1 << iota
	KindBoolean
	KindNumber
	KindString
	KindArray
	KindObject

	KindContainer = KindArray | KindObject
	KindAny       = KindNull | KindBoolean | KindNumber | KindString | KindContainer
)

// String returns a phrase that follows "expected".
func (k Kind) String() string {
	var names []string
	for i, name := range []string{"null", "true or false", "a number", "a string", "an array", "an object"} {
		if k&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	if names == nil {
		return "no value at all"
	}
	return strings.Join(names, " or ")
}

// Type describes the values at one location in a schema.
type Type struct {
	Name  string // the Go name, which a wrapper key may use
	Kinds Kind   // accepted without coercion; NewTable derives it for a nullable type

	Base     *Type // reads the value, before this type's constraints apply
	Nullable bool  // null is accepted without Base
	Quoted   bool  // Base is written inside a string
	Opaque   bool  // the decoder receives the JSON as written

	Number                             NumberType
	Minimum, Maximum                   string // JSON numbers, empty for no bound
	ExclusiveMinimum, ExclusiveMaximum string
	MultipleOf                         []string
	Grouped                            bool // "1,234" is accepted

	Enum     *Enum
	Patterns []Pattern
	Formats  []Format

	Items       *Type
	PrefixItems []*Type
	Positional  bool // an item's index has a meaning
	UniqueItems bool
	WrapSingle  bool // an unconstrained string is accepted as the only item

	Object      *Object
	NullIsEmpty bool // for a Go slice or map

	Variants      []Variant
	Discriminator string
	Exclusive     bool // oneOf

	MinCount int // of characters, items or members
	MaxCount *int
	Values   []string // the allowed values as JSON, where Enum does not apply
	Rules    []Rule
	Hook     Hook

	reference string
	isLinked  bool
}

// Any accepts every JSON value.
var Any = &Type{Kinds: KindAny, isLinked: true}

// NumberType is the range and precision of a Go number. The zero value has no limits.
type NumberType struct {
	Bits              int
	Integer, Unsigned bool
}

// The Go number types.
var (
	Int     = NumberType{Bits: wordBits, Integer: true}
	Int8    = NumberType{Bits: 8, Integer: true}
	Int16   = NumberType{Bits: 16, Integer: true}
	Int32   = NumberType{Bits: 32, Integer: true}
	Int64   = NumberType{Bits: 64, Integer: true}
	Uint    = NumberType{Bits: wordBits, Integer: true, Unsigned: true}
	Uint8   = NumberType{Bits: 8, Integer: true, Unsigned: true}
	Uint16  = NumberType{Bits: 16, Integer: true, Unsigned: true}
	Uint32  = NumberType{Bits: 32, Integer: true, Unsigned: true}
	Uint64  = NumberType{Bits: 64, Integer: true, Unsigned: true}
	Float32 = NumberType{Bits: 32}
	Float64 = NumberType{Bits: 64}
)

const wordBits = 32 << (^uint(0) >> 63)

// Format is a named string format.
type Format struct {
	Name    string
	IsValid func(string) bool
}

// Variant is one alternative of a union.
type Variant struct {
	Type *Type
	Tags *Enum // the values that it allows for the discriminator; nil for any
}

// Hook runs a type's own code, its unmarshaler or Validate method, on a value
// that satisfies the schema. It takes the arguments of scan.DecodeTrusted, and
// returns the decoded Go value.
type Hook func(text string, references []any) (any, error)

// Resolve returns the type that determines the JSON type of t's non-null values.
func (t *Type) Resolve() *Type {
	for t.Base != nil && !t.Quoted {
		t = t.Base
	}
	return t
}

// ItemType returns the type of the array item at index.
func (t *Type) ItemType(index int) *Type {
	switch {
	case index < len(t.PrefixItems):
		return t.PrefixItems[index]
	case t.Items != nil:
		return t.Items
	}
	return Any
}

// ListAlternatives returns the resolved variants of a union, or else t resolved.
func (t *Type) ListAlternatives() []*Type {
	if t = t.Resolve(); t.Variants == nil {
		return []*Type{t}
	}
	alternatives := make([]*Type, len(t.Variants))
	for i, variant := range t.Variants {
		alternatives[i] = variant.Type.Resolve()
	}
	return alternatives
}

// Properties returns the declared properties of an object type, and nil for any other type.
func (t *Type) Properties() []Property {
	if t.Object == nil {
		return nil
	}
	return t.Object.Properties
}
