package schemafile

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
)

// taggedUnion is a oneOf or anyOf with OpenAPI's discriminator.
type taggedUnion struct {
	tag      *value // the property's name
	mapping  []*value
	resource *resource
	variants []*schema.Node
}

// discriminator only notes the union, as its variants may be half converted.
func (r reader) discriminator(n *schema.Node) {
	v := r.keyword("discriminator")
	if tag := findDiscriminator(r.source); tag != nil {
		r.unions = append(r.unions, taggedUnion{tag, v.get("mapping").parts(object), r.source.resource, slices.Concat(n.OneOf, n.AnyOf)})
	}
}

// pinVariants says in plain keywords which tags select each variant, unless its schema does.
func (c *converter) pinVariants(u taggedUnion) error {
	allowed := pins{tag: u.tag.text, known: map[pinQuery][]string{}}
	claims := map[string]int{}
	for _, variant := range u.variants {
		for _, tag := range allowed.ofTag(variant) {
			claims[tag]++
		}
	}
	for _, variant := range u.variants {
		// An enum that variants inherit from a common base pins none of them.
		own := allowed.ofTag(variant)
		shared := slices.ContainsFunc(own, func(tag string) bool { return claims[tag] > 1 })
		if variant.Ref == nil || variant.Property(u.tag.text) != nil || own != nil && !shared {
			continue
		}
		tags, err := c.tagsOf(variant.Ref, u)
		if err != nil {
			return err
		}
		if shared && !slices.Contains(own, string(tags[0])) {
			continue // The enum does not use these names, so pinning would allow nothing.
		}
		pin := &schema.Node{Pos: u.tag.pos, Types: []string{"string"}, Enum: tags}
		variant.Properties = append(variant.Properties, schema.Property{Name: u.tag.text, Schema: pin})
		variant.Required = distinct(append(variant.Required, u.tag.text))
	}
	return nil
}

// tagsOf returns the keys that the mapping has for target, or else its name.
func (c *converter) tagsOf(target *schema.Node, u taggedUnion) ([]json.RawMessage, error) {
	var tags []json.RawMessage
	for _, entry := range u.mapping {
		to := entry.content() // A schema's name, or a reference.
		matches := to == target.Name
		if isReference(to) {
			v, err := c.files.resolve(entry, u.resource)
			if err != nil {
				return nil, err
			}
			matches = v == c.sources[target]
		}
		if matches {
			tags = append(tags, schema.Marshal(entry.key))
		}
	}
	if tags == nil {
		tags = append(tags, schema.Marshal(target.Name))
	}
	return tags, nil
}

// isReference tells a reference in a mapping from the name of a schema.
func isReference(target string) bool {
	return strings.ContainsAny(target, "#/") || isYAML(target) || path.Ext(target) == ".json"
}

// pins finds the values, as JSON, to which const and enum limit a tag. Nil means no limit.
type pins struct {
	tag   string
	known map[pinQuery][]string
}

type pinQuery struct {
	node  *schema.Node
	isTag bool // the node describes the tag itself, not the object that has it
}

func (p pins) ofTag(object *schema.Node) []string { return p.find(pinQuery{node: object}) }

func (p pins) find(q pinQuery) []string {
	n := q.node
	if values, ok := p.known[q]; ok || n == nil {
		return values
	}
	limits := [][]string{p.own(q), p.find(pinQuery{n.Ref, q.isTag}), p.ofAny(n.AnyOf, q.isTag), p.ofAny(n.OneOf, q.isTag)}
	for _, part := range n.AllOf {
		limits = append(limits, p.find(pinQuery{part, q.isTag}))
	}
	var tightest []string
	for _, limit := range limits {
		if limit != nil && (tightest == nil || len(limit) < len(tightest)) {
			tightest = limit
		}
	}
	p.known[q] = tightest
	return tightest
}

func (p pins) own(q pinQuery) []string {
	if !q.isTag {
		return p.find(pinQuery{q.node.Property(p.tag), true})
	}
	if q.node.Const != nil {
		return []string{string(q.node.Const)}
	}
	var values []string
	for _, v := range q.node.Enum {
		values = append(values, string(v))
	}
	return values
}

func (p pins) ofAny(alternatives []*schema.Node, isTag bool) []string {
	var values []string
	for _, alternative := range alternatives {
		limit := p.find(pinQuery{alternative, isTag})
		if limit == nil && !slices.Equal(alternative.Types, []string{"null"}) {
			return nil
		}
		values = append(values, limit...)
	}
	return distinct(values)
}
