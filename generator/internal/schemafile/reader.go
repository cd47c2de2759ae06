package schemafile

import (
	"encoding/json"
	"math"
	"math/big"

	"github.com/structgen/structgen/generator/internal/schema"
)

// reader fetches the keywords of one schema and checks the kinds of their
// values. Its methods return zero for one that is absent, ignored or faulty.
type reader struct {
	*converter
	occurrence
	draft draft
}

func (r reader) keyword(name string) *value { return r.draft.keyword(r.source, name) }

func (r reader) typed(name string, k kind) *value { return r.expect(r.keyword(name), k) }

// expect returns v if it is of kind k.
func (r reader) expect(v *value, k kind) *value {
	if v == nil || v.kind == k {
		return v
	}
	subject := v.key
	if v.parent.is(list) {
		subject = "each item of " + v.parent.key
	}
	r.fail(schema.Errorf(v.pos, "%s must be %s, not %s; correct or remove it", subject, k, v.describe()))
	return nil
}

func (r reader) number(name string) json.Number {
	return json.Number(r.typed(name, number).raw())
}

func (r reader) count(name string) *int {
	v := r.typed(name, number)
	if v == nil {
		return nil
	}
	exact := v.rat()
	if !exact.IsInt() || exact.Sign() < 0 {
		r.fail(schema.Errorf(v.pos, "%s cannot be %s; use a whole number, 0 or more", name, v.text))
		return nil
	}
	count := math.MaxInt32
	if exact.Cmp(big.NewRat(math.MaxInt32, 1)) < 0 {
		count = int(exact.Num().Int64())
	}
	return &count
}

// strings returns the strings in the list v, without repeats.
func (r reader) strings(v *value) []string {
	var all []string
	for _, item := range r.expect(v, list).parts(list) {
		all = append(all, r.expect(item, text).content())
	}
	return distinct(all)
}

func distinct(all []string) []string {
	var kept []string
	seen := map[string]bool{}
	for _, s := range all {
		if !seen[s] {
			seen[s] = true
			kept = append(kept, s)
		}
	}
	return kept
}

func (r reader) schema(name string) *schema.Node {
	if v := r.keyword(name); v != nil {
		return r.node(v, r.scope)
	}
	return nil
}

func (r reader) schemas(name string) []*schema.Node {
	var nodes []*schema.Node
	for _, item := range r.typed(name, list).parts(list) {
		nodes = append(nodes, r.node(item, r.scope))
	}
	return nodes
}

// namedSchemas is not nil for an empty object, which says that there are no properties.
func (r reader) namedSchemas(name string) []schema.Property {
	v := r.typed(name, object)
	if v == nil {
		return nil
	}
	properties := make([]schema.Property, len(v.children))
	for i, member := range v.children {
		properties[i] = schema.Property{Name: member.key, Schema: r.node(member, r.scope)}
	}
	return properties
}
