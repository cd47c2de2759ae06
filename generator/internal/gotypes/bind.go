package gotypes

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/types"
	"slices"

	"github.com/structgen/structgen/generator/internal/schema"
)

var errMovedReference = errors.New("the $ref of a field is moved into another subschema")

// variantKey identifies a definition that an enclosing type's method has changed.
type variantKey struct {
	after  *schema.Node
	goType string
}

// bindSchema gives outer, a node with a Go type, the keywords that a schema method
// changed from before to after. before is nil if the method gave a whole schema.
func (p *Package) bindSchema(outer, before, after *schema.Node) error {
	base := cmp.Or(before, &schema.Node{})
	copyChanges(outer, base, after, annotationFields...)
	for _, annotation := range after.Annotations {
		outer.Annotations = slices.DeleteFunc(outer.Annotations, func(old schema.Annotation) bool { return old.Name == annotation.Name })
		outer.Annotations = append(outer.Annotations, annotation)
	}
	n := pointee(outer)
	if value := unwrapNullable(after); value != nil && n != outer {
		return p.bindSchema(outer, before, copyFields(new(*value), copyAnnotations(value, after), annotationFields...))
	}
	if after.Ref != nil && after.Ref.Title != placeholderTitle {
		if isEqual(after, &schema.Node{}, constraintFields...) {
			return p.bindReference(outer, after)
		}
		after.Ref, after.AllOf = nil, append(after.AllOf, &schema.Node{Pos: after.Pos, Ref: after.Ref})
	}
	switch {
	case after.Ref != nil && (base.Ref == nil || base.Ref.Name != after.Ref.Name):
		return errMovedReference
	case isEqual(base, after, constraintFields...) && (before != nil || n.Ref != nil || n.Go.Form != schema.Struct):
		return nil
	case after.Never:
		return errors.New("the schema false accepts no value")
	case n.Ref != nil:
		return p.bindDefinition(n, before, after)
	case n.Go.Quoted:
		if isEqual(base, after, slices.Concat(assertionFields, valueFields)...) && slices.Equal(after.Types, n.Types) {
			return nil
		}
		return errors.New(`constraints cannot be enforced on a field with the json option "string"`)
	case n.Go.IsShape && (before == nil || !isEqual(base, after, "Types")):
		if err := p.discardShape(n); err != nil {
			return err
		}
		return p.bindConstraints(n, nil, after)
	}
	return p.bindConstraints(n, before, after)
}

// copyAnnotations returns the annotations of inner, overridden by those of outer.
func copyAnnotations(inner, outer *schema.Node) *schema.Node {
	result := copyFields(&schema.Node{}, inner, annotationFields...)
	copyChanges(result, &schema.Node{}, outer, annotationFields...)
	return result
}

// bindReference binds the target of after, which has only annotations beside its $ref.
func (p *Package) bindReference(outer, after *schema.Node) error {
	err := p.bindSchema(outer, nil, after.Ref)
	copyChanges(outer, &schema.Node{}, after, annotationFields...)
	return err
}

// unwrapNullable returns X if n is only a choice between X and null.
func unwrapNullable(n *schema.Node) *schema.Node {
	branches, rest := slices.Concat(n.AnyOf, n.OneOf), *n
	rest.AnyOf, rest.OneOf = nil, nil
	index := slices.IndexFunc(branches, func(branch *schema.Node) bool { return slices.Equal(branch.Types, []string{"null"}) })
	if len(branches) != 2 || index < 0 || n.Ref != nil || !isEqual(&rest, &schema.Node{}, constraintFields...) {
		return nil
	}
	return branches[1-index]
}

// discardShape makes the schema of n, which decodes itself, describe the unmarshaler's input.
func (p *Package) discardShape(n *schema.Node) error {
	p.shapes = slices.DeleteFunc(slices.Clone(p.shapes), func(shape *schema.Node) bool { return shape == n })
	copyFields(n, &schema.Node{}, structureFields...)
	n.Go.IsShape = false
	_, err := p.fillUnmarshaler(n, site{})
	return err
}

// bindDefinition points use at a changed copy of its definition, which other uses share.
func (p *Package) bindDefinition(use, before, after *schema.Node) error {
	original := use.Ref
	if original.Go.Form == schema.Union || original.Go.IsShape && before != nil && after.Ref != nil {
		return fmt.Errorf("constraints cannot be added to this use of %s", p.spell(original.Go.Type))
	}
	key := variantKey{after, original.Go.Type.String()}
	if use.Ref = p.variantDefinitions[key]; use.Ref != nil {
		return nil
	}
	// original may be half built, so the copy starts from the declaration.
	at := site{pos: original.Go.Type.(*types.Named).Obj().Pos()}
	variant := p.bound(original.Go.Type, at.pos)
	variant.Name, variant.Description = original.Name, original.Description
	use.Ref, p.variantDefinitions[key] = variant, variant
	isCustom, err := p.fillUnmarshaler(variant, at)
	if err == nil && !isCustom {
		err = p.fill(variant, at)
	}
	if err == nil {
		err = p.applyTypeMethod(variant, at)
	}
	if after.Ref == nil {
		before = nil // The method replaced the reference.
	}
	if err == nil {
		err = p.bindConstraints(variant, before, after)
	}
	if err != nil {
		delete(p.variantDefinitions, key)
	}
	return err
}

// bindConstraints takes a node that is neither a pointer nor a reference.
func (p *Package) bindConstraints(n, before, after *schema.Node) error {
	base, declared := cmp.Or(before, &schema.Node{}), *n
	if !isEqual(base, after, "Types") && after.Types != nil {
		var err error
		if n.Types, err = p.narrowTypes(n, after.Types); err != nil {
			return err
		}
	}
	added := &schema.Node{}
	copyChanges(added, base, after, assertionFields...)
	if err := p.checkBranches(n, added); err != nil {
		return err
	}
	copyChanges(n, base, after, assertionFields...)
	if err := p.keepTypeLimits(n, &declared); err != nil {
		return err
	}
	if before == nil || before.Ref != nil { // The method did not see the declared keywords, so they still apply.
		if err := restoreAssertions(n, &declared); err != nil {
			return err
		}
	}
	// rest has what no decoder checks. It goes to the fallback validator.
	rest := &schema.Node{Pos: after.Pos}
	copyChanges(rest, base, after, structureFields...)
	if allows(n, "object") || allows(n, "array") {
		copyChanges(rest, base, after, valueFields...)
	} else if !isEqual(base, after, valueFields...) {
		if err := p.bindValues(n, after); err != nil {
			return err
		}
		if base.Ref != nil && (declared.Enum != nil || declared.Const != nil) {
			n.AllOf = append(slices.Clip(n.AllOf), copyFields(&schema.Node{Pos: n.Pos}, &declared, valueFields...))
		}
	}
	if err := p.bindParts(n, before, after, rest); err != nil {
		return err
	}
	if !isEqual(rest, &schema.Node{}, constraintFields...) {
		n.AllOf, added.AllOf = append(slices.Clip(n.AllOf), rest), append(slices.Clip(added.AllOf), rest)
	}
	if bytes.Contains(schema.NewDocument(added).JSON, []byte(placeholderTitle)) {
		return errMovedReference
	}
	return nil
}

// restoreAssertions adds to n those assertions of declared that a method has overwritten.
func restoreAssertions(n, declared *schema.Node) error {
	lost := &schema.Node{Pos: n.Pos}
	copyChanges(lost, n, declared, assertionFields...)
	if !isEqual(n, declared, "If", "Then", "Else") {
		copyFields(lost, declared, "If", "Then", "Else")
	}
	if err := intersect(n, copyFields(&schema.Node{}, lost, boundFields...)); err != nil {
		return err
	}
	if copyFields(lost, &schema.Node{}, boundFields...); !isEqual(lost, &schema.Node{}, assertionFields...) {
		n.AllOf = append(slices.Clip(n.AllOf), lost)
	}
	return nil
}

// narrowTypes returns the JSON types in names, which the Go type of n must all take.
func (p *Package) narrowTypes(n *schema.Node, names []string) ([]string, error) {
	if n.Go.Form == schema.JSON || n.Go.Form == schema.Any || n.Go.Form == schema.Raw {
		return names, nil
	}
	for _, name := range names {
		if !allows(n, name) && (name != "integer" || !allows(n, "number")) {
			return nil, fmt.Errorf("%s cannot be decoded from a JSON %s", p.spell(n.Go.Type), name)
		}
	}
	if slices.Contains(n.Types, "integer") {
		return n.Types, nil
	}
	return names, nil
}

// checkBranches refuses an alternative that the Go type of n cannot hold.
func (p *Package) checkBranches(n, parent *schema.Node) error {
	for _, branch := range listBranches(parent) {
		if _, err := p.narrowTypes(n, branch.Types); err != nil {
			return err
		}
		if err := p.checkBranches(n, branch); err != nil {
			return err
		}
	}
	return nil
}

// keepTypeLimits restores or checks what the Go type implies, which no method can widen.
func (p *Package) keepTypeLimits(n, declared *schema.Node) error {
	for _, bound := range []json.Number{n.Minimum, n.Maximum, n.ExclusiveMinimum, n.ExclusiveMaximum} {
		if bound != "" && rational(string(bound)) == nil {
			return fmt.Errorf("the bound %s is beyond the range of float64", bound)
		}
	}
	switch form := n.Go.Form; {
	case form == schema.Int || form == schema.Uint:
		limits := &schema.Node{Go: &schema.Binding{}}
		fillScalar(limits, n.Go.Type.Underlying().(*types.Basic))
		n.Minimum, n.Maximum = tighter(n.Minimum, limits.Minimum, +1), tighter(n.Maximum, limits.Maximum, -1)
	case form == schema.Array && !isEqual(n, declared, "MinItems", "MaxItems"):
		return fmt.Errorf("minItems or maxItems contradicts the length of %s", p.spell(n.Go.Type))
	case form == schema.Time && n.Format != declared.Format:
		return fmt.Errorf("time.Time is decoded from a date-time only, not the format %q", n.Format)
	case form == schema.Bytes && n.ContentEncoding != declared.ContentEncoding:
		return fmt.Errorf("%s is decoded from base64 only, not %q", p.spell(n.Go.Type), n.ContentEncoding)
	}
	return checkBounds(n)
}

// bindValues gives n the enum and const of after.
func (p *Package) bindValues(n, after *schema.Node) error {
	for _, value := range append(slices.Clip(after.Enum), after.Const) {
		if value == nil || takesAll(n) {
			continue
		}
		if name := jsonTypeOf(string(value)); !allows(n, name) || name == "number" && !fitsNumber(n, string(value)) {
			return fmt.Errorf("the value %s does not fit %s", value, p.spell(n.Go.Type))
		}
	}
	copyFields(n, after, valueFields...)
	n.Go.SoleConstant = nil
	return nil
}
