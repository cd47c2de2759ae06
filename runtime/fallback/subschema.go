package fallback

import (
	"cmp"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// subschema is a compiled schema in its dynamic scope.
type subschema struct {
	compiled *jsonschema.Schema
	// dynamicTarget is the outermost enclosing schema with a dynamic or recursive
	// anchor. Only metaschemas have one, and it is the target of all their dynamic references.
	dynamicTarget *jsonschema.Schema
}

// copySubschema returns an equivalent of s that never descends into a child value
// itself, but calls v through an extension. This is exact, because the annotations
// that unevaluatedProperties and unevaluatedItems read do not leave a child.
func (v *validator) copySubschema(s subschema) *jsonschema.Schema {
	if s.compiled == nil {
		return nil
	}
	if c, ok := v.copies[s]; ok {
		return c
	}
	c := new(*s.compiled)
	v.copies[s] = c
	target := s.dynamicTarget
	if target == nil && (c.DynamicAnchor != "" || c.RecursiveAnchor) {
		target = s.compiled
	}

	copyInPlace := func(compiled *jsonschema.Schema) *jsonschema.Schema {
		return v.copySubschema(subschema{compiled, target})
	}
	for _, field := range []**jsonschema.Schema{&c.Ref, &c.Not, &c.If, &c.Then, &c.Else, &c.PropertyNames} {
		*field = copyInPlace(*field)
	}
	c.AllOf, c.AnyOf, c.OneOf = mapSlice(c.AllOf, copyInPlace), mapSlice(c.AnyOf, copyInPlace), mapSlice(c.OneOf, copyInPlace)
	c.DependentSchemas = mapValues(c.DependentSchemas, copyInPlace)
	c.Dependencies = mapValues(c.Dependencies, func(dependency any) any { return mapSchemas(dependency, copyInPlace) })
	// The library's own dynamic scope restarts at each child.
	if reference := cmp.Or(c.DynamicRef, c.RecursiveRef); reference != nil {
		c.DynamicRef, c.RecursiveRef = nil, nil
		c.AllOf = append(c.AllOf, copyInPlace(cmp.Or(target, reference)))
	}

	delegate := func(compiled *jsonschema.Schema) *jsonschema.Schema {
		if compiled == nil || compiled.Always != nil {
			return compiled
		}
		return newChildSchema(v, subschema{compiled, target})
	}
	for _, field := range []**jsonschema.Schema{&c.Items2020, &c.Contains, &c.UnevaluatedItems, &c.UnevaluatedProperties} {
		*field = delegate(*field)
	}
	for _, field := range []*any{&c.Items, &c.AdditionalItems, &c.AdditionalProperties} {
		*field = mapSchemas(*field, delegate)
	}
	c.PrefixItems = mapSlice(c.PrefixItems, delegate)
	c.Properties, c.PatternProperties = mapValues(c.Properties, delegate), mapValues(c.PatternProperties, delegate)

	c.Extensions = map[string]jsonschema.ExtSchema{}
	if c.UniqueItems {
		c.UniqueItems, c.Extensions["uniqueItems"] = false, uniqueItemsExtension{v}
	}
	if p := v.document.backtrackingPatterns[c.Format]; p != nil {
		c.Extensions["pattern"] = patternExtension{v, p}
	}
	return c
}

// mapSchemas transforms a field that can hold a schema, a slice of schemas or something else.
func mapSchemas(field any, transform func(*jsonschema.Schema) *jsonschema.Schema) any {
	switch field := field.(type) {
	case *jsonschema.Schema:
		return transform(field)
	case []*jsonschema.Schema:
		return mapSlice(field, transform)
	}
	return field
}

func mapSlice[V any](values []V, transform func(V) V) []V {
	transformed := make([]V, len(values))
	for i, value := range values {
		transformed[i] = transform(value)
	}
	return transformed
}

func mapValues[K comparable, V any](values map[K]V, transform func(V) V) map[K]V {
	if len(values) == 0 {
		return nil
	}
	transformed := make(map[K]V, len(values))
	for key, value := range values {
		transformed[key] = transform(value)
	}
	return transformed
}
