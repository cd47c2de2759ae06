package model

import (
	"slices"

	"github.com/structgen/structgen/generator/internal/schema"
	table "github.com/structgen/structgen/runtime/schema"
)

func (b *builder) union(c conjunction, t *Type) {
	t.Form, t.declared = schema.Union, true
	leaves, exclusive, exact := b.leaves(c)
	if slices.ContainsFunc(leaves, b.isUntyped) { // A variant needs a type that can have methods.
		b.untyped(c, t)
		return
	}
	if !exact {
		for _, u := range c.unions {
			b.enforce(c, t, u.node)
		}
	}
	t.Tag, t.Exclusive = b.tagOf(leaves), exclusive && exact
	choices, seen := b.variantWords(leaves, t.Tag), map[*Type]bool{}
	for i, leaf := range leaves {
		leaf.plain = true
		variant := b.core(leaf, origin{parent: t, word: choices[i][0], synonyms: choices[i][1:], base: definitionIn(leaf, c)})
		if variant.Form == Never || seen[variant] && !t.Exclusive {
			continue
		}
		seen[variant] = true
		variant.declared, variant.Unions = true, appendNew(variant.Unions, t)
		held := variant
		if variant.Kinds == table.KindObject && variant.Form != schema.Map {
			held = pointerTo(variant)
		}
		t.Variants = append(t.Variants, &Variant{held, b.tags(leaf, t.Tag)})
	}
}

// leaves flattens c into alternatives of one kind each, with no unions but
// those that only refine. If they cannot say the same as c, exact is false.
func (b *builder) leaves(c conjunction) (leaves []conjunction, exclusive, exact bool) {
	simple, refinements := b.simplify(c)
	if len(simple.unions) == 0 {
		if refinements == nil {
			c = simple
		}
		for _, kind := range []table.Kind{table.KindString, table.KindNumber, table.KindBoolean, table.KindArray, table.KindObject} {
			if leaf := c; simple.kinds()&kind != 0 {
				leaf.mask = kind
				leaves = append(leaves, leaf)
			}
		}
		return leaves, false, true
	}
	u, branches := simple.split()
	exact = refinements == nil
	for _, kind := range []table.Kind{table.KindString, table.KindNumber} {
		branches = b.mergeBranches(simple, branches, kind)
	}
	for _, branch := range branches {
		if len(leaves) > maxTypes {
			b.fail(c, "the schema's unions combine into more than %d variants; give them fewer branches, or nest them less", maxTypes)
			break
		}
		inner, innerExclusive, innerExact := b.leaves(branch)
		exact = exact && innerExact && (!innerExclusive && !u.exclusive || b.disjoint(inner))
		leaves = append(leaves, inner...)
	}
	return leaves, u.exclusive && !b.disjoint(leaves), exact
}

// mergeBranches makes one branch of those of whole that have one scalar kind, such as constants, if one can say the same.
func (b *builder) mergeBranches(whole conjunction, branches []conjunction, kind table.Kind) []conjunction {
	takesKind := func(c conjunction) bool { return c.kinds()&kind != 0 }
	at := slices.IndexFunc(branches, takesKind)
	others := slices.DeleteFunc(slices.Clone(branches), func(c conjunction) bool {
		_, closed := c.values() // An open integer stays apart from a number, whose float64 would round it.
		return c.kinds() == kind && (closed || kind == table.KindString) && definitionIn(c, whole) == nil
	})
	if len(others) > len(branches)-2 || slices.ContainsFunc(others, takesKind) {
		return branches
	}
	whole.mask = kind
	if merged, refinements := b.simplify(whole); refinements == nil {
		return slices.Insert(others, at, merged)
	}
	return branches
}

// disjoint reports whether kinds and tags leave no value that fits two leaves.
func (b *builder) disjoint(leaves []conjunction) bool {
	tag := b.tagOf(leaves)
	type claim struct {
		kind table.Kind
		tag  string
	}
	claimed, objects, tagged := map[claim]bool{}, 0, true
	for _, leaf := range leaves {
		tags := b.tags(leaf, tag)
		if leaf.kinds() == table.KindObject {
			objects++
			tagged = tagged && tags != nil && b.requires(leaf, tag) && conjoin(b.property(leaf, tag)...).kinds() == table.KindString
		}
		if tags == nil {
			tags = []string{""}
		}
		for _, value := range tags {
			if claimed[claim{leaf.kinds(), value}] {
				return false
			}
			claimed[claim{leaf.kinds(), value}] = true
		}
	}
	return objects <= 1 || tagged
}

// tagOf returns the key whose strings tell the most objects apart, or "".
func (b *builder) tagOf(leaves []conjunction) (tag string) {
	tagsUnder := map[string][][]string{} // by key, one list a leaf
	var keys []string
	for _, leaf := range leaves {
		for _, key := range leaf.keys() {
			if tags := b.tags(leaf, key); tags != nil {
				keys, tagsUnder[key] = append(keys, key), append(tagsUnder[key], tags)
			}
		}
	}
	best := 1
	for _, key := range distinct(keys) {
		owners, apart := map[string]int{}, 0
		for _, value := range slices.Concat(tagsUnder[key]...) {
			owners[value]++
		}
		for _, tags := range tagsUnder[key] {
			if !slices.ContainsFunc(tags, func(value string) bool { return owners[value] > 1 }) {
				apart++
			}
		}
		if apart > best {
			tag, best = key, apart
		}
	}
	return tag
}

// tags returns the only strings that an object allows under key, or nil.
func (b *builder) tags(leaf conjunction, key string) []string {
	if key == "" || leaf.mask&table.KindObject == 0 || !b.declares(leaf, key) {
		return nil
	}
	value := conjoin(b.property(leaf, key)...)
	if len(value.unions) == 1 { // Such as a nullable constant.
		value.mask = table.KindString
		if _, branches := value.split(); len(branches) == 1 {
			value = branches[0]
		}
	}
	if value.any(func(n *schema.Node) bool { return n.EnumAliases != nil || n.EnumPrefix }) {
		return nil
	}
	return value.strings()
}

// definitionIn returns the definition that a leaf refers to, beyond those of its union.
func definitionIn(leaf, whole conjunction) *schema.Node {
	for _, n := range leaf.nodes {
		if n.Ref != nil && isDefinition(n.Ref) && !slices.Contains(whole.nodes, n) && len(conjoin(n.Ref).unions) == 0 {
			return n.Ref
		}
	}
	return nil
}
