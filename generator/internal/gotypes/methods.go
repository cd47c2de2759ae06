package gotypes

import (
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
)

// knownType is the JSON form of a type whose declaration does not show it.
type knownType struct {
	form   schema.Form
	types  string // separated by spaces; none means all
	format string
}

func (k knownType) jsonTypes() []string { return append([]string(nil), strings.Fields(k.types)...) }

// The addresses have no format, since ipv4 and ipv6 each refuse the other.
var wellKnown = map[string]knownType{
	"encoding/json.Number":                      {schema.Number, "number", ""},
	"encoding/json.RawMessage":                  {schema.Raw, "", ""},
	"encoding/json/jsontext.Value":              {schema.Raw, "", ""},
	"log/slog.Level":                            {schema.JSON, "string", ""},
	"math/big.Float":                            {schema.Text, "string", ""},
	"math/big.Int":                              {schema.JSON, "integer", ""},
	"math/big.Rat":                              {schema.Text, "string", ""},
	"net.IP":                                    {schema.Text, "string", ""},
	"net/netip.Addr":                            {schema.Text, "string", ""},
	"time.Time":                                 {schema.Time, "string", "date-time"},
	"uuid.UUID":                                 {schema.Text, "string", "uuid"},
	"cloud.google.com/go/civil.Date":            {schema.Text, "string", "date"},
	"github.com/gofrs/uuid.UUID":                {schema.Text, "string", "uuid"},
	"github.com/gofrs/uuid/v5.UUID":             {schema.Text, "string", "uuid"},
	"github.com/google/uuid.NullUUID":           {schema.JSON, "string null", "uuid"},
	"github.com/google/uuid.UUID":               {schema.Text, "string", "uuid"},
	"github.com/shopspring/decimal.Decimal":     {schema.JSON, "string number", ""},
	"github.com/shopspring/decimal.NullDecimal": {schema.JSON, "string number null", ""},
}

// IsRawMessage reports whether t is written as json.RawMessage. That is an alias
// of jsontext.Value, and generated code keeps the name that the user wrote.
func IsRawMessage(t types.Type) bool { return types.TypeString(t, nil) == "encoding/json.RawMessage" }

func qualifiedName(t types.Type) string { return types.TypeString(deref(t), nil) }

// method finds a method of t or *t. It is indirect if it is promoted through an embedded pointer.
func (p *Package) method(t types.Type, name string) (method *types.Func, indirect bool) {
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Interface:
		return nil, false
	}
	object, _, indirect := types.LookupFieldOrMethod(t, true, p.Types, name)
	method, _ = object.(*types.Func)
	return method, indirect
}

// returnsError reports whether method takes exactly the given parameters and returns just an error.
func returnsError(method *types.Func, params ...*types.Var) bool {
	result := types.NewParam(token.NoPos, nil, "", types.Universe.Lookup("error").Type())
	want := types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), types.NewTuple(result), false)
	return method != nil && types.Identical(method.Type(), want)
}

func (p *Package) unmarshaler(t types.Type, name string) (method *types.Func, indirect bool) {
	method, indirect = p.method(t, name)
	if !returnsError(method, types.NewParam(token.NoPos, nil, "", types.NewSlice(types.Typ[types.Byte]))) {
		return nil, false
	}
	return method, indirect
}

// hasUnmarshalFrom allows for an invalid parameter type, as the imports that only signatures use are not loaded.
func (p *Package) hasUnmarshalFrom(t types.Type) bool {
	method, _ := p.method(t, "UnmarshalJSONFrom")
	if method == nil || method.Signature().Params().Len() != 1 {
		return false
	}
	decoder := method.Signature().Params().At(0)
	return returnsError(method, decoder) &&
		(deref(decoder.Type()) == types.Typ[types.Invalid] || qualifiedName(decoder.Type()) == "encoding/json/jsontext.Decoder")
}

// jsonUnmarshaler returns the method that encoding/json passes any JSON value to.
func (p *Package) jsonUnmarshaler(t types.Type) (method *types.Func, indirect bool) {
	if p.hasUnmarshalFrom(t) {
		return p.method(t, "UnmarshalJSONFrom")
	}
	return p.unmarshaler(t, "UnmarshalJSON")
}

// fillUnmarshaler describes a type that decodes itself, and reports whether n is bound to one.
func (p *Package) fillUnmarshaler(n *schema.Node, at site) (bool, error) {
	form := schema.JSON
	method, indirect := p.jsonUnmarshaler(n.Go.Type)
	if method == nil {
		form = schema.Text
		method, indirect = p.unmarshaler(n.Go.Type, "UnmarshalText")
	}
	if method == nil {
		return false, nil
	}
	if err := p.checkReceiver(n.Go.Type, method, indirect, at.pos); err != nil {
		return false, err
	}
	if err := p.checkFieldsBeside(n.Go.Type, method, at.pos); err != nil {
		return false, err
	}
	if field := fieldTagged(n.Go.Type, hasConstraintTags); field != nil {
		p.warnf(at.pos, "%s decodes itself, so the tags of its field %s are ignored; move the checks to a Validate method", p.spell(n.Go.Type), field.Name())
	}
	known := wellKnown[qualifiedName(method.Signature().Recv().Type())]
	n.Go.Form, n.Types, n.Format = form, known.jsonTypes(), known.format
	n.Go.HasUnmarshalFrom = p.hasUnmarshalFrom(n.Go.Type)
	if form == schema.Text {
		n.Types = []string{"string"}
	}
	return true, nil
}

// checkReceiver refuses a method of t that decoding would call on nil.
func (p *Package) checkReceiver(t types.Type, method *types.Func, indirect bool, pos token.Pos) error {
	if indirect || types.IsInterface(method.Signature().Recv().Type()) {
		return p.errorf(pos, "%s gets %s from an embedded pointer or interface, which is nil when decoding starts; embed a value, or give the field a name", p.spell(t), method.Name())
	}
	return nil
}

// checkFieldsBeside refuses a struct that gets its unmarshaler from one embedded
// field and has others. The method knows nothing of those, so their values would be lost.
func (p *Package) checkFieldsBeside(t types.Type, method *types.Func, pos token.Pos) error {
	lost, err := p.findFieldBeside(t, method)
	if lost != nil {
		return p.errorf(pos, `%s gets %s from the embedded %s, so its field %s would never be decoded; give %[3]s a field name, or leave %[4]s out with json:"-"`,
			p.spell(t), method.Name(), p.spell(deref(method.Signature().Recv().Type())), lost.Name())
	}
	return err
}

// findFieldBeside returns a field of t outside the embedded type that method is promoted from, or nil.
func (p *Package) findFieldBeside(t types.Type, method *types.Func) (*types.Var, error) {
	_, index, _ := types.LookupFieldOrMethod(t, true, p.Types, method.Name())
	embedded := index[:len(index)-1]
	if len(embedded) == 0 {
		return nil, nil
	}
	fields, err := p.fields(t)
	for _, f := range fields {
		if shared := min(len(f.index), len(embedded)); !slices.Equal(f.index[:shared], embedded[:shared]) {
			return f.variable(), nil
		}
	}
	return nil, err
}

// checkRootDecoded refuses a root that looks like an object but has no schema.
// The model would be told nothing, and {"error": "..."} would pass for an answer.
func (p *Package) checkRootDecoded(root *schema.Node, pos token.Pos) error {
	hasKey := func(tag reflect.StructTag) bool { return tag.Get("json") != "-" && jsonName(string(tag)) != "" }
	if value := resolved(pointee(root)); value.Go.Form == schema.JSON && value.Types == nil && fieldTagged(value.Go.Type, hasKey) != nil {
		return p.errorf(pos, "%s has UnmarshalJSON, so its fields give no schema and any reply could pass; generate for a type without that method, as in type plain %[1]s, and convert the result", p.spell(value.Go.Type))
	}
	return nil
}

// fieldTagged returns a field of t, or of a struct embedded in it, whose tag matches.
func fieldTagged(t types.Type, matches func(reflect.StructTag) bool) *types.Var {
	const maxStructs = 100 // An embedded pointer may lead back, or to ever larger instances.
	structs := []*types.Struct{structOf(t)}
	for next := 0; next < min(len(structs), maxStructs); next++ {
		for i, fields := 0, structs[next]; fields != nil && i < fields.NumFields(); i++ {
			tag := reflect.StructTag(fields.Tag(i))
			if matches(tag) {
				return fields.Field(i)
			}
			if fields.Field(i).Embedded() && tag.Get("json") != "-" {
				structs = append(structs, structOf(fields.Field(i).Type()))
			}
		}
	}
	return nil
}
