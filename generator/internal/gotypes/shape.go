package gotypes

import (
	"go/types"
	"reflect"
	"slices"

	"github.com/structgen/structgen/generator/internal/schema"
)

// hasShape reports whether the declaration of t, which decodes itself, is a fair description of its JSON.
func (p *Package) hasShape(t *types.Named) bool {
	method, _ := p.jsonUnmarshaler(t)
	if _, index, _ := types.LookupFieldOrMethod(t, true, p.Types, method.Name()); len(index) > 1 || p.standard[t.Obj().Pkg()] {
		return false
	}
	if textMethod, _ := p.unmarshaler(t, "UnmarshalText"); textMethod != nil && !hasInfo(t, types.IsString) {
		return false
	}
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		return fieldTagged(t, func(tag reflect.StructTag) bool { return tag.Get("json") != "-" && jsonName(string(tag)) != "" }) != nil
	case *types.Basic: // The method of an integer type with constants usually takes their names.
		constants, _ := p.constants(t)
		return underlying.Info()&types.IsInteger == 0 || constants == nil
	case interface{ Elem() types.Type }: // Bytes are usually raw JSON, or text in some encoding.
		return !types.Identical(underlying.Elem(), types.Typ[types.Byte])
	}
	return false
}

// describeShape returns a node for the underlying type of t, which decodes itself, or nil if that has no JSON form.
func (p *Package) describeShape(t *types.Named, description string, at site) *schema.Node {
	defined, unchecked, shapes := p.definitions.Keys(), p.unchecked, p.shapes
	n := p.bound(t, at.pos)
	n.Description, n.Go.IsShape, n.Go.HasUnmarshalFrom = description, true, p.hasUnmarshalFrom(t)
	use, err := p.fillNamed(n, t, at)
	if err == nil {
		if resolved(use) == n {
			p.shapes = append(p.shapes, n)
		}
		return use
	}
	for _, key := range p.definitions.Keys() {
		if !slices.Contains(defined, key) {
			p.definitions.Delete(key) // It may be half built.
		}
	}
	p.unchecked, p.shapes = unchecked, shapes
	p.warnf(at.pos, "the model is not shown the shape of %s, which decodes itself: %v", p.spell(t), appendDistinct(nil, err)[0])
	return nil
}

// resultSchema builds the schema that checks what an unmarshaler has stored. It has
// no types or required keys, as the Go type settles those.
type resultSchema struct {
	pkg           *Package
	definitions   map[*schema.Node]*schema.Node
	hasAssertions bool
}

// bindResultSchemas runs after all tags have been applied to the shapes.
func (p *Package) bindResultSchemas() {
	for _, shape := range p.shapes {
		builder := &resultSchema{pkg: p, definitions: map[*schema.Node]*schema.Node{}}
		if result := builder.convert(shape); builder.hasAssertions {
			shape.Go.ResultSchema = string(schema.NewDocument(result).JSON)
		}
	}
	p.shapes = nil
}

func (r *resultSchema) convert(n *schema.Node) *schema.Node {
	if n == nil || n.Never {
		return nil
	}
	if n = pointee(n); n.Ref != nil {
		if r.definitions[n.Ref] == nil {
			definition := &schema.Node{}
			r.definitions[n.Ref] = definition
			*definition = *r.convert(n.Ref)
		}
		return &schema.Node{Ref: r.definitions[n.Ref]}
	}
	result := copyAssertions(n)
	hasAssertions := !reflect.DeepEqual(result, &schema.Node{})
	isContainer := slices.Contains([]schema.Form{schema.Struct, schema.Slice, schema.Array, schema.Map}, n.Go.Form)
	if n.Go.Quoted || !isContainer && zeroValues[n.Go.Form] == nil { // The Go value is not the JSON value.
		if hasAssertions || n.Go.Quoted {
			r.pkg.warnAt(n, "the constraints on this %s are not enforced, as an enclosing type decodes itself; check them in a Validate method", typeName(n))
		}
		return &schema.Node{}
	}
	if n.Go.Form == schema.Struct && hasAssertions {
		r.pkg.warnAt(n, "the rules about which keys are present are not enforced inside a type that decodes itself; check them in a Validate method")
		result, hasAssertions = &schema.Node{}, false
	}
	r.hasAssertions = r.hasAssertions || hasAssertions
	result.Items = r.convert(n.Items)
	if n.Go.Form == schema.Map {
		result.AdditionalProperties = r.convert(n.AdditionalProperties)
		if n.PropertyNames.Go.Form == schema.String {
			result.PropertyNames = r.convert(n.PropertyNames)
		}
	}
	for _, property := range n.Properties {
		value := r.convert(property.Schema)
		if form := resolved(property.Schema).Go.Form; zeroValues[form] != nil && !slices.Contains(n.Required, property.Name) && !acceptsZero(form, value) {
			value = &schema.Node{If: &schema.Node{Const: zeroValues[form]}, Else: value} // Zero stands for an absent key.
		}
		result.Properties = append(result.Properties, schema.Property{Name: property.Name, Schema: value})
	}
	return result
}

// copyAssertions returns the keywords of n that its Go type does not guarantee.
func copyAssertions(n *schema.Node) *schema.Node {
	result := &schema.Node{
		Enum: n.Enum, Const: n.Const, Not: n.Not, AllOf: n.AllOf, OneOf: n.OneOf, MultipleOf: n.MultipleOf,
		Minimum: n.Minimum, Maximum: n.Maximum, ExclusiveMinimum: n.ExclusiveMinimum, ExclusiveMaximum: n.ExclusiveMaximum,
		MinLength: n.MinLength, MaxLength: n.MaxLength, Pattern: n.Pattern, MinProperties: n.MinProperties, MaxProperties: n.MaxProperties,
		MinItems: n.MinItems, MaxItems: n.MaxItems, UniqueItems: n.UniqueItems, AnyOf: n.AnyOf,
	}
	copyFields(result, n, "If", "Then", "Else", "Contains", "MinContains", "MaxContains", "DependentRequired", "DependentSchemas", "UnevaluatedItems", "UnevaluatedProperties")
	if n.Go.Form == schema.String {
		result.Format = n.Format
	}
	limits := &schema.Node{Go: &schema.Binding{}}
	if basic, ok := n.Go.Type.Underlying().(*types.Basic); ok {
		fillScalar(limits, basic)
	}
	if result.Minimum == limits.Minimum && result.Maximum == limits.Maximum {
		result.Minimum, result.Maximum = "", ""
	}
	return result
}
