package schemafile

import (
	"maps"
	"slices"

	"github.com/structgen/structgen/generator/internal/schema"
)

// A hierarchy is a schema with a discriminator and the subtypes that include it through allOf.
// To a subtype, the parent is only its own keywords: the base. To all else it is the union of the subtypes.
type hierarchy struct {
	parent *value
	// variants has the subtypes if the parent has no oneOf or anyOf that lists them.
	variants []*value
	// subtypes has each schema that was examined, and whether it leads to the parent by $ref and allOf.
	subtypes map[*value]bool
	// hasOtherVariant says that some variant does not include the base.
	hasOtherVariant bool
}

// findDiscriminator returns the name of the discriminator property of v, or nil.
func findDiscriminator(v *value) *value {
	discriminator := v.resource.file.draft.keyword(v, "discriminator")
	if discriminator.is(text) { // Swagger 2.0
		return discriminator
	}
	if name := discriminator.get("propertyName"); name.is(text) {
		return name
	}
	return nil
}

func listBranches(v *value) []*value {
	return slices.Concat(v.get("oneOf").parts(list), v.get("anyOf").parts(list))
}

func listDefinitions(f *file) []*value {
	return slices.Concat(components(f.root).parts(object), f.root.get("$defs").parts(object), f.root.get("definitions").parts(object))
}

// findHierarchy returns the hierarchy whose parent is v, or nil.
func (c *converter) findHierarchy(v *value) *hierarchy {
	if h, isKnown := c.hierarchies[v]; isKnown || findDiscriminator(v) == nil {
		return h
	}
	h := &hierarchy{parent: v, subtypes: map[*value]bool{}}
	variants := listBranches(v)
	if len(variants) == 0 {
		h.variants = c.findVariants(h)
		variants = h.variants
	}
	for _, variant := range variants {
		h.hasOtherVariant = !c.isSubtype(variant, h) || h.hasOtherVariant
	}
	if h.variants == nil && !slices.Contains(slices.Collect(maps.Values(h.subtypes)), true) {
		h = nil
	}
	c.hierarchies[v] = h
	return h
}

// findVariants returns the definitions that extend the parent, then the other schemas in its mapping.
func (c *converter) findVariants(h *hierarchy) (variants []*value) {
	definitions := listDefinitions(h.parent.resource.file)
	for _, f := range c.sourceFiles {
		if f != h.parent.resource.file {
			definitions = append(definitions, listDefinitions(f)...)
		}
	}
	for _, definition := range definitions {
		if definition != h.parent && definition.get("allOf") != nil && c.isSubtype(definition, h) {
			variants = append(variants, definition)
		}
	}
	// A subtype with another discriminator selects among its own subtypes.
	for _, variant := range slices.Clone(variants) {
		if name := findDiscriminator(variant); name != nil && name.text != findDiscriminator(h.parent).text {
			inner := &hierarchy{parent: variant, subtypes: map[*value]bool{}}
			variants = slices.DeleteFunc(variants, func(other *value) bool { return other != variant && c.isSubtype(other, inner) })
		}
	}
	for _, entry := range h.parent.get("discriminator").get("mapping").parts(object) {
		if target := c.resolveMapping(entry, h.parent.resource, definitions); target != nil && !slices.Contains(variants, target) {
			variants = append(variants, target)
		}
	}
	return variants
}

func (c *converter) resolveMapping(entry *value, r *resource, definitions []*value) *value {
	if isReference(entry.content()) {
		target, err := c.files.resolve(entry, r)
		c.fail(err)
		return target
	}
	if i := slices.IndexFunc(definitions, func(v *value) bool { return v.key == entry.content() }); i >= 0 {
		return definitions[i]
	}
	c.fail(schema.Errorf(entry.pos, "the mapping of %q names no schema; write the name of a definition, or a reference", entry.key))
	return nil
}

func (c *converter) isSubtype(v *value, h *hierarchy) bool {
	if v == h.parent {
		return true
	}
	if result, isKnown := h.subtypes[v]; isKnown {
		return result
	}
	h.subtypes[v] = false // checkCycles reports a cycle.
	included := slices.Clone(v.get("allOf").parts(list))
	if len(listBranches(h.parent)) > 0 { // A listed variant can be a union of subtypes.
		included = append(included, listBranches(v)...)
	}
	if ref := v.get("$ref"); ref.is(text) {
		// An invalid reference is reported only if a root reaches it.
		if target, err := c.files.resolve(ref, v.resource); err == nil {
			included = append(included, target)
		}
	}
	for _, part := range included {
		if c.isSubtype(part, h) {
			h.subtypes[v] = true
		}
	}
	return h.subtypes[v]
}

// convertReference converts the target of a reference in r.source.
func (r reader) convertReference(target *value) *schema.Node {
	h := r.findHierarchy(target)
	// A subtype in a file that findVariants does not search is no variant, but still includes only the base.
	isBase := h != nil && (h.subtypes[r.source] || h.variants != nil && isInDefinitionAllOf(r.source))
	return r.convertNamed(occurrence{target, r.scope, isBase})
}

// isInDefinitionAllOf reports whether v is an item of the allOf of a definition or of a file's root.
func isInDefinitionAllOf(v *value) bool {
	if !v.parent.is(list) || v.parent.key != "allOf" {
		return false
	}
	owner := v.parent.parent
	return owner.parent == nil || holdsNames(owner.parent) && !isNested(owner)
}

// readUnion fills n with the union of the variants of h.
func (r reader) readUnion(n *schema.Node, h *hierarchy) {
	n.AnyOf, n.OneOf = r.alternatives("anyOf"), r.alternatives("oneOf")
	for _, variant := range h.variants {
		// The subtypes of a variant with the same discriminator are variants themselves.
		name := findDiscriminator(variant)
		isBase := name != nil && name.text == findDiscriminator(h.parent).text && len(listBranches(variant)) == 0 && r.findHierarchy(variant) != nil
		n.AnyOf = append(n.AnyOf, &schema.Node{Pos: variant.pos, Ref: r.convertNamed(occurrence{variant, r.scope, isBase})})
	}
	if h.hasOtherVariant {
		n.Ref = r.convertNamed(occurrence{r.source, r.scope, true})
	}
	r.discriminator(n)
}
