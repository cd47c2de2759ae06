package model

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/structgen/structgen/generator/internal/schema"
	"github.com/structgen/structgen/runtime/fallback"
	"github.com/structgen/structgen/runtime/pattern"
	table "github.com/structgen/structgen/runtime/schema"
)

// maxTypes stops schemas whose unions multiply without end.
const maxTypes = 20_000

type builder struct {
	root      *Root
	validator *fallback.Schema // of root
	types     map[string]*Type
	merged    map[mergeKey]*schema.Node
	members   map[*schema.Node]map[string]member
	matchers  map[string]func(string) bool
	warnings  schema.WarningList
	err       error
}

// Build settles the types for roots, which have their Name and Node set.
func Build(roots []*Root, pkg Package) (*File, error) {
	b := &builder{
		types: map[string]*Type{}, merged: map[mergeKey]*schema.Node{},
		members: map[*schema.Node]map[string]member{}, matchers: map[string]func(string) bool{},
	}
	for _, root := range roots {
		b.root, root.Document = root, schema.NewDocument(root.Node)
		b.validator = fallback.New(string(root.Document.JSON))
		root.Type = b.build(conjoin(root.Node), origin{word: root.Name})
	}
	if b.err != nil {
		return nil, b.err
	}
	file := &File{Roots: roots, Warnings: b.warnings.Errors}
	seen := map[*Type]bool{}
	for _, root := range roots {
		walk(root.Type, seen, func(t *Type) { file.Types = append(file.Types, t) })
		root.summarize()
	}
	breakCycles(file.Types)
	return file, file.name(pkg)
}

func (b *builder) fail(c conjunction, format string, args ...any) {
	if b.err == nil {
		b.err = schema.Errorf(cmp.Or(append(slices.Clone(c.nodes), b.root.Node)...).Pos, format, args...)
	}
}

func (root *Root) summarize() {
	alternatives, requiredIn := root.Type.Alternatives(), map[string]int{}
	for _, t := range alternatives {
		for _, f := range t.properties() {
			if f.Required {
				if requiredIn[f.Key]++; requiredIn[f.Key] == len(alternatives) {
					root.Required = append(root.Required, f.Key)
				}
			}
			if f.Lineage {
				root.Lineage = append(root.Lineage, f.Key)
			}
		}
	}
	root.Lineage = distinct(root.Lineage)
}

func (t *Type) properties() []*Field {
	if t.Form != schema.Struct {
		return nil
	}
	return t.Fields
}

// build returns the type for c, null included.
func (b *builder) build(c conjunction, from origin) *Type {
	if binding := first(c, func(n *schema.Node) *schema.Binding { return n.Go }); binding != nil {
		return b.bound(c, binding, from)
	}
	kinds := c.kinds()
	if kinds&table.KindNull == 0 || kinds == table.KindNull && !b.needsRuleForNull(c) || b.isUntyped(c) {
		return b.core(c, from)
	}
	nullable, rules := b.acceptsNull(c), b.rulesForNull(c)
	c.mask &^= table.KindNull
	t := b.core(c, from)
	if !nullable {
		return t
	}
	wrapper := &Type{Form: schema.Pointer, Kinds: t.Kinds | table.KindNull, Elem: t, origin: from}
	if wrapper.Rules = rules; t.nilable() {
		wrapper.Form = Nullable
	}
	return wrapper
}

// isUntyped reports whether no Go type but any can hold the values of c.
func (b *builder) isUntyped(c conjunction) bool {
	kinds := c.kinds()
	if values, closed := c.values(); closed {
		return bits.OnesCount8(uint8(kinds&^table.KindNull)) > 1 || kinds&(table.KindArray|table.KindObject) != 0 && len(values) > 0
	}
	if c.typed() || bits.OnesCount8(uint8(kinds&^table.KindNull)) <= 1 {
		return false
	}
	// A union is typed if one of them has only typed branches.
	return !slices.ContainsFunc(c.unions, func(u union) bool {
		return !slices.ContainsFunc(u.branches(), func(branch *schema.Node) bool {
			return b.isUntyped(c.branch(branch))
		})
	})
}

// cached returns the type for c, and whether it is new and has to be filled in.
func (b *builder) cached(c conjunction, kinds table.Kind, from origin) (*Type, bool) {
	key := fmt.Sprint(c.key(), kinds, c.plain && kinds == table.KindString && c.any(isDateTime))
	if t := b.types[key]; t != nil {
		// Go can only say that a type contains itself by naming it.
		t.declared = t.declared || t.building || c.plain
		t.origin.adopt(c, kinds)
		return t, false
	}
	t := &Type{Kinds: kinds, origin: from, building: true, declared: c.plain}
	t.origin.adopt(c, kinds)
	t.Doc = first(c, func(n *schema.Node) string { return n.Description })
	if definition := t.origin.definition; definition != nil {
		t.Doc = first(conjoin(definition), func(n *schema.Node) string { return n.Description })
	}
	if b.types[key] = t; len(b.types) > maxTypes {
		b.fail(c, "the schema's unions combine into more than %d types; give them fewer branches, or nest them less", maxTypes)
		t.Form = Never
		return t, false
	}
	return t, true
}

// core returns the type for c, which is not nullable unless it is untyped.
func (b *builder) core(c conjunction, from origin) *Type {
	if c.kinds() == table.KindNull && !b.acceptsNull(c) {
		c.mask = 0
	}
	untyped := b.isUntyped(c)
	var refinements []*schema.Node
	if !untyped {
		c, refinements = b.simplify(c)
	}
	kinds := c.kinds()
	keyed := c
	keyed.terms = append(slices.Clone(c.terms), refinements...)
	t, isNew := b.cached(keyed, kinds, from)
	if !isNew {
		return t
	}
	defer func() { t.building = false }()
	switch {
	case kinds == 0:
		t.Form = Never
		return t
	case untyped:
		b.untyped(c, t)
		return t
	case kinds == table.KindNull:
		t.Form = Null
		return t
	}
	b.enforce(c, t, refinements...)
	if len(c.unions) > 0 || bits.OnesCount8(uint8(kinds)) > 1 {
		b.union(c, t)
		return t
	}
	b.enforceRare(c, t)
	switch kinds {
	case table.KindObject:
		b.object(c, t)
	case table.KindArray:
		b.list(c, t)
	default:
		b.scalar(c, t)
	}
	return t
}

func (b *builder) untyped(c conjunction, t *Type) {
	t.Form, t.declared = schema.Any, false
	values, closed := c.values()
	if closed {
		t.Among = schema.Marshal(values)
	}
	if !c.only(func(n *schema.Node) { n.Types, n.Enum, n.Const, n.Go = nil, nil, nil, nil }) || c.isInteger() && !closed {
		b.enforce(c, t, c.terms...)
	}
	for _, u := range c.unions {
		takesAll := func(branch *schema.Node) bool {
			return conjoin(branch).onlyTypes() && conjoin(branch).kinds() == table.KindAny
		}
		if u.exclusive || !slices.ContainsFunc(u.branches(), takesAll) {
			b.enforce(c, t, u.node)
		}
	}
}

// matcher compiles a pattern of n, to match keys at generation.
func (b *builder) matcher(n *schema.Node, source string) func(string) bool {
	if b.matchers[source] == nil {
		compiled, err := pattern.Compile(source)
		if errors.Is(err, pattern.ErrBackreference) {
			b.fail(conjoin(n), "%v", err)
		}
		if err != nil {
			b.fail(conjoin(n), "the pattern %q is no regular expression (%v); correct it", source, err)
			return func(string) bool { return false }
		}
		b.matchers[source] = compiled.MatchString
	}
	return b.matchers[source]
}
