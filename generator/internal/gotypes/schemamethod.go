package gotypes

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/structgen/structgen/generator/internal/methodrun/driver"
	"github.com/structgen/structgen/generator/internal/schema"
)

// findSchemaMethod returns the first of the named methods that invopop would call on t.
func (p *Package) findSchemaMethod(t types.Type, at site, names ...string) *types.Func {
	for _, name := range names {
		method, _ := p.method(t, name)
		switch {
		case at.ignoreSchemaMethod || method == nil || name == driver.Schema && !mayReturnSchema(method):
		case !hasSchemaSignature(method):
			p.warnf(method.Pos(), "the method %s of %s is not called, as its signature is not the one that invopop calls; correct it", name, p.spell(t))
		case types.NewMethodSet(t).Lookup(nil, name) == nil:
			p.warnf(method.Pos(), "the method %s of %s is not called, as invopop ignores a pointer receiver; give it a value receiver", name, p.spell(t))
		default:
			return method
		}
	}
	return nil
}

// mayReturnSchema allows for an invalid result, as the imports that only signatures use are not loaded.
func mayReturnSchema(method *types.Func) bool {
	results := method.Signature().Results()
	if results.Len() != 1 {
		return false
	}
	result := deref(results.At(0).Type())
	return structOf(result) != nil || result.Underlying() == types.Typ[types.Invalid]
}

// hasSchemaSignature compares the counts of parameters and results. The driver checks their types.
func hasSchemaSignature(method *types.Func) bool {
	paramCount, resultCount := method.Signature().Params().Len(), method.Signature().Results().Len()
	switch method.Name() {
	case driver.Schema, driver.Alias:
		return paramCount == 0 && resultCount == 1
	case driver.Extend:
		return paramCount == 1 && resultCount == 0
	}
	return paramCount == 1 && resultCount == 1
}

// findTypeMethod returns the method that decides the schema of t, in invopop's order of precedence.
func (p *Package) findTypeMethod(t types.Type, at site) *types.Func {
	names := []string{driver.Alias, driver.Schema, driver.Extend}
	if unmarshaler, _ := p.jsonUnmarshaler(t); unmarshaler != nil && structOf(t) != nil {
		names = append(names, driver.Property) // Its fields are not described one by one.
	}
	return p.findSchemaMethod(t, at, names...)
}

// applyTypeMethod changes n, which describes the declaration of its type, as that type's method says.
func (p *Package) applyTypeMethod(n *schema.Node, at site) error {
	t := n.Go.Type
	method := p.findTypeMethod(t, at)
	if method == nil {
		return nil
	}
	var request driver.Request
	switch name := method.Name(); {
	case name == driver.Alias || name == driver.Schema:
		if lost, _ := p.findFieldBeside(t, method); lost != nil && n.Go.Form == schema.Struct {
			return p.errorf(at.pos, "%s gets %s from an embedded type, whose schema lacks the field %s; give %[1]s a method of its own, or the embedded type a field name", p.spell(t), name, lost.Name())
		}
	case n.Go.Form == schema.JSON:
		request.ReflectsType = true
	default:
		request.Argument = string(schema.NewDocument(p.describeForExtend(n, true)).JSON)
	}
	call, err := p.callMethod(t, method, request)
	if call == nil {
		return err
	}
	if name := method.Name(); name == driver.Alias || name == driver.Schema { // The method lists the values, not the constants.
		n.Enum, n.Go.SoleConstant = nil, nil
	}
	return p.wrapMethodError(call, p.bindSchema(n, call.before, call.after))
}

// callFieldMethod calls JSONSchemaProperty or GetFieldDocString of the struct that declares f.
func (p *Package) callFieldMethod(parent types.Type, f field, at site, name, argument string) (*methodCall, error) {
	holder, depth := parent, len(f.path)-1
	if depth > 0 {
		holder = deref(f.path[depth-1].Type())
	}
	method := p.findSchemaMethod(holder, at, name)
	if method == nil {
		return nil, nil
	}
	return p.callMethod(parent, method, driver.Request{Index: f.index[:depth], Argument: argument})
}

// applyFieldMethods changes n, the node of f, as its struct's methods say. It returns the description that they give.
func (p *Package) applyFieldMethods(n *schema.Node, parent types.Type, f field, at site) (description string, err error) {
	call, err := p.callFieldMethod(parent, f, at, driver.Property, f.key)
	if call != nil && call.after != nil {
		if err = p.bindSchema(n, nil, call.after); err != nil {
			err = p.wrapMethodError(call, wrapPropertyError(f.key, err))
		}
	}
	if err != nil {
		return "", err
	}
	if call, err = p.callFieldMethod(parent, f, at, driver.FieldDoc, f.variable().Name()); call == nil {
		return "", err
	}
	return call.result.Value, nil
}

// hasSchemaMethods reports whether ignore-schema-method can change the definition of t.
func (p *Package) hasSchemaMethods(t types.Type) bool {
	return slices.ContainsFunc([]string{driver.Alias, driver.Schema, driver.Extend, driver.Property, driver.FieldDoc}, func(name string) bool {
		method, _ := p.method(t, name)
		return method != nil
	})
}

// placeholderTitle marks the target of a $ref in JSONSchemaExtend's argument.
const placeholderTitle = "structgen:placeholder"

// describeForExtend returns n in the form that invopop passes to JSONSchemaExtend:
// a pointer is its element, constants are no enum, and other definitions are references.
func (p *Package) describeForExtend(outer *schema.Node, isReceiver bool) *schema.Node {
	if outer == nil || outer.Never {
		return outer
	}
	n := pointee(outer)
	var result *schema.Node
	if t := resolved(n).Go.Type; !isReceiver && (n.Ref != nil || p.findTypeMethod(t, site{}) != nil) {
		result = &schema.Node{Ref: &schema.Node{Name: cmp.Or(resolved(n).Name, p.spell(t)), Title: placeholderTitle}}
	} else {
		result = copyAssertions(n)
		if constants := (&schema.Node{Go: &schema.Binding{Type: t, Form: n.Go.Form}}); p.fillEnum(constants) == nil && isEqual(constants, n, "Enum") {
			result.Enum = nil
		}
		if len(n.Types) == 1 {
			result.Types = n.Types
		}
		result.Format, result.Required, result.Examples = n.Format, n.Required, n.Examples
		result.Items, result.AdditionalProperties = p.describeForExtend(n.Items, false), p.describeForExtend(n.AdditionalProperties, false)
		result.Properties = slices.Clone(n.Properties)
		for i, property := range n.Properties {
			result.Properties[i].Schema = p.describeForExtend(property.Schema, false)
		}
	}
	result.Title, result.Description, result.Default, result.Deprecated = outer.Title, outer.Description, outer.Default, outer.Deprecated
	return result
}
