package gotypes

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/structgen/structgen/generator/internal/schema"
)

// bindParts binds the subschemas of after to the elements or fields of n, and removes those from rest.
func (p *Package) bindParts(n, before, after, rest *schema.Node) error {
	base := cmp.Or(before, &schema.Node{})
	bindElement := func(element, before, after *schema.Node) error {
		if after == nil {
			return nil
		}
		return p.bindSchema(element, before, after)
	}
	switch n.Go.Form {
	case schema.Slice, schema.Array:
		if after.PrefixItems != nil {
			rest.Items = after.Items
			return nil
		}
		rest.Items = nil
		return bindElement(n.Items, base.Items, after.Items)
	case schema.Map:
		if others := after.AdditionalProperties; after.Properties != nil || after.PatternProperties != nil || others != nil && others.Never {
			rest.AdditionalProperties = others
			return nil
		}
		rest.AdditionalProperties = nil
		return bindElement(n.AdditionalProperties, base.AdditionalProperties, after.AdditionalProperties)
	case schema.Struct:
		others := rest.AdditionalProperties
		rest.Properties, rest.Required, rest.AdditionalProperties = nil, nil, nil
		switch {
		case after.PatternProperties != nil:
			return errors.New("patternProperties needs a map, not a struct")
		case others == nil:
		case n.Go.Fallback != nil:
			if err := p.bindSchema(n.AdditionalProperties, base.AdditionalProperties, others); err != nil {
				return err
			}
		case others.Never:
			n.AdditionalProperties = others
		case others.Ref == nil && isEqual(others, &schema.Node{}, constraintFields...):
			n.AdditionalProperties = nil
		default:
			return fmt.Errorf("%s has no field for the values of additionalProperties", p.spell(n.Go.Type))
		}
		return p.bindProperties(n, before, after)
	}
	return nil
}

// bindProperties gives the struct n the properties of after, in that order, and its required keys.
func (p *Package) bindProperties(n, before, after *schema.Node) error {
	base, keys := cmp.Or(before, &schema.Node{}), listKeys(after)
	// A method that lists no properties of its own hides none.
	if after.Properties == nil && base.Properties == nil {
		keys = slices.Concat(listKeys(&schema.Node{Properties: n.Properties}), keys)
	}
	properties := []schema.Property{}
	for _, key := range keys {
		hasKey := func(property schema.Property) bool { return property.Name == key }
		index := slices.IndexFunc(n.Properties, hasKey)
		switch {
		case slices.ContainsFunc(properties, hasKey):
			continue
		case index < 0:
			return fmt.Errorf("%s has no field for the property %q", p.spell(n.Go.Type), key)
		case base.Property(key) != nil && after.Property(key) == nil && slices.Contains(base.Required, key) && !slices.Contains(listKeys(&schema.Node{AllOf: listBranches(after)}), key):
			continue // The method deleted the property, and left its key in required.
		}
		property := n.Properties[index]
		if changed := after.Property(key); changed != nil {
			if unwrapNullable(changed) != nil && pointee(property.Schema) == property.Schema {
				property.Schema = nullable(property.Schema)
			}
			if err := p.bindSchema(property.Schema, base.Property(key), changed); err != nil {
				return wrapPropertyError(key, err)
			}
		}
		properties = append(properties, property)
	}
	var kept []string // the required keys that the method did not see
	switch {
	case before == nil:
		kept = p.listTaggedRequired(n)
	case before.Ref != nil:
		kept = n.Required
	default:
		kept = slices.DeleteFunc(slices.Clone(n.Required), func(key string) bool { return slices.Contains(before.Required, key) })
	}
	required := after.Required
	if before != nil && isEqual(before, after, "Required") {
		required = n.Required // A default from another method may have made a key optional.
	}
	n.Properties, n.Required = properties, nil
	for _, key := range slices.Concat(kept, required) {
		if n.Property(key) != nil && !slices.Contains(n.Required, key) {
			n.Required = append(n.Required, key)
		}
	}
	return p.checkPromotedValidate(n, p.listFilledFields(n))
}

// listTaggedRequired returns the keys of the struct n that a tag makes required.
func (p *Package) listTaggedRequired(n *schema.Node) (keys []string) {
	fields, _ := p.fields(n.Go.Type) // fillStruct has reported the errors.
	for _, f := range fields {
		if tags, _ := parseTags(f.tag); tags.isSet("required") || hasRequiredRule(tags.structTag) {
			keys = append(keys, f.key)
		}
	}
	return keys
}

// listKeys returns the keys that n and its branches describe or require, with repeats.
func listKeys(n *schema.Node) (keys []string) {
	for _, property := range n.Properties {
		keys = append(keys, property.Name)
	}
	keys = append(keys, n.Required...)
	for _, branch := range listBranches(n) {
		keys = append(keys, listKeys(branch)...)
	}
	return keys
}

func wrapPropertyError(key string, err error) error {
	return fmt.Errorf("property %q: %s", key, stripPosition(err))
}
