package model

import (
	"slices"
	"strconv"

	"github.com/structgen/structgen/generator/internal/schema"
)

func (b *builder) list(c conjunction, t *Type) {
	length := 0
	var items []*schema.Node
	for _, n := range c.terms {
		t.narrow(n.MinItems, n.MaxItems)
		t.WrapSingle = t.WrapSingle || n.WrapSingle
		t.Unique, length = t.Unique || n.UniqueItems, max(length, len(n.PrefixItems))
		if n.Items != nil {
			items = append(items, n.Items)
		}
	}
	rest := conjoin(items...)
	if rest.kinds() == 0 {
		most := length
		t.narrow(nil, &most)
	}
	if t.MaxCount != nil {
		length = min(length, *t.MaxCount)
	}
	if t.Form = schema.Slice; length == 0 {
		t.Elem = b.build(rest, origin{parent: t, word: "Item"})
		return
	}
	closed := t.MaxCount != nil && *t.MaxCount == length
	required := 0
	if t.MinCount != nil {
		required = *t.MinCount
	}
	if n := c.terms[0]; closed && len(c.terms) == 1 && !slices.ContainsFunc(n.PrefixItems, func(item *schema.Node) bool { return !sameSchema(item, n.PrefixItems[0]) }) {
		if required == length {
			t.Form = schema.Array
		}
		t.Elem = b.build(conjoin(n.PrefixItems[0]), origin{parent: t, word: "Item"})
		return
	}
	t.Form, t.declared = Tuple, true
	for i := range length {
		var nodes []*schema.Node
		for _, n := range c.terms {
			if i < len(n.PrefixItems) {
				nodes = append(nodes, n.PrefixItems[i])
			} else {
				nodes = append(nodes, n.Items)
			}
		}
		item := conjoin(nodes...)
		f := &Field{Required: i < required, Doc: first(item, func(n *schema.Node) string { return n.Description })}
		if f.Name = "Item" + strconv.Itoa(i+1); item.nodes[0].Title != "" {
			f.Name = Identifier(item.nodes[0].Title)
		}
		if f.Type = b.build(item, origin{parent: t, field: f}); !f.Required {
			f.Type = pointerTo(f.Type)
		}
		t.Fields = append(t.Fields, f)
	}
	if !closed {
		t.Elem = b.build(rest, origin{parent: t, word: "Item"})
	}
}
