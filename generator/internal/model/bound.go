package model

import (
	"go/types"
	"slices"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
	table "github.com/structgen/structgen/runtime/schema"
)

var kindsOfForm = map[schema.Form]table.Kind{
	schema.Bool: table.KindBoolean, schema.Int: table.KindNumber, schema.Uint: table.KindNumber, schema.Float: table.KindNumber,
	schema.Number: table.KindNumber, schema.String: table.KindString, schema.Bytes: table.KindString, schema.Time: table.KindString,
	schema.Text: table.KindString, schema.Slice: table.KindArray, schema.Array: table.KindArray, schema.Struct: table.KindObject,
	schema.Map: table.KindObject,
}

// bound returns the type for a schema whose Go type is given.
func (b *builder) bound(c conjunction, binding *schema.Binding, from origin) *Type {
	node := c.nodes[slices.IndexFunc(c.nodes, func(n *schema.Node) bool { return n.Go == binding })]
	t, isNew := b.cached(c, boundKinds(c), from)
	if !isNew {
		return t
	}
	defer func() { t.building = false }()
	t.Form, t.Go, t.Validates = binding.Form, binding.Type, binding.Validates
	t.HasUnmarshalFrom, t.ResultSchema = binding.HasUnmarshalFrom, binding.ResultSchema
	if binding.IsShape {
		t.Form = schema.JSON
		return t
	}
	part := func(n *schema.Node, word string) *Type { return b.build(conjoin(n), origin{parent: t, word: word}) }
	if binding.Quoted {
		t.Quoted, t.Validates, t.Elem = true, false, part(binding.Inner, "Value")
		if label := labelOf(t.Go); label != "" {
			t.Label = "Quoted" + label
		}
		return t
	}
	switch t.Form {
	case schema.Any, schema.Raw, schema.JSON, schema.Number:
		b.opaque(c, t)
		return t
	}
	b.enforceRare(c, t)
	for _, u := range c.unions {
		b.enforce(c, t, u.node)
	}
	for _, n := range c.terms {
		if n.Go == nil && t.Kinds&(table.KindObject|table.KindArray) != 0 && hasStructure(n) {
			b.enforce(c, t, n)
		}
		if t.Kinds == table.KindObject && t.Form != schema.Union && t.Form != schema.Pointer {
			t.narrow(n.MinProperties, n.MaxProperties)
		} else if t.Form == schema.Slice || t.Form == schema.Array {
			t.narrow(n.MinItems, n.MaxItems)
			t.Unique, t.WrapSingle = t.Unique || n.UniqueItems, t.WrapSingle || n.WrapSingle
		}
	}
	switch t.Form {
	case schema.Struct:
		for _, p := range node.Properties {
			f := b.field(c, t, p.Name)
			f.Go, f.Name = p.Field, p.Field.Selector[len(p.Field.Selector)-1]
			// Unlike a schema file's, a struct's own rules are never about a field with a default.
			if fallback := p.Schema.Default; fallback != nil && kindOf(fallback) != table.KindNull && !f.Required {
				f.Default = fallback
			}
			t.Fields = append(t.Fields, f)
		}
		if binding.Fallback != nil {
			t.Others, t.Extra, t.Elem = KeepKeys, strings.Join(binding.Fallback.Selector, "."), part(node.AdditionalProperties, "Value")
		} else if node.AdditionalProperties != nil {
			t.Others = RejectKeys
		}
	case schema.Slice, schema.Array:
		t.Elem = part(node.Items, "Item")
	case schema.Map:
		t.Others, t.Elem, t.Key = KeepKeys, part(node.AdditionalProperties, "Value"), b.boundKey(node.PropertyNames, t)
	case schema.Pointer:
		if _, isPointer := t.Go.Underlying().(*types.Pointer); !isPointer {
			t.Form = Nullable
		}
		t.Elem = b.build(conjoin(node.AnyOf[0]), from)
	case schema.Union:
		b.boundUnion(node, t)
	default:
		b.boundScalar(c, t)
	}
	return t
}

// hasStructure reports whether n constrains the parts of an object or a list.
// A decoder checks only the parts of the node that has the binding.
func hasStructure(n *schema.Node) bool {
	return n.Properties != nil || n.Required != nil || n.PatternProperties != nil || n.AdditionalProperties != nil || n.PropertyNames != nil ||
		n.Items != nil || n.PrefixItems != nil || n.Enum != nil || n.Const != nil || n.Never
}

// boundScalar allows for a schema of integers on a type that has room for fractions.
func (b *builder) boundScalar(c conjunction, t *Type) {
	if b.scalarChecks(c, t); t.Form == schema.Float && c.isInteger() {
		t.MultipleOf = appendNew(t.MultipleOf, "1")
	}
}

func boundKinds(c conjunction) (kinds table.Kind) {
	for _, n := range c.terms {
		switch {
		case n.Go == nil:
		case n.Go.IsShape:
			return table.KindAny
		case n.Go.Quoted:
			return table.KindString
		case n.Go.Form == schema.Pointer || n.Go.Form == schema.Union:
			for _, branch := range n.AnyOf {
				kinds |= boundKinds(conjoin(branch))
			}
			return kinds
		case kindsOfForm[n.Go.Form] != 0:
			return kindsOfForm[n.Go.Form]
		}
	}
	return c.kinds()
}

// boundKey returns the type of a map's keys. An integer key is a number written in a string.
func (b *builder) boundKey(names *schema.Node, parent *Type) *Type {
	from := origin{parent: parent, word: "Key"}
	if binding := names.Go; !binding.Quoted && (binding.Form == schema.Int || binding.Form == schema.Uint) {
		text := &Type{Form: schema.String, Kinds: table.KindString}
		b.stringChecks(conjoin(names), text)
		number := &Type{Form: binding.Form, Kinds: table.KindNumber, Go: binding.Type, origin: from}
		number.Numbers, number.Validates = text.Strings, binding.Validates
		key := &Type{Form: binding.Form, Kinds: table.KindString, Go: binding.Type, Quoted: true, Elem: number, origin: from}
		if label := labelOf(key.Go); label != "" {
			key.Label = label + "Key"
		}
		return key
	}
	return b.build(conjoin(names), from)
}

func (b *builder) boundUnion(node *schema.Node, t *Type) {
	leaves := make([]conjunction, len(node.AnyOf))
	for i, branch := range node.AnyOf {
		leaves[i] = conjoin(branch)
	}
	t.Tag = b.tagOf(leaves)
	for _, leaf := range leaves {
		held := b.build(leaf, origin{parent: t, word: "Variant"})
		if !types.AssignableTo(held.Go, t.Go) { // Its methods have pointer receivers.
			held = pointerTo(held)
		}
		t.Variants = append(t.Variants, &Variant{Type: held, Tags: b.tags(leaf, t.Tag)})
	}
}

// opaque handles a type that takes its value as JSON. A plain scalar stands in
// for it to check constraints, where one can.
func (b *builder) opaque(c conjunction, t *Type) {
	form, standIn := t.Form, standIns[t.Kinds]
	switch {
	case c.onlyTypes() && !c.isInteger():
	case form == schema.Any || standIn == 0 || c.any(isRare) || len(c.unions) > 0:
		b.untyped(c, t)
		t.Form = form
	case standIn == schema.Number:
		t.Elem = &Type{Form: standIn, Kinds: t.Kinds, origin: origin{parent: t, word: "Value"}}
		t.Elem.Grouped = c.any(func(n *schema.Node) bool { return n.Grouped })
		if !c.only(func(n *schema.Node) { n.Types, n.Grouped, n.Go = nil, false, nil }) {
			b.enforce(c, t, c.terms...) // These types keep digits that a float64 would round into range.
		} else if c.isInteger() {
			t.Elem.MultipleOf = []string{"1"}
		}
	default:
		t.Elem = &Type{Form: standIn, Kinds: t.Kinds, origin: origin{parent: t, word: "Value"}}
		b.scalarChecks(c, t.Elem)
	}
}

var standIns = map[table.Kind]schema.Form{table.KindBoolean: schema.Bool, table.KindString: schema.String, table.KindNumber: schema.Number}
