package model

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
)

func (b *builder) rule(n *schema.Node) Rule {
	return Rule{Root: b.root, Pointer: b.root.Document.Pointers[n]}
}

// enforce has the fallback validator check nodes as a whole.
func (b *builder) enforce(c conjunction, t *Type, nodes ...*schema.Node) {
	for _, n := range nodes {
		b.addRule(c, t, b.rule(n))
	}
}

// enforceRare has it check only what a decoder for c does not.
func (b *builder) enforceRare(c conjunction, t *Type) {
	for _, n := range c.terms {
		if isRare(n) {
			rule := b.rule(n)
			rule.Rest = true
			b.addRule(c, t, rule)
		}
	}
}

// addRule keeps one rule for each subschema, the fuller of two.
func (b *builder) addRule(c conjunction, t *Type, rule Rule) {
	if i := slices.IndexFunc(t.Rules, func(old Rule) bool { return old.Pointer == rule.Pointer }); i >= 0 {
		t.Rules[i].Rest = t.Rules[i].Rest && rule.Rest
		return
	}
	t.Rules = append(t.Rules, rule)
	if err := b.validator.Compile(); err != nil {
		b.fail(c, "%v; correct it", err)
	}
}

// isRare reports whether n has a keyword that only the fallback enforces.
func isRare(n *schema.Node) bool {
	return n.Not != nil && !rejectsAll(n) || n.If != nil || n.Metaschema != "" || n.Contains != nil || n.Format == "regex" ||
		len(n.DependentRequired) > 0 || len(n.DependentSchemas) > 0 || n.UnevaluatedItems != nil || n.UnevaluatedProperties != nil ||
		!fitsWord(n.MultipleOf)
}

// fitsWord reports whether the significant digits of n fit the reader's 64-bit arithmetic.
func fitsWord(n json.Number) bool {
	const mostDigits = 19
	mantissa, _, _ := strings.Cut(strings.ToLower(string(n)), "e")
	return len(strings.Trim(strings.ReplaceAll(mantissa, ".", ""), "0")) <= mostDigits
}
