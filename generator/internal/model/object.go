package model

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
	table "github.com/structgen/structgen/runtime/schema"
)

func (c conjunction) keys() []string {
	var keys []string
	for _, n := range c.terms {
		for _, p := range n.Properties {
			keys = append(keys, p.Name)
		}
	}
	return distinct(keys)
}

// member is what one schema says of one key.
type member struct {
	schema   *schema.Node
	required bool
}

func (b *builder) member(n *schema.Node, key string) member {
	members, indexed := b.members[n]
	if !indexed {
		members = map[string]member{}
		for _, p := range n.Properties {
			members[p.Name] = member{schema: p.Schema}
		}
		for _, name := range n.Required {
			members[name] = member{members[name].schema, true}
		}
		b.members[n] = members
	}
	return members[key]
}

func (b *builder) declares(c conjunction, key string) bool {
	return c.any(func(n *schema.Node) bool { return b.member(n, key).schema != nil })
}

func (b *builder) requires(c conjunction, key string) bool {
	return c.any(func(n *schema.Node) bool { return b.member(n, key).required })
}

// property returns the schemas that apply to the value of key.
func (b *builder) property(c conjunction, key string) []*schema.Node {
	var nodes []*schema.Node
	for _, n := range c.terms {
		before := len(nodes)
		if declared := b.member(n, key).schema; declared != nil {
			nodes = append(nodes, declared)
		}
		for _, p := range n.PatternProperties {
			if b.matcher(n, p.Name)(key) {
				nodes = append(nodes, p.Schema)
			}
		}
		if len(nodes) == before && n.AdditionalProperties != nil {
			nodes = append(nodes, n.AdditionalProperties)
		}
	}
	return nodes
}

func (b *builder) object(c conjunction, t *Type) {
	for _, n := range c.terms {
		t.narrow(n.MinProperties, n.MaxProperties)
	}
	declared := c.keys()
	keys := distinct(slices.Concat(declared, c.required()))
	others := b.others(c, t, len(declared) == 0)
	if t.Form = schema.Struct; len(keys) == 0 && others != nil {
		t.Form = schema.Map
	} else {
		t.declared = true
	}
	for _, n := range c.terms {
		if names := conjoin(n.PropertyNames); names.onlyTypes() && names.kinds()&table.KindString != 0 {
			continue
		}
		names := conjoin(n.PropertyNames)
		names.mask, names.plain = table.KindString, names.any(isDateTime)
		if t.Form == schema.Map && t.Key == nil && t.KeyRules == nil && names.kinds() != 0 && len(names.unions) == 0 {
			t.Key = b.core(names, origin{parent: t, word: "Key"})
		} else {
			b.enforce(c, t, n)
		}
	}
	terms := indexTerms(c)
	for _, key := range keys {
		f := b.field(terms.narrow(key, b.property), t, key)
		if f.Type.Form != Never || f.Required || t.Others != RejectKeys || t.KeyRules != nil {
			t.Fields = append(t.Fields, f)
		}
		f.Type, f.Omit = optional(f)
	}
	if others != nil {
		t.Elem = b.build(*others, origin{parent: t, word: "Value"})
	}
}

// others settles what becomes of undeclared keys, and returns the schema of those that are kept.
func (b *builder) others(c conjunction, t *Type, freeForm bool) *conjunction {
	var additional []*schema.Node
	var patterned []*schema.Node
	for _, n := range c.terms {
		if n.AdditionalProperties != nil {
			additional = append(additional, n.AdditionalProperties)
		}
		if len(n.PatternProperties) > 0 {
			patterned = append(patterned, n)
		}
	}
	rest := conjoin(additional...)
	closed := rest.kinds() == 0
	if closed {
		t.Others = RejectKeys
	}
	if patterned == nil {
		// A skipped key would be missing from the value that a rule or a count is about.
		if closed || additional == nil && !freeForm && t.Rules == nil && t.MinCount == nil {
			return nil
		}
		t.Others = KeepKeys
		return &rest
	}
	n := patterned[0]
	value := n.PatternProperties[0].Schema
	alike := !slices.ContainsFunc(n.PatternProperties, func(p schema.Property) bool { return !sameSchema(p.Schema, value) })
	alone := len(patterned) == 1 && (additional == nil || len(additional) == 1 && n.AdditionalProperties != nil)
	kept := conjoin(value)
	switch {
	case alike && alone && (closed || additional == nil && t.Rules == nil && t.MinCount == nil):
		for _, p := range n.PatternProperties {
			b.matcher(n, p.Name)
			t.KeyRules = append(t.KeyRules, p.Name)
		}
	case alike && alone && additional != nil && sameSchema(value, additional[0]):
		t.Others = KeepKeys
	default: // The values have no one type.
		b.enforce(c, t, slices.DeleteFunc(slices.Clone(c.terms), func(n *schema.Node) bool {
			return n.AdditionalProperties == nil && len(n.PatternProperties) == 0
		})...)
		t.Others, kept = KeepKeys, conjoin()
	}
	return &kept
}

func sameSchema(a, b *schema.Node) bool {
	return a == b || bytes.Equal(schema.NewDocument(a).JSON, schema.NewDocument(b).JSON)
}

var (
	lineageNames = []string{"taskid", "sourcepainid", "sourcetaskid", "sourcerunids", "sourceartifactid", "sourcerefs"}
	separators   = strings.NewReplacer("_", "", "-", "", " ", "")
)

func (b *builder) field(c conjunction, t *Type, key string) *Field {
	nodes := b.property(c, key)
	value := conjoin(nodes...)
	f := &Field{Key: key, Required: b.requires(c, key)}
	from := origin{parent: t, field: f}
	if len(nodes) == 1 && t.Go == nil { // Then all that inherit the property share its type.
		if i := slices.IndexFunc(c.terms, func(n *schema.Node) bool { return isDefinition(n) && b.member(n, key).schema != nil }); i >= 0 {
			from.owner = c.terms[i]
		}
	}
	f.Type = b.build(value, from)
	f.Aliases = first(value, func(n *schema.Node) []string { return n.Aliases })
	for _, n := range nodes {
		f.Doc, f.Deprecated = cmp.Or(f.Doc, n.Description), f.Deprecated || n.Deprecated
	}
	if f.Type.Core().origin.definition == nil {
		f.Doc = cmp.Or(f.Doc, f.Type.Core().Doc)
	}
	f.Lineage = slices.Contains(lineageNames, strings.ToLower(separators.Replace(key)))
	if marked := first(value, func(n *schema.Node) *bool { return n.Lineage }); marked != nil {
		f.Lineage = *marked
	}
	for _, alias := range f.Aliases {
		if b.declares(c, alias) {
			b.fail(value, "the alias %q of %q is the key of a property; choose another", alias, key)
		}
	}
	b.applyDefault(t, f, nodes)
	return f
}

// findViolation returns what nodes expect instead of value, or "".
func (b *builder) findViolation(value json.RawMessage, nodes []*schema.Node) (problem string) {
	var decoded any
	decoder := json.NewDecoder(bytes.NewReader(value))
	decoder.UseNumber()
	_ = decoder.Decode(&decoded) // The front ends have checked its syntax.
	var call table.Call
	for _, n := range nodes {
		b.validator.At(b.root.Document.Pointers[n])(&call, decoded, func(_, expected string) { problem = cmp.Or(problem, expected) })
	}
	if call.Err != nil {
		return "a value within the limits (" + call.Err.Error() + ")"
	}
	return problem
}

// holds reports whether the Go type has room for a value that its schema allows.
func (t *Type) holds(value json.RawMessage) bool {
	if core := t.Core(); core.Form == schema.Int && kindOf(value) == table.KindNumber {
		return rational(json.Number(value)).Num().IsInt64()
	}
	return t.Kinds&kindOf(value) != 0
}

// optional returns the type and json option that tell an absent field from a present one.
func optional(f *Field) (*Type, string) {
	switch t := f.Type; {
	case f.Required || f.Default != nil:
		return t, ""
	case t.Form == schema.Pointer && t.Elem.refusesZero(): // Null and absence are alike, and zero can stand for both.
		plain := *t
		plain.Form = Nullable
		return &plain, "omitempty"
	case t.Form == schema.Slice || t.Form == schema.Map || t.Form == Nullable:
		return t, "omitzero" // An empty one stays.
	case t.nilable() || t.refusesZero():
		return t, "omitempty"
	default:
		return pointerTo(t), "omitempty"
	}
}
