// Package coerce checks a syntax tree against the schema table. It applies the
// lossless coercions, selects union variants, validates every constraint, and
// encodes the result as JSON for the generated decoder:
//
//	value := coercer.CoerceRoot(tree)
//	if value.IsValid() {
//		json := coercer.Encode(nil, &value, coerce.Final)
//	}
package coerce

import (
	"strings"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/internal/syntax"
	"github.com/structgen/structgen/runtime/schema"
)

// Options configure a Coercer.
type Options struct {
	Strict      bool // no coercion
	SkipUnknown bool // skip unknown keys in a closed object too
	Dialect     bool // null stands for an absent property, and the root may be wrapped
	WrapperKeys []string
	// Overrides replace members of the root by the given JSON. An empty one removes its member.
	Overrides map[string]string
}

// Coercer coerces the candidates of one reply.
type Coercer struct {
	Options
	Spec   *schema.Spec
	Parser *syntax.Parser // parses JSON in strings, and has the key set and the budget
	Source *syntax.Source
	// References are the values that encoded JSON refers to by index.
	References []any

	call         schema.Call
	memo         map[memoKey]Value
	constants    map[string]syntax.Tree
	ids          map[canonicalValue]int
	containerIDs map[*Value]int // by the address of a container's first child
	generic      map[*Value]any // likewise
}

// Location is where a value is, as far as that affects its coercion.
type Location struct {
	Key    string // of the enclosing member
	IsItem bool   // it is an item of that member's array
	IsRoot bool
	// IsRepeated says that the subtree may be coerced again, so that results are memoized.
	IsRepeated bool

	isReshaped bool // a wrapper was removed or an array added, which happens once
	isConstant bool // the JSON is from the schema or the caller
	isSkipped  bool // it is inside an unknown member
}

func (l Location) enter(key string, isItem bool) Location {
	return Location{Key: key, IsItem: isItem, IsRepeated: l.IsRepeated, isConstant: l.isConstant, isSkipped: l.isSkipped}
}

type memoKey struct {
	node               *syntax.Node
	t                  *schema.Type
	isRoot, isReshaped bool
}

// CoerceRoot returns the value of a candidate.
func (c *Coercer) CoerceRoot(tree syntax.Tree) Value {
	location := Location{IsRoot: true}
	var v Value
	if inner := tree.FindMember("value"); c.Dialect && c.Spec.Wrapped && inner != nil && tree.CountChildren() == 1 {
		v = c.Coerce(inner, c.Spec.Type, location)
		checkContainerFlags(&v, &tree[0])
		if !v.IsValid() && !c.Strict && c.Spec.Type.Kinds&schema.KindObject != 0 {
			v = preferValid(c.Coerce(tree, c.Spec.Type, location), v)
		}
	} else {
		v = c.Coerce(tree, c.Spec.Type, location)
	}
	if v.Score.Unknown > 0 && v.IsValid() && !c.Strict {
		c.checkUnknownKeys(&v, map[string]int{})
	}
	return v
}

// preferValid returns alternative if it is valid, and otherwise primary.
func preferValid(alternative, primary Value) Value {
	if alternative.IsValid() {
		return alternative
	}
	return primary
}

// Coerce returns the value of tree as type t.
func (c *Coercer) Coerce(tree syntax.Tree, t *schema.Type, location Location) Value {
	node := &tree[0]
	if !c.Parser.Budget.Charge(0) || node.Has(syntax.IsIncomplete) && node.Kind&schema.KindContainer == 0 {
		return Value{Node: node}
	}
	key := memoKey{node, t, location.IsRoot, location.isReshaped}
	isMemoized := location.IsRepeated && (len(tree) > 1 || isStringified(node))
	if isMemoized {
		if v, ok := c.memo[key]; ok {
			return v
		}
	}
	v := c.convert(tree, t, location)
	if v.Type != nil && !node.Has(syntax.IsIncomplete) {
		c.checkConstraints(&v, t)
	}
	if isMemoized {
		if c.memo == nil {
			c.memo = map[memoKey]Value{}
		}
		c.memo[key] = v
	}
	return v
}

// convert gives tree the JSON type of t, and coerces its children.
func (c *Coercer) convert(tree syntax.Tree, t *schema.Type, location Location) Value {
	node := &tree[0]
	switch {
	case node.Kind == schema.KindNull && t.Nullable:
		return Value{Type: t, Node: node, Kind: node.Kind, Text: node.Text}
	case t.Quoted:
		return c.convertQuoted(tree, t, location)
	case t.Base != nil:
		return c.Coerce(tree, t.Base, location)
	}
	if !c.Strict && !t.Opaque {
		if v, ok := c.reshape(tree, t, location); ok {
			return v
		}
	}
	return c.convertAsWritten(tree, t, location)
}

func (c *Coercer) convertAsWritten(tree syntax.Tree, t *schema.Type, location Location) Value {
	switch node := &tree[0]; {
	case t.Variants != nil:
		return c.convertUnion(tree, t, location)
	case node.Kind&t.Kinds == schema.KindObject:
		return c.convertObject(tree, t, location)
	case node.Kind&t.Kinds == schema.KindArray:
		return c.convertArray(tree, t, location)
	}
	return c.convertScalar(&tree[0], t, location)
}

func (c *Coercer) convertArray(tree syntax.Tree, t *schema.Type, location Location) Value {
	v := Value{Type: t, Node: &tree[0], Kind: schema.KindArray, Children: make([]Value, 0, tree.CountChildren())}
	for _, item := range tree.Children() {
		v.addChild(c.Coerce(item, t.ItemType(len(v.Children)), location.enter(location.Key, true)))
	}
	checkContainerFlags(&v, v.Node)
	return v
}

// checkContainerFlags rejects a comment or a missing closing delimiter in the
// container node, which can have lost members.
func checkContainerFlags(v *Value, node *syntax.Node) {
	isStruct := node.Kind == schema.KindObject && v.Type != nil && len(v.Type.Properties()) > 0
	if node.Has(syntax.HasDetachedComment) || node.Has(syntax.HasTrailingComment) && !isStruct {
		n := v.addViolation("the data in full, not a comment that may stand for some of it")
		n.node, n.needsMoreData = node, true
	}
	if node.Has(syntax.IsUnterminated) {
		v.addViolation("the rest of the value").isTruncation = true
	}
}

func isStringified(node *syntax.Node) bool {
	if node.Kind != schema.KindString {
		return false
	}
	text := strings.TrimLeft(node.Text, " \t\r\n")
	return text != "" && (text[0] == '{' || text[0] == '[')
}

// convertQuoted reads a scalar that is written inside a string, as the json option ",string" has it.
func (c *Coercer) convertQuoted(tree syntax.Tree, t *schema.Type, location Location) Value {
	node, inner := &tree[0], tree
	isUnquoted := node.Kind&(schema.KindNumber|schema.KindBoolean) != 0 && !c.Strict
	if !isUnquoted {
		if inner = nil; node.Kind == schema.KindString && node.Text == strings.TrimSpace(node.Text) && !isStringified(node) {
			inner = c.Parser.ParseEmbedded(node.Text, node, true)
		}
	}
	if inner == nil {
		return newTypeError(node, "a JSON value written inside a string")
	}
	v := c.Coerce(inner, t.Base, location)
	if c.Strict && v.Kind == schema.KindNumber && v.Text != node.Text {
		return newTypeError(node, "an integer in plain digits, written inside a string")
	}
	if v.Type != nil {
		v.Text = string(c.Encode(nil, &v, Plain))
		v.Type, v.Kind, v.reference = t, schema.KindString, 0
	}
	if isUnquoted {
		v.addFix(diagnostic.FixType, node)
	}
	return v
}

// coerceConstant returns the value of JSON from the schema or the caller.
func (c *Coercer) coerceConstant(json string, t *schema.Type) Value {
	if c.constants[json] == nil {
		if c.constants == nil {
			c.constants = map[string]syntax.Tree{}
		}
		parser := syntax.NewParser(syntax.Options{MaxDepth: len(json)}, c.Parser.Budget)
		if c.constants[json] = parser.ParseEmbedded(json, &syntax.Node{}, true); c.constants[json] == nil {
			return Value{Node: &syntax.Node{Flags: syntax.IsIncomplete}} // The budget has an error.
		}
	}
	return c.Coerce(c.constants[json], t, Location{isConstant: true})
}
