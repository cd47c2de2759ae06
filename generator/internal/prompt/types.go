package prompt

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
)

// kindsOf returns the types of n, or else those that its keywords speak of.
func kindsOf(n *schema.Node) []string {
	if n.Types != nil {
		return n.Types
	}
	var kinds []string
	if n.Properties != nil || n.Required != nil || n.PatternProperties != nil || n.PropertyNames != nil ||
		isData(n.AdditionalProperties) || isData(n.UnevaluatedProperties) || n.MinProperties != nil ||
		n.MaxProperties != nil || n.DependentRequired != nil || n.DependentSchemas != nil {
		kinds = append(kinds, "object")
	}
	if n.Items != nil || n.PrefixItems != nil || n.UnevaluatedItems != nil || n.Contains != nil ||
		n.MinItems != nil || n.MaxItems != nil || n.UniqueItems {
		kinds = append(kinds, "array")
	}
	if stringRules(n) != nil {
		kinds = append(kinds, "string")
	}
	if numberRules(n) != nil {
		kinds = append(kinds, "number")
	}
	return kinds
}

func (w *writer) typed(n *schema.Node, kind string, depth int) expression {
	switch kind {
	case "string":
		return constrained(expression{text: kind}, stringRules(n))
	case "integer":
		return constrained(expression{text: "int"}, numberRules(n))
	case "number":
		return constrained(expression{text: kind}, numberRules(n))
	case "array":
		return constrained(w.array(n, depth), w.arrayRules(n, depth))
	case "object":
		return constrained(w.object(n, depth), w.objectRules(n, depth))
	}
	return expression{text: kind}
}

func constrained(e expression, rules []string) expression {
	if rules == nil {
		return e
	}
	return expression{text: e.operand() + "(" + strings.Join(rules, ",") + ")", comments: e.comments}
}

func stringRules(n *schema.Node) []string {
	var rules []string
	for _, name := range []string{n.Format, n.ContentEncoding} {
		if name != "" {
			rules = append(rules, oneLine(name))
		}
	}
	rules = append(rules, countRule("length", n.MinLength, n.MaxLength)...)
	if n.Pattern != "" {
		rules = append(rules, "/"+escapeControls(n.Pattern)+"/")
	}
	return rules
}

func numberRules(n *schema.Node) []string {
	var rules []string
	add := func(relation string, bound json.Number) {
		if bound != "" {
			rules = append(rules, relation+string(bound))
		}
	}
	if n.Minimum != "" && n.Maximum != "" {
		add(string(n.Minimum)+"..", n.Maximum)
	} else {
		add(">=", n.Minimum)
		add("<=", n.Maximum)
	}
	add(">", n.ExclusiveMinimum)
	add("<", n.ExclusiveMaximum)
	add("multiple of ", n.MultipleOf)
	return rules
}

func countRule(what string, low, high *int) []string {
	hasLow := low != nil && *low > 0
	switch {
	case hasLow && high != nil && *low == *high:
		return []string{fmt.Sprintf("%s=%d", what, *low)}
	case hasLow && high != nil:
		return []string{fmt.Sprintf("%s %d..%d", what, *low, *high)}
	case hasLow:
		return []string{fmt.Sprintf("%s>=%d", what, *low)}
	case high != nil:
		return []string{fmt.Sprintf("%s<=%d", what, *high)}
	}
	return nil
}

func (w *writer) array(n *schema.Node, depth int) expression {
	rest := cmp.Or(n.Items, n.UnevaluatedItems, &schema.Node{})
	item := w.expression(rest, "", depth)
	list := expression{text: item.operand() + "[]"}
	if item.comments != nil {
		list.comments = []string{"Each: " + strings.Join(item.comments, " ")}
	}
	if n.PrefixItems == nil {
		return list
	}
	var items []string
	for _, e := range w.each(n.PrefixItems, "", depth) {
		items = append(items, e.inline())
	}
	if !rest.Never && (n.MaxItems == nil || *n.MaxItems > len(items)) {
		items = append(items, "..."+list.inline())
	}
	return expression{text: "[" + strings.Join(items, ",") + "]"}
}

func (w *writer) arrayRules(n *schema.Node, depth int) []string {
	rules := countRule("length", n.MinItems, n.MaxItems)
	if n.UniqueItems {
		rules = append(rules, "unique")
	}
	if n.Contains != nil {
		rules = append(rules, w.clause("contains", n.Contains, depth)+strings.Join(countRule(" times", n.MinContains, n.MaxContains), ""))
	}
	return rules
}

// member is one line of an object.
type member struct {
	property string // empty for an index signature
	key      string
	value    expression
}

func (m member) line(indent string) string {
	text := indent + m.key + ":" + m.value.text
	switch {
	case m.value.comments == nil:
		return text
	case strings.Contains(text, "\n"):
		return indent + m.value.heading() + text
	}
	return text + " " + strings.TrimSuffix(m.value.heading(), "\n")
}

// An object with no comments stays on one line up to this many bytes.
const maxInlineObject = 120

func (w *writer) object(n *schema.Node, depth int) expression {
	members := w.members(n, depth+1)
	if members == nil && n.Properties == nil && (n.AdditionalProperties == nil || !n.AdditionalProperties.Never) {
		return expression{text: "object"}
	}
	if w.variants[n] {
		return variant(members)
	}
	lines := make([]string, len(members))
	for i, m := range members {
		lines[i] = m.line("")
	}
	commented := slices.ContainsFunc(members, func(m member) bool { return m.value.comments != nil })
	if text := strings.Join(lines, ","); !commented && len(text) <= maxInlineObject && !strings.Contains(text, "\n") {
		return expression{text: "{" + text + "}"}
	}
	indent := strings.Repeat(" ", depth)
	for i, m := range members {
		lines[i] = m.line(indent)
	}
	return expression{text: "{\n" + strings.Join(lines, "\n") + "\n" + indent[min(depth, 1):] + "}"}
}

// members lists the lines of an object, whose values are at the given depth.
func (w *writer) members(n *schema.Node, depth int) []member {
	var members []member
	required, listed := map[string]bool{}, map[string]bool{}
	for _, name := range n.Required {
		required[name] = true
	}
	add := func(name string, value *schema.Node) {
		key := keyText(name)
		if isTag := w.tagged[n] && isConstant(value); !required[name] && !isTag {
			key += "?"
		}
		listed[name] = true
		members = append(members, member{name, key, w.expression(value, name, depth)})
	}
	for _, p := range n.Properties {
		add(p.Name, p.Schema)
	}
	for _, name := range n.Required {
		if !listed[name] {
			add(name, &schema.Node{})
		}
	}
	for _, p := range n.PatternProperties {
		members = append(members, member{key: "[key:/" + escapeControls(p.Name) + "/]", value: w.expression(p.Schema, "", depth)})
	}
	if rest := cmp.Or(n.AdditionalProperties, n.UnevaluatedProperties); isData(rest) {
		members = append(members, member{key: "[key:string]", value: w.expression(rest, "", depth)})
	}
	return members
}

// isData reports whether the schema for extra keys invites some.
func isData(rest *schema.Node) bool { return rest != nil && !rest.Never }

func (w *writer) objectRules(n *schema.Node, depth int) []string {
	rules := countRule("keys", n.MinProperties, n.MaxProperties)
	if names := w.clause("each key", n.PropertyNames, depth); names != "" && names != "each key(string)" {
		rules = append(rules, names)
	}
	for _, d := range n.DependentRequired {
		for _, name := range d.Required {
			rules = append(rules, keyText(d.Name)+" needs "+keyText(name))
		}
	}
	for _, d := range n.DependentSchemas {
		rules = append(rules, w.clause(keyText(d.Name)+" needs", d.Schema, depth))
	}
	return rules
}
