package coerce

import (
	"slices"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/internal/syntax"
	"github.com/structgen/structgen/runtime/schema"
)

// reshape converts a tree whose nesting differs from t's, and reports whether it does.
func (c *Coercer) reshape(tree syntax.Tree, t *schema.Type, location Location) (v Value, ok bool) {
	node := &tree[0]
	isMismatch := node.Kind&t.Kinds == 0
	switch {
	case !isMismatch && node.Kind != schema.KindObject:
		return v, false
	case node.Kind == schema.KindNull:
		v = Value{Type: t, Node: node, Kind: t.Kinds}
		v.addFix(diagnostic.FixNull, node)
		return v, t.NullIsEmpty && !location.IsRoot
	case t.Kinds&schema.KindContainer != 0 && isStringified(node) && !node.Has(syntax.HasAmbiguousEnd):
		inner := c.Parser.ParseEmbedded(node.Text, node, false)
		if inner == nil {
			return newTypeError(node, describeType(t)), true
		}
		v = c.convert(inner, t, location)
		v.addFix(diagnostic.FixStringified, node)
		return v, true
	case location.isReshaped:
		return v, false
	}
	if inner := c.findWrapped(tree, t, location); inner != nil {
		return c.unwrap(tree, inner, t, location), true
	}
	if !isMismatch || t.Variants != nil {
		return v, false
	}
	return c.wrap(tree, t, location)
}

// findWrapped returns the value inside tree if tree is only a wrapper around a t, and otherwise nil.
func (c *Coercer) findWrapped(tree syntax.Tree, t *schema.Type, location Location) syntax.Tree {
	if len(tree) == 1 {
		return nil
	}
	if tree[0].Kind == schema.KindArray {
		if tree[1].Kind&t.Kinds != schema.KindObject || int(tree[1].Size) != len(tree)-1 || findArrayProperty(t) != nil {
			return nil
		}
		return tree[1:]
	}
	if int(tree[2].Size) == len(tree)-2 && c.IsWrapperKey(tree[1].Text, t, location) {
		if inner := tree[2:]; t.Kinds&schema.KindObject == 0 || inner[0].Kind&schema.KindContainer != 0 || isStringified(&inner[0]) {
			return inner
		}
	}
	// Values inside the schema's own shell.
	if inner := tree.FindMember("properties"); inner != nil && inner[0].Kind&t.Kinds == schema.KindObject &&
		!declaresKey(t, "properties") && hasOnlySchemaKeywords(tree, t) && !IsSchemaCopy(tree) {
		return inner
	}
	return nil
}

// IsWrapperKey reports whether key only labels the t under it.
func (c *Coercer) IsWrapperKey(key string, t *schema.Type, location Location) bool {
	if declaresKeyInside(t, key) {
		return false
	}
	names := []string{t.Name, location.Key, t.ItemType(0).Resolve().Name}
	if location.IsRoot {
		names = append(names, c.Spec.Name)
	}
	return IsNeutralName(key, names...) || slices.ContainsFunc(c.WrapperKeys, func(allowed string) bool {
		return schema.NormalizeName(allowed) == schema.NormalizeName(key)
	})
}

func declaresKey(t *schema.Type, key string) bool {
	return slices.ContainsFunc(t.ListAlternatives(), func(alternative *schema.Type) bool {
		if alternative.Object == nil {
			return false
		}
		index, _ := alternative.Object.FindProperty(key)
		return index >= 0
	})
}

// unwrap converts the inner value of the wrapper tree, unless tree is itself a valid t with no unknown key.
func (c *Coercer) unwrap(tree, inner syntax.Tree, t *schema.Type, location Location) Value {
	location.isReshaped = true
	canKeepKey := tree[0].Kind&t.Kinds != 0 && (t.Object == nil || t.Object.Values != nil)
	if canKeepKey {
		location.IsRepeated = true
		if v := c.convertAsWritten(tree, t, location); v.IsValid() && v.Score.Unknown == 0 {
			return v
		}
	}
	v := c.convert(inner, t, location)
	v.addFix(diagnostic.FixWrapper, &tree[0])
	checkContainerFlags(&v, &tree[0])
	if canKeepKey && v.Score.Violations > 0 {
		return c.convertAsWritten(tree, t, location)
	}
	return v
}

// findArrayProperty returns the only property of t if that is an array, and otherwise nil.
func findArrayProperty(t *schema.Type) *schema.Property {
	if properties := t.Properties(); len(properties) == 1 && properties[0].Type.Resolve().Kinds == schema.KindArray {
		return &properties[0]
	}
	return nil
}

// wrap puts an array into an object's only property, or a single item into an array.
func (c *Coercer) wrap(tree syntax.Tree, t *schema.Type, location Location) (Value, bool) {
	node := &tree[0]
	v := Value{Type: t, Node: node, Kind: t.Kinds}
	inner := location.enter(location.Key, true)
	inner.isReshaped = true
	if property := findArrayProperty(t); property != nil && node.Kind == schema.KindArray {
		v.addChild(c.Coerce(tree, property.Type, inner))
		v.Children[0].Key = property.Name
	} else if t.Kinds == schema.KindArray && !t.Positional && (len(tree) > 1 || node.Kind != schema.KindObject) {
		inner.IsItem = false
		item := c.Coerce(tree, t.ItemType(0), inner)
		if item.Type == nil || item.Kind == schema.KindString && !t.WrapSingle && isUnconstrained(item.Type) {
			return v, false
		}
		v.addChild(item)
	} else {
		return v, false
	}
	v.addFix(diagnostic.FixArray, node)
	return v, true
}

// isUnconstrained reports whether a string of type t could also say "none", or list several items.
func isUnconstrained(t *schema.Type) bool {
	return t.Enum == nil && t.Values == nil && t.Patterns == nil && t.Formats == nil
}
