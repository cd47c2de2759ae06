package dialect

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// shape is a schema with allOf merged and unions multiplied out, which makes it
// a reference, a union, a value of one type, or any value. The nil shape
// accepts nothing.
type shape struct {
	at          *value
	description string
	notes       []string // in words, what no provider takes as a keyword

	ref      *definition
	variants []*shape

	kind        string
	enum        []*value
	constraints []constraint

	prefix []*shape
	items  *shape

	properties []property
	extras     *shape // the values of other keys, where those are data
	closed     bool   // other keys are forbidden
}

type constraint struct {
	keyword string
	value   *value
}

type property struct {
	name     string
	shape    *shape
	required bool
}

// definition is the target of references. Every cycle of shapes passes through one.
type definition struct {
	name         string
	shape        *shape
	shared, done bool
}

// obstacle is why a schema cannot be strict.
type obstacle struct {
	at     *value
	reason string
}

// model is a document as shapes. It is the same for every provider.
type model struct {
	root     *definition
	wrapped  bool
	obstacle *obstacle

	document    *value
	definitions map[string]*definition // by the schemas that each merges
	unions      []*shape
	budget      int
	depth       int
	err         error
}

// Multiplying unions out can take exponential time. Both limits are arbitrary,
// and far beyond what a provider accepts.
const (
	baseBudget = 20_000
	maxDepth   = 1000
)

func newModel(document []byte) (*model, error) {
	root, err := parse(document)
	if err != nil {
		return nil, err
	}
	if kind := root.kind(); kind != "object" && kind != "boolean" {
		return nil, errors.New("a schema must be an object or a boolean")
	}
	m := &model{document: root, definitions: map[string]*definition{}, budget: baseBudget + len(document)}
	if s := m.define([]*value{root}, true); s != nil {
		m.root = s.ref
	} else {
		m.root = &definition{shape: &shape{at: root}}
		m.obstacle = &obstacle{root, "no value satisfies the schema; remove the contradiction"}
	}
	for _, u := range m.unions { // Only now does every reference lead to a shape.
		requireTags(u)
	}
	m.wrapped = m.root.shape.kind != "object"
	return m, m.err
}

// shape returns the shape of the values that satisfy all of schemas.
func (m *model) shape(at *value, schemas ...*value) *shape {
	binding := slices.DeleteFunc(slices.Clone(schemas), func(v *value) bool { return !binds(v) })
	var s *shape
	if len(binding) == 0 {
		s = &shape{at: at}
	} else if target := m.soleReference(binding); target != nil {
		if s = m.define([]*value{target}, true); s != nil {
			s.at = at
		}
	} else {
		return m.define(schemas, false)
	}
	return annotate(s, schemas)
}

// soleReference returns the target if schemas do nothing but refer to it.
func (m *model) soleReference(schemas []*value) *value {
	if len(schemas) != 1 || constrains(schemas[0]) {
		return nil
	}
	v := schemas[0]
	if v.get("anyOf") != nil || v.get("oneOf") != nil {
		return nil
	}
	if members := v.get("allOf").list(); members != nil {
		if v.get("$ref") != nil {
			return nil
		}
		return m.soleReference(members)
	}
	return m.target(v)
}

// target returns what v refers to, or nil if that is not in the document.
func (m *model) target(v *value) *value {
	ref := v.get("$ref").text()
	fragment, local := strings.CutPrefix(ref, "#")
	if !local {
		return nil
	}
	target := m.document.find(fragment)
	if target == nil && m.err == nil {
		m.err = fmt.Errorf("at %q: the reference %q leads nowhere", v.pointer(), ref)
	}
	return target
}

// define merges schemas. It returns a reference if they are shared, or turn out
// to contain themselves.
func (m *model) define(schemas []*value, shared bool) *shape {
	var key []byte
	for _, v := range schemas {
		key = append(strconv.AppendInt(key, int64(v.offset), 36), ' ')
	}
	d := m.definitions[string(key)]
	if d == nil {
		d = &definition{name: schemas[0].key, shared: shared}
		m.definitions[string(key)] = d
		d.shape, d.done = m.merge(conjunction{}, schemas), true
		if !d.shared {
			delete(m.definitions, string(key))
			return d.shape
		}
	}
	if d.shared = true; d.done && d.shape == nil {
		return nil
	}
	return &shape{at: schemas[0], ref: d}
}

// conjunction is schemas that one value must satisfy together.
type conjunction struct {
	parts  []*value // whose own keywords apply
	unions []*value // the lists of anyOf and oneOf from which a variant is yet to be picked
}

func (m *model) gather(c *conjunction, v *value) {
	if m.budget -= 1 + len(c.parts); v == nil || m.budget < 0 || slices.Contains(c.parts, v) {
		return
	}
	c.parts = append(c.parts, v)
	m.gather(c, m.target(v))
	for _, member := range v.get("allOf").list() {
		m.gather(c, member)
	}
	for _, keyword := range []string{"anyOf", "oneOf"} {
		if union := v.get(keyword); union != nil {
			c.unions = append(c.unions, union)
		}
	}
}

// merge returns the shape of c with more schemas added.
func (m *model) merge(c conjunction, more []*value) *shape {
	known := len(c.parts)
	c = conjunction{slices.Clip(c.parts), slices.Clip(c.unions)}
	for _, v := range more {
		m.gather(&c, v)
	}
	m.depth++
	defer func() { m.depth-- }()
	if m.budget < 0 || m.depth > maxDepth {
		if m.obstacle == nil {
			m.obstacle = &obstacle{more[0], "the schema is too intricate to rewrite; use fewer unions under allOf, or less nesting"}
		}
		return &shape{at: more[0]}
	}
	return annotate(m.expand(c, more[0]), c.parts[known:])
}

// expand picks each variant of the first union in turn, and merges the rest into it.
func (m *model) expand(c conjunction, at *value) *shape {
	if slices.ContainsFunc(c.parts, func(v *value) bool { return v.is("false") }) {
		return nil
	}
	typed := slices.ContainsFunc(c.parts, givesStructure)
	for i, list := range c.unions {
		if typed && onlyConstrains(list) {
			continue
		}
		rest := conjunction{c.parts, slices.Delete(slices.Clone(c.unions), i, i+1)}
		alone := len(rest.unions) == 0 && !slices.ContainsFunc(c.parts, constrains)
		var variants []*shape
		for _, variant := range list.list() {
			if alone {
				variants = append(variants, m.shape(variant, variant))
			} else {
				variants = append(variants, m.merge(rest, []*value{variant}))
			}
		}
		either := union(at, variants...)
		m.unions = append(m.unions, either)
		return either
	}
	return m.byType(c, at)
}

// onlyConstrains spots a union such as "this key or that one is required". It
// is better said in words than by a copy of the object for each variant.
func onlyConstrains(list *value) bool {
	return !slices.ContainsFunc(list.list(), func(v *value) bool { return givesStructure(v) || combines(v) })
}

func union(at *value, variants ...*shape) *shape {
	var flat []*shape
	for _, v := range variants {
		if v != nil && v.variants != nil && v.description == "" && v.notes == nil {
			flat = append(flat, v.variants...)
		} else if v != nil {
			flat = append(flat, v)
		}
	}
	switch len(flat) {
	case 0:
		return nil
	case 1:
		return flat[0]
	}
	return &shape{at: at, variants: flat}
}
