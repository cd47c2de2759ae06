package coerce

import (
	"cmp"
	"slices"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/internal/syntax"
	"github.com/structgen/structgen/runtime/schema"
)

func (c *Coercer) convertUnion(tree syntax.Tree, t *schema.Type, location Location) Value {
	node := &tree[0]
	var discriminator syntax.Tree
	if node.Kind == schema.KindObject && t.Discriminator != "" {
		discriminator = c.findDiscriminator(tree, t.Discriminator)
	}
	var tag *syntax.Node
	if discriminator != nil && discriminator[0].Kind == schema.KindString {
		tag = &discriminator[0]
	}
	viable := c.ListViableVariants(t, node.Kind, tag)
	if viable == nil && tag == nil {
		return newTypeError(node, describeType(t))
	}
	if viable == nil { // Its members stay available, for the sake of lineage.
		v := c.convertObject(tree, schema.Any, location)
		v.notes, v.Score = nil, Score{}
		n := v.addViolation(describeTags(t))
		v.Type, n.node, n.suffix = nil, tag, diagnostic.FormatPointer(t.Discriminator)
		return v
	}
	location.IsRepeated = location.IsRepeated || len(viable) > 1
	// A wrapper has been looked for already, and one named after a variant would select it.
	location.isReshaped = location.isReshaped || node.Kind == schema.KindObject && node.Kind&t.Kinds != 0
	v := c.selectVariant(tree, t, viable, location)
	isUntagged := func(index int) bool { return t.Variants[index].Tags == nil }
	if v.Score.Violations > 0 && node.Kind == schema.KindObject && discriminator == nil && !slices.ContainsFunc(viable, isUntagged) {
		reportMissingDiscriminator(&v, t)
	}
	return v
}

func (c *Coercer) findDiscriminator(tree syntax.Tree, name string) syntax.Tree {
	if member := tree.FindMember(name); member != nil || c.Strict {
		return member
	}
	for key, member := range tree.Children() {
		if schema.NormalizeName(key.Text) == schema.NormalizeName(name) {
			return member
		}
	}
	return nil
}

// ListViableVariants returns the indexes of the variants of t that a value can
// be, given its kind and the value of its discriminator, which may be nil.
func (c *Coercer) ListViableVariants(t *schema.Type, kind schema.Kind, tag *syntax.Node) []int {
	filter := func(isViable func(schema.Variant) bool) (indexes []int) {
		for i, variant := range t.Variants {
			if isViable(variant) {
				indexes = append(indexes, i)
			}
		}
		return indexes
	}
	if kind&t.Kinds == 0 {
		return filter(func(schema.Variant) bool { return !c.Strict && kind != schema.KindNull })
	}
	find := (*schema.Enum).FindExact
	hasTag := func(variant schema.Variant) bool { return variant.Tags != nil && find(variant.Tags, tag.Text) >= 0 }
	if tag != nil && !c.Strict && !slices.ContainsFunc(t.Variants, hasTag) {
		find = (*schema.Enum).Find
	}
	return filter(func(variant schema.Variant) bool {
		return variant.Type.Kinds&kind != 0 && (tag == nil || variant.Tags == nil || hasTag(variant))
	})
}

// SetVariant marks v as the variant of the union t at index.
func (v *Value) SetVariant(t *schema.Type, index int) { v.union, v.variant = t, int32(index)+1 }

// selectVariant returns the value as the variant that fits best, or else as the closest.
func (c *Coercer) selectVariant(tree syntax.Tree, t *schema.Type, viable []int, location Location) Value {
	var best Value
	exactCount, isTied := 0, false
	for n, index := range viable {
		v := c.Coerce(tree, t.Variants[index].Type, location)
		v.SetVariant(t, index)
		if v.Score.Violations == 0 && v.Score.Coercions == 0 {
			exactCount++
		}
		if order := compareVariants(v.Score, best.Score); n == 0 || order < 0 {
			best, isTied = v, false
		} else if order == 0 && v.Score.Violations == 0 && v.Score.Coercions > 0 {
			isTied = isTied || t.Exclusive || !c.AreEqual(&v, &best)
		}
		if best.Score == (Score{}) && !t.Exclusive {
			break
		}
	}
	switch {
	case t.Exclusive && exactCount > 1:
		best.addViolation("a value that fits exactly one variant, not " + diagnostic.FormatCount(exactCount, "variant"))
	case isTied, t.Exclusive && exactCount > 0 && best.Score.Coercions > 0:
		best.addViolation("a value that fits one variant as it is written")
	}
	return best
}

// compareVariants orders valid variants by skipped keys and then coercions, before invalid ones by their distance.
func compareVariants(a, b Score) int {
	return cmp.Or(
		cmp.Compare(min(a.Violations, 1), min(b.Violations, 1)),
		cmp.Compare(a.Violations+a.Unknown, b.Violations+b.Unknown),
		cmp.Compare(a.Coercions, b.Coercions),
	)
}

// reportMissingDiscriminator replaces the violations of v, whose variant was only the closest.
func reportMissingDiscriminator(v *Value, t *schema.Type) {
	if !v.Node.Has(syntax.IsIncomplete | syntax.IsUnterminated) {
		v.Type, v.notes, v.Score = nil, nil, Score{}
		v.addMissingKey(t.Discriminator, "this required key, with "+describeTags(t))
	}
}

func describeTags(t *schema.Type) string {
	var tags []string
	for _, variant := range t.Variants {
		if variant.Tags != nil {
			tags = append(tags, variant.Tags.Values...)
		}
	}
	return describeValues(slices.Compact(tags), diagnostic.Quote)
}
