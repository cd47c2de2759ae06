package model

import (
	"slices"

	"github.com/structgen/structgen/generator/internal/schema"
)

// termIndex finds the terms of an object that concern one key, so that a long
// inheritance chain is not scanned once for each of its properties.
type termIndex struct {
	object  conjunction
	byKey   map[string][]int // indexes into object.terms
	general []int            // those that can apply to any key
}

func indexTerms(c conjunction) termIndex {
	x := termIndex{object: c, byKey: map[string][]int{}}
	for i, n := range c.terms {
		if n.AdditionalProperties != nil || len(n.PatternProperties) > 0 {
			x.general = append(x.general, i)
		}
		for _, p := range n.Properties {
			x.byKey[p.Name] = append(x.byKey[p.Name], i)
		}
		for _, key := range n.Required {
			x.byKey[key] = append(x.byKey[key], i)
		}
	}
	return x
}

// narrow returns the object with only the terms that concern key or its aliases.
func (x termIndex) narrow(key string, listSchemas func(conjunction, string) []*schema.Node) conjunction {
	c := x.selectTerms(key)
	aliases := first(conjoin(listSchemas(c, key)...), func(n *schema.Node) []string { return n.Aliases })
	return x.selectTerms(append([]string{key}, aliases...)...)
}

func (x termIndex) selectTerms(keys ...string) conjunction {
	indexes := slices.Clone(x.general)
	for _, key := range keys {
		indexes = append(indexes, x.byKey[key]...)
	}
	slices.Sort(indexes)
	c := x.object
	c.terms = nil
	for _, i := range slices.Compact(indexes) {
		c.terms = append(c.terms, x.object.terms[i])
	}
	return c
}
