// Package model turns schemas into the Go types and decoding strategies that
// the emitter prints. Every name and every choice is settled here.
package model

import (
	"encoding/json"
	"go/types"
	"strings"
	"unicode"

	"github.com/structgen/structgen/generator/internal/schema"
	table "github.com/structgen/structgen/runtime/schema"
)

// File is the contents of one output file.
type File struct {
	Roots []*Root
	Types []*Type // each after the one that first uses it
	Names *Names

	Warnings []error
}

// Root is a type that gets a parser.
type Root struct {
	Name     string
	Node     *schema.Node
	Type     *Type
	Document schema.Document
	Alias    bool // Name is declared as an alias of Type

	Func, Parser      string
	Required, Lineage []string
}

// The forms that only schema files lead to, beside those of package schema.
const (
	Tuple    schema.Form = iota + 100 // a struct that is written as a list
	Nullable                          // Elem, whose own nil stands for null
	Null
	Never
)

// Type is a Go type together with the constraints on its values.
type Type struct {
	Form  schema.Form
	Kinds table.Kind // what it takes without coercion
	Go    types.Type // nil for a type made from a schema file
	Name  string     // under which the file declares it, if it does
	Label string     // for the names of its helpers
	Doc   string
	// Source is the schema file that has it as a root or a definition, if one does.
	Source string
	Checks

	Elem   *Type    // of a list, map or pointer; the other members of a struct or tuple; what stands in for an opaque type
	Key    *Type    // of a map, unless any string will do
	Fields []*Field // of a struct or tuple
	Extra  string   // the name of the field that holds Elem

	HasUnmarshalFrom bool // see [schema.Binding]
	ResultSchema     string

	Others   KeyPolicy
	KeyRules []string // patterns of the keys that are kept
	Quoted   bool     // Elem is written inside a string

	Variants  []*Variant
	Tag       string
	Exclusive bool
	Unions    []*Type // the declared unions that it is a variant of
	Constants []Constant

	declared   bool
	building   bool
	settled    bool
	neverEmpty bool // a pattern refuses the empty string
	origin     origin
	path       []string // the words of Name

	numberNames map[string]string // by canonical value
}

// KeyPolicy is what becomes of a key that is not a property.
type KeyPolicy uint8

// The policies.
const (
	SkipKeys KeyPolicy = iota
	RejectKeys
	KeepKeys
)

// Checks are the constraints that do not shape the Go type.
type Checks struct {
	Min, Max               string // Go constants
	Above, Below           string
	MultipleOf             []string
	Numbers                []string // the allowed values
	Strings                []string
	Aliases                []schema.Alias
	Bool                   *bool
	Among                  json.RawMessage // a list of allowed values of any kind
	Grouped                bool
	EnumPrefix, WrapSingle bool
	MinCount, MaxCount     *int // of characters, items or keys
	Patterns, Formats      []string
	Unique                 bool
	Rules                  []Rule
	Validates              bool
}

// Rule is a subschema that the fallback validator enforces.
type Rule struct {
	Root    *Root
	Pointer string
	Rest    bool // the decoder enforces its common keywords
}

// Field is a property of a struct, or a position in a tuple.
type Field struct {
	Key      string
	Name     string // empty if no value is allowed
	Go       *schema.Field
	Type     *Type
	Doc      string
	Required bool
	Omit     string // the json option that leaves it out when absent
	Default  json.RawMessage
	Aliases  []string
	Lineage  bool

	Deprecated bool
}

// FitsTag reports whether encoding/json takes the key from a struct tag.
func (f *Field) FitsTag() bool {
	return f.Key != "" && f.Key != noKey && !strings.ContainsFunc(f.Key, func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("!#$%&()*+-./:;<=>?@[]^_{|}~ ", c)
	})
}

// Variant is one alternative of a union.
type Variant struct {
	Type *Type
	Tags []string
}

// Constant names a value of an enum.
type Constant struct {
	Name, Value string
}

// Core returns t without the pointers and nullability around it.
func (t *Type) Core() *Type {
	for t.Form == schema.Pointer || t.Form == Nullable {
		t = t.Elem
	}
	return t
}

// Alternatives returns the variants of a union, or else t itself.
func (t *Type) Alternatives() []*Type {
	if t = t.Core(); t.Form != schema.Union {
		return []*Type{t}
	}
	var all []*Type
	for _, v := range t.Variants {
		all = append(all, v.Type.Core())
	}
	return all
}

// Parts returns the types that t is made of.
func (t *Type) Parts() []*Type {
	var parts []*Type
	for _, f := range t.Fields {
		parts = append(parts, f.Type)
	}
	for _, v := range t.Variants {
		parts = append(parts, v.Type)
	}
	for _, part := range []*Type{t.Key, t.Elem} {
		if part != nil {
			parts = append(parts, part)
		}
	}
	return parts
}

// walk visits t and all that it is made of, each type once.
func walk(t *Type, seen map[*Type]bool, visit func(*Type)) {
	if !seen[t] {
		seen[t] = true
		visit(t)
		for _, part := range t.Parts() {
			walk(part, seen, visit)
		}
	}
}

func (t *Type) nilable() bool {
	switch t.Form {
	case schema.Slice, schema.Map, schema.Union, schema.Any, schema.Pointer, Nullable, Null, Never:
		return true
	}
	return false
}
