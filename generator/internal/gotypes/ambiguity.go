package gotypes

import (
	"cmp"
	"encoding/json"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"github.com/structgen/structgen/generator/internal/schema"
)

// checkVariants refuses a union in which a reply cannot say which of two
// variants it means, since the first would silently stand in for the second.
func (p *Package) checkVariants(union *schema.Node) error {
	inferDiscriminators(union)
	var earlier []*schema.Node
	for _, variant := range union.AnyOf {
		variant = resolved(variant)
		own := outline(variant)
		if len(own.Required) > 0 { // A reply need have no others.
			own.Properties = slices.DeleteFunc(own.Properties, func(p schema.Property) bool { return !slices.Contains(own.Required, p.Name) })
		}
		if twin := slices.IndexFunc(earlier, func(other *schema.Node) bool { return reflect.DeepEqual(own, other) }); twin >= 0 {
			return schema.Errorf(variant.Pos, `a reply cannot tell %s from %s, which both implement %s; make them structs with a field such as Kind string, tagged jsonschema:"const=..." with a value for each`,
				p.spell(variant.Go.Type), p.spell(resolved(union.AnyOf[twin]).Go.Type), p.spell(union.Go.Type))
		}
		earlier = append(earlier, own)
	}
	return nil
}

// outline copies n without what makes no difference to a reply. A definition is known by its position and name.
func outline(n *schema.Node) *schema.Node {
	if n == nil {
		return nil
	}
	if n.Ref != nil {
		return &schema.Node{Pos: n.Ref.Pos, Name: n.Ref.Name}
	}
	o := *n
	o.Pos, o.Name, o.Title, o.Description, o.Examples, o.Deprecated, o.Lineage, o.Go = token.Position{}, "", "", "", nil, false, nil, nil
	o.Annotations = nil
	o.Items, o.PropertyNames, o.AdditionalProperties = outline(n.Items), outline(n.PropertyNames), outline(n.AdditionalProperties)
	o.Required, o.Properties, o.AnyOf, o.OneOf = slices.Sorted(slices.Values(n.Required)), nil, outlines(n.AnyOf), outlines(n.OneOf)
	for _, p := range n.Properties {
		o.Properties = append(o.Properties, schema.Property{Name: p.Name, Schema: outline(p.Schema)})
	}
	slices.SortFunc(o.Properties, func(a, b schema.Property) int { return cmp.Compare(a.Name, b.Name) })
	return &o
}

func outlines(nodes []*schema.Node) (copies []*schema.Node) {
	for _, n := range nodes {
		copies = append(copies, outline(n))
	}
	return copies
}

// inferDiscriminators closes the type of a property that has one constant, if
// another variant has the same key with a different type or a const of its own.
func inferDiscriminators(union *schema.Node) {
	for _, variant := range union.AnyOf {
		for _, property := range resolved(variant).Properties {
			n := property.Schema
			if n.Go == nil || n.Go.SoleConstant == nil || n.Go.Quoted || n.Enum != nil || n.Const != nil {
				continue
			}
			if slices.ContainsFunc(union.AnyOf, func(other *schema.Node) bool {
				sibling := resolved(other).Property(property.Name)
				return sibling != nil && sibling.Go != nil && !types.Identical(sibling.Go.Type, n.Go.Type) &&
					(sibling.Const != nil || sibling.Enum != nil || sibling.Go.SoleConstant != nil)
			}) {
				n.Enum = []json.RawMessage{n.Go.SoleConstant}
			}
		}
	}
}
