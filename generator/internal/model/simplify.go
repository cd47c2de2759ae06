package model

import (
	"cmp"
	"encoding/json"
	"math/bits"
	"slices"

	"github.com/structgen/structgen/generator/internal/schema"
	table "github.com/structgen/structgen/runtime/schema"
)

// maxProduct bounds how many variants several unions on one value may multiply into.
const maxProduct = 64

// split returns the branches of the first union of c that any value can fit.
func (c conjunction) split() (union, []conjunction) {
	u, rest := c.unions[0], c
	rest.unions = c.unions[1:]
	var branches []conjunction
	for _, branch := range u.branches() {
		if joined := rest.with(branch); joined.kinds() != 0 {
			branches = append(branches, joined)
		}
	}
	return u, branches
}

// simplify takes out the unions that need no Go union, and returns the nodes
// that the fallback must enforce in their place.
func (b *builder) simplify(c conjunction) (_ conjunction, refinements []*schema.Node) {
	var kept []union
	product := 1
	for len(c.unions) > 0 {
		alone := c
		alone.unions = c.unions[:1]
		u, branches := alone.split()
		kinds, others := alone.kinds(), c.unions[1:]
		c.unions = nil
		if alone.hidesMatches(u) {
			refinements = append(refinements, u.node)
		}
		switch oneKind := bits.OnesCount8(uint8(kinds)) == 1; {
		case len(branches) == 0:
			c.mask = 0
			return c, nil
		case len(branches) == 1:
			c = branches[0]
		case oneKind && kinds&(table.KindObject|table.KindArray) == 0:
			var exact bool
			if c, exact = b.mergeScalars(c, u, branches, kinds); !exact {
				refinements = append(refinements, u.node)
			}
		case oneKind && !slices.ContainsFunc(u.branches(), shapesValue), kept != nil && product*len(branches) > maxProduct:
			c.mask &= kinds
			refinements = append(refinements, u.node)
		default:
			kept, product = append(kept, u), product*len(branches)
		}
		c.unions = append(slices.Clone(c.unions), others...)
	}
	c.unions = kept
	return c, refinements
}

// hidesMatches reports whether u is a oneOf that could miscount. Properties with
// no type are taken for an object, but to JSON Schema any other value fits them.
func (c conjunction) hidesMatches(u union) bool {
	takesOthers := func(branch *schema.Node) bool { return c.branch(branch).kinds()&^table.KindObject != 0 }
	return u.exclusive && c.assumesObjectIn(u) && slices.ContainsFunc(u.branches(), takesOthers)
}

func (c conjunction) assumesObjectIn(u union) bool {
	return slices.ContainsFunc(u.branches(), func(node *schema.Node) bool {
		branch := c.branch(node)
		return !branch.typed() && (branch.any(hasProperties) || slices.ContainsFunc(branch.unions, branch.assumesObjectIn))
	})
}

// shapesValue reports whether a branch says what is in an object or list, and so deserves its own type.
func shapesValue(branch *schema.Node) bool {
	c := conjoin(branch)
	return slices.ContainsFunc(c.unions, func(u union) bool { return slices.ContainsFunc(u.branches(), shapesValue) }) ||
		c.any(func(n *schema.Node) bool {
			return len(n.Properties) > 0 || len(n.PatternProperties) > 0 || n.AdditionalProperties != nil || n.Items != nil || n.PrefixItems != nil
		})
}

// mergeScalars makes one schema of alternatives of one scalar kind, and reports whether it says the same.
func (b *builder) mergeScalars(c conjunction, u union, branches []conjunction, kind table.Kind) (conjunction, bool) {
	c.mask &= kind
	merged := &schema.Node{Pos: u.node.Pos, Enum: []json.RawMessage{}, EnumNames: map[string]string{}}
	allValues, allIntegers, seen := true, true, map[string]bool{}
	for _, node := range u.branches() {
		branch := conjoin(node)
		if branch.mask = kind; branch.kinds() == 0 {
			continue
		}
		if branch.onlyTypes() && !u.exclusive && !branch.isInteger() {
			return c.with(node), true // It takes all that the others do.
		}
		values, closed := branch.values()
		allValues = allValues && closed && len(branch.unions) == 0 && branch.only(func(n *schema.Node) { n.Types, n.Enum, n.Const = nil, nil, nil })
		names := branch.numberNames()
		for _, value := range values {
			if seen[canonical(value)] {
				allValues = allValues && !u.exclusive
				continue
			}
			merged.Enum, seen[canonical(value)] = append(merged.Enum, value), true
			name := names[canonical(value)]
			if len(values) == 1 {
				name = cmp.Or(name, first(branch, func(n *schema.Node) string { return n.Title }))
			}
			merged.EnumNames[string(value)] = name
		}
	}
	for _, branch := range branches {
		allIntegers = allIntegers && branch.isInteger()
	}
	if !allValues {
		if merged.Enum = nil; allIntegers && kind == table.KindNumber {
			merged.Types = []string{"integer"}
		}
	}
	key := mergeKey{u, kind, allIntegers}
	if b.merged[key] == nil {
		b.merged[key] = merged
	}
	c.terms = append(slices.Clone(c.terms), b.merged[key])
	return c, allValues
}

// mergeKey keeps one node for each merge, so that each gives one type.
type mergeKey struct {
	union
	kind     table.Kind
	integers bool
}
