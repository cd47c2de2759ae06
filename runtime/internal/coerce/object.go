package coerce

import (
	"slices"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/internal/syntax"
	"github.com/structgen/structgen/runtime/schema"
)

var anyObject = &schema.Object{Values: schema.Any}

func (c *Coercer) convertObject(tree syntax.Tree, t *schema.Type, location Location) Value {
	object := t.Object
	if object == nil {
		object = anyObject
	}
	v := Value{Type: t, Node: &tree[0], Kind: schema.KindObject, Children: make([]Value, 0, tree.CountChildren())}
	// These hold 1 + the index in v.Children of the first member with each key.
	byProperty := make([]int, len(object.Properties))
	byKey := map[string]int{}
	for key, valueTree := range tree.Children() {
		member, index := c.CoerceMember(tree, key, valueTree, object, location)
		first := byKey[member.Key]
		if index >= 0 {
			first = byProperty[index]
		}
		switch {
		case first > 0:
			c.resolveDuplicate(&v.Children[first-1], &member, key)
		case index >= 0:
			byProperty[index] = len(v.Children) + 1
		default:
			byKey[member.Key] = len(v.Children) + 1
		}
		v.addChild(member)
	}
	isComplete := len(object.Properties) > 0 && !slices.Contains(byProperty, 0)
	if !isComplete || object.Values != nil && v.Node.Has(syntax.IsUnterminated) {
		checkContainerFlags(&v, v.Node)
	}
	for i := range object.Properties {
		if byProperty[i] == 0 || v.Children[byProperty[i]-1].Role == Omitted {
			c.fillProperty(&v, &object.Properties[i], location)
		}
	}
	return v
}

// resolveDuplicate omits a member that repeats first. If the two differ, both are invalid.
func (c *Coercer) resolveDuplicate(first, member *Value, key *syntax.Node) {
	if first.Role != member.Role || !c.AreEqual(first, member) {
		member.addViolation("one value for this key, not two that differ")
		first.isContradicted = true
	} else if !c.Strict {
		member.addFix(diagnostic.FixDuplicateKey, key)
	}
	member.Role = Omitted
}

// CoerceMember returns one member of the object parent, and the index of its property or -1.
// The parent may be nil if its other members are not known yet.
func (c *Coercer) CoerceMember(parent syntax.Tree, key *syntax.Node, tree syntax.Tree, object *schema.Object, location Location) (Value, int) {
	index, isExact := object.FindProperty(key.Text)
	if index >= 0 && !isExact && (c.Strict || object.Values != nil && parent != nil && c.hasMember(parent, object.Properties[index].Name)) {
		index = -1
	}
	if index < 0 {
		return c.coerceUndeclared(key, tree, object, location.enter(key.Text, false)), -1
	}
	property := &object.Properties[index]
	var member Value
	switch override, isOverridden := c.Overrides[property.Name]; {
	case isOverridden && location.IsRoot:
		member = c.override(tree, override, property)
	case tree[0].Kind == schema.KindNull && property.IsNullAbsent() && (!c.Strict || c.Dialect):
		if member = (Value{Node: &tree[0], Kind: schema.KindNull, Text: "null", Role: Omitted}); !c.Dialect {
			member.addFix(diagnostic.FixNull, member.Node)
		}
	default:
		member = c.Coerce(tree, property.Type, location.enter(property.Name, false))
	}
	if member.Key = property.Name; !isExact {
		member.addFix(diagnostic.FixSpelling, key)
	}
	return member, index
}

func (c *Coercer) hasMember(parent syntax.Tree, name string) bool {
	return c.Parser.Budget.Charge(len(parent)) && parent.FindMember(name) != nil
}

// override returns the member that replaces the model's value in tree.
func (c *Coercer) override(tree syntax.Tree, json string, property *schema.Property) Value {
	member := Value{Node: &tree[0], Role: Omitted}
	if json != "" {
		member = c.coerceConstant(json, property.Type)
	}
	if written := c.Coerce(tree, schema.Any, Location{}); !c.AreEqual(&member, &written) {
		member.notes = &note{previous: member.notes, node: &tree[0], fix: diagnostic.FixLineage}
	}
	return member
}

func (c *Coercer) coerceUndeclared(key *syntax.Node, tree syntax.Tree, object *schema.Object, location Location) Value {
	isKept := object.Values != nil && (object.KeyPatterns == nil ||
		slices.ContainsFunc(object.KeyPatterns, func(pattern schema.Pattern) bool { return c.matchPattern(pattern, key.Text) }))
	if !isKept {
		location.isSkipped = true
		member := c.Coerce(tree, schema.Any, location)
		member.Key, member.Role = key.Text, Unknown
		if object.Closed && !c.SkipUnknown {
			member.addViolation("no such key").node = key
		} else {
			member.addFix(diagnostic.FixUnknownKey, key)
		}
		return member
	}
	member := c.Coerce(tree, object.Values, location)
	if member.Key = key.Text; object.Keys != nil {
		keyNode := *key
		keyNode.Flags &^= syntax.IsUnquoted
		converted := c.Coerce(syntax.Tree{keyNode}, object.Keys, Location{})
		for n := converted.notes; n != nil; n = n.previous {
			copied := *n
			copied.previous, member.notes = member.notes, &copied
		}
		if member.Score.add(converted.Score); converted.IsValid() {
			member.Key = converted.Text
		}
	}
	return member
}

// fillProperty handles a property that v lacks.
func (c *Coercer) fillProperty(v *Value, property *schema.Property, location Location) {
	var member Value
	switch override := c.Overrides[property.Name]; {
	case override != "" && location.IsRoot:
		member = c.coerceConstant(override, property.Type)
		member.isSupplied = true
	case v.Node.Has(syntax.IsIncomplete):
		return
	case property.Required:
		v.addMissingKey(property.Name, "this required key")
		return
	case property.Default != "":
		member = c.coerceConstant(property.Default, property.Type)
		member.Role, member.Score.Coercions, member.Score.Unknown = Default, 0, 0
	default:
		return
	}
	member.Key = property.Name
	v.addChild(member)
}
