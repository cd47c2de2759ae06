package model

import (
	"slices"

	"github.com/structgen/structgen/generator/internal/schema"
	table "github.com/structgen/structgen/runtime/schema"
)

// acceptsNull reports whether null fits c, rare keywords aside.
func (b *builder) acceptsNull(c conjunction) bool {
	if b.needsRuleForNull(c) {
		return c.kinds()&table.KindNull != 0
	}
	for _, u := range c.unions {
		fits := 0
		for _, branch := range u.branches() {
			if b.acceptsNull(c.branch(branch)) {
				fits++
			}
		}
		if fits == 0 || u.exclusive && fits > 1 {
			return false
		}
	}
	return c.kinds()&table.KindNull != 0
}

// rulesForNull returns the rules that could refuse null.
func (b *builder) rulesForNull(c conjunction) []Rule {
	var rules []Rule
	for _, n := range c.terms {
		if n.Not != nil || n.If != nil || n.Metaschema != "" {
			rules = appendNew(rules, b.rule(n))
		}
	}
	for _, u := range c.unions {
		if c.hidesMatches(u) || slices.ContainsFunc(u.branches(), func(branch *schema.Node) bool {
			alone := conjoin(branch)
			return alone.kinds()&table.KindNull != 0 && b.needsRuleForNull(alone)
		}) {
			rules = appendNew(rules, b.rule(u.node))
		}
	}
	return rules
}

func (b *builder) needsRuleForNull(c conjunction) bool { return len(b.rulesForNull(c)) > 0 }
