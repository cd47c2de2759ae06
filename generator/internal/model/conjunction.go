package model

import (
	"fmt"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
	"github.com/structgen/structgen/runtime/format"
	table "github.com/structgen/structgen/runtime/schema"
)

// conjunction is all that must hold of one value, with $ref and allOf followed.
type conjunction struct {
	nodes  []*schema.Node // outermost first, for annotations
	terms  []*schema.Node // those of them that constrain the value themselves
	unions []union        // not yet split into their branches
	mask   table.Kind
	plain  bool // it is a variant, so it needs a type that can have methods
}

// union is the anyOf or the oneOf of a node.
type union struct {
	node      *schema.Node
	exclusive bool
}

func (u union) branches() []*schema.Node {
	if u.exclusive {
		return u.node.OneOf
	}
	return u.node.AnyOf
}

func conjoin(nodes ...*schema.Node) conjunction {
	return conjunction{mask: table.KindAny}.with(nodes...)
}

// with returns c and nodes together. The annotations of nodes come first.
func (c conjunction) with(nodes ...*schema.Node) conjunction {
	outer := c
	c.nodes, c.terms, c.unions = nil, slices.Clip(c.terms), slices.Clip(c.unions)
	seen := map[*schema.Node]bool{}
	for _, n := range nodes {
		c.add(n, outer.terms, seen)
	}
	c.nodes = append(c.nodes, outer.nodes...)
	return c
}

func (c *conjunction) add(n *schema.Node, oldTerms []*schema.Node, seen map[*schema.Node]bool) {
	if n == nil || seen[n] {
		return
	}
	c.nodes, seen[n] = append(c.nodes, n), true
	c.add(n.Ref, oldTerms, seen)
	for _, part := range n.AllOf {
		c.add(part, oldTerms, seen)
	}
	if constrains(n) && !slices.Contains(oldTerms, n) {
		c.terms = append(c.terms, n)
	}
	for _, u := range []union{{n, false}, {n, true}} {
		switch branches := u.branches(); {
		case n.Go != nil && (n.Go.Form == schema.Pointer || n.Go.Form == schema.Union) && !u.exclusive:
		case len(branches) == 1:
			c.add(branches[0], oldTerms, seen)
		case len(branches) > 1 && !slices.Contains(c.unions, u):
			c.unions = append(c.unions, u)
		}
	}
}

// own returns n with only those keywords that constrain the value by themselves.
func own(n *schema.Node) schema.Node {
	o := *n
	o.Pos, o.Name, o.Title, o.Description, o.Deprecated, o.Default, o.Examples = token.Position{}, "", "", "", false, nil, nil
	o.Nested, o.EnumNames, o.Annotations = false, nil, nil
	o.Ref, o.AllOf, o.AnyOf, o.OneOf, o.Lineage, o.Aliases, o.ContentEncoding = nil, nil, nil, nil, nil, nil, ""
	if check, _ := format.Lookup(o.Format); check == nil && o.Format != "regex" {
		o.Format = ""
	}
	if len(o.Required) == 0 {
		o.Required = nil
	}
	return o
}

func isZero(n schema.Node) bool { return reflect.ValueOf(n).IsZero() }

func constrains(n *schema.Node) bool { return !isZero(own(n)) }

// only reports whether the terms have no keywords but those that clear removes.
func (c conjunction) only(clear func(*schema.Node)) bool {
	return !slices.ContainsFunc(c.terms, func(n *schema.Node) bool {
		rest := own(n)
		clear(&rest)
		return !isZero(rest)
	})
}

func (c conjunction) onlyTypes() bool {
	return len(c.unions) == 0 && c.only(func(n *schema.Node) { n.Types, n.Go = nil, nil })
}

func (c conjunction) any(test func(*schema.Node) bool) bool {
	return slices.ContainsFunc(c.terms, test)
}

// first returns the outermost annotation that is set.
func first[T any](c conjunction, get func(*schema.Node) T) (value T) {
	for _, n := range c.nodes {
		if value = get(n); !reflect.ValueOf(&value).Elem().IsZero() {
			break
		}
	}
	return value
}

// key identifies the type for c. Terms that add nothing are left out, so that
// a definition is the same type with or without "type": "object" beside it.
func (c conjunction) key() string {
	var parts []string
	terms := slices.Clone(c.terms)
	for i := len(terms) - 1; i >= 0; i-- {
		if len(terms) == 1 || !saysOnlyTypesAndKeys(terms[i]) {
			continue
		}
		others := conjunction{terms: slices.Delete(slices.Clone(terms), i, i+1), mask: c.mask}
		if others.ownKinds()&^kindsNamed(terms[i].Types) == 0 &&
			(others.isInteger() || !c.isInteger()) && isSubset(terms[i].Required, others.required()) {
			terms = others.terms
		}
	}
	for _, n := range terms {
		parts = append(parts, fmt.Sprintf("%p", n))
	}
	for _, u := range c.unions {
		parts = append(parts, fmt.Sprintf("%p%t", u.node, u.exclusive))
	}
	slices.Sort(parts)
	return strings.Join(parts, " ")
}

func saysOnlyTypesAndKeys(n *schema.Node) bool {
	rest := own(n)
	rest.Types, rest.Required = nil, nil
	return isZero(rest)
}

// isSubset takes a whole that has no repeats.
func isSubset(part, whole []string) bool {
	return len(distinct(slices.Concat(whole, part))) == len(whole)
}

func (c conjunction) required() []string {
	var keys []string
	for _, n := range c.terms {
		keys = append(keys, n.Required...)
	}
	return distinct(keys)
}

// distinct returns the first of each value in list.
func distinct[T comparable](list []T) (kept []T) {
	seen := map[T]bool{}
	for _, item := range list {
		if !seen[item] {
			kept, seen[item] = append(kept, item), true
		}
	}
	return kept
}

func appendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// branch returns the terms of c with one branch of one of its unions.
func (c conjunction) branch(n *schema.Node) conjunction {
	return conjunction{terms: c.terms, mask: c.mask}.with(n)
}
