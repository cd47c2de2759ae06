package schema

import (
	"encoding/json"
	"go/types"
)

// Binding ties a node to the Go type that holds its values. Every node that
// describes a Go value has one, itself or through its Ref.
type Binding struct {
	Type types.Type // never an alias
	Form Form
	// Quoted is the json option ",string": the node describes the string, and
	// Inner the number, boolean or string written inside it.
	Quoted bool
	Inner  *Node
	// Validates says that the type, or a pointer to it, has a method Validate() error.
	// It is never set for the forms Pointer and Union, whose parts say so themselves.
	Validates bool
	// IsShape says that the type decodes itself from any JSON. Form and the keywords only
	// describe it to the model; ResultSchema, if set, validates what the method stored.
	IsShape      bool
	ResultSchema string
	// HasUnmarshalFrom says that the type's unmarshaler is UnmarshalJSONFrom.
	HasUnmarshalFrom bool
	// SoleConstant is the value of the type's only constant, which does not make it an enum.
	SoleConstant json.RawMessage
	// Fallback is the map field of a struct that receives its AdditionalProperties.
	Fallback *Field
}

// Form is how a Go type is decoded.
type Form int

// The forms, each with the keywords that lead to the nodes of its parts.
const (
	Bool    Form = iota + 1
	Int          // any signed integer, time.Duration too
	Uint         // any unsigned integer
	Float        //
	String       //
	Struct       // Properties, each with its Field
	Slice        // Items
	Array        // Items; MinItems and MaxItems are its length
	Map          // AdditionalProperties; PropertyNames has the key's binding: String, Int, Uint or Text
	Pointer      // AnyOf: the element, then an unbound null; also a value tagged nullable, which null leaves zero
	Union        // AnyOf: the implementations of an interface, each bound to T, though only *T may implement it
	Any          // the empty interface
	Bytes        // []byte, as base64
	Raw          // json.RawMessage
	Number       // json.Number
	Time         // time.Time
	Text         // has UnmarshalText
	JSON         // has UnmarshalJSON
)

// Field says where a property lives in a Go struct.
type Field struct {
	// Selector leads from the struct to the field: {"Base", "ID"} is v.Base.ID.
	Selector []string
	// Pointers are the lengths of those prefixes of Selector that end at an
	// embedded pointer, which must be allocated first.
	Pointers []int
	// IsCaseStrict is the json option "case:strict": only the exact key matches.
	IsCaseStrict bool
}
