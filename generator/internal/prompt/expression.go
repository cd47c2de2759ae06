package prompt

import (
	"slices"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
)

// expression is a type. Its comments rise to the nearest line that can hold them.
type expression struct {
	text     string
	compound bool // needs parentheses as an operand
	comments []string
}

const anything = "any"

func (e expression) operand() string {
	if e.compound {
		return "(" + e.text + ")"
	}
	return e.text
}

// inline returns e with its comments, where they cannot rise.
func (e expression) inline() string {
	if e.comments == nil {
		return e.text
	}
	return e.text + "/* " + strings.ReplaceAll(strings.Join(e.comments, " "), "*/", "* /") + " */"
}

// expression writes n. A title that repeats label, its key or name, is left out.
func (w *writer) expression(n *schema.Node, label string, depth int) expression {
	if n.Never {
		return expression{text: "never"}
	}
	var alternatives []expression
	if n.Const != nil {
		alternatives = append(alternatives, expression{text: literal(n.Const)})
	} else if n.Enum != nil {
		for _, value := range n.Enum {
			alternatives = append(alternatives, expression{text: literal(value)})
		}
	} else if kinds := kindsOf(n); kinds != nil {
		for _, kind := range kinds {
			alternatives = append(alternatives, w.typed(n, kind, depth))
		}
	} else {
		return w.combine(n, label, depth, nil)
	}
	own := union(alternatives)
	if n.Const != nil || n.Enum != nil {
		own = constrained(own, slices.Concat(stringRules(n), numberRules(n)))
	}
	return w.combine(n, label, depth, []expression{own})
}

// combine intersects terms, which are what n says by itself, with its subschemas.
func (w *writer) combine(n *schema.Node, label string, depth int, terms []expression) expression {
	if n.Ref != nil {
		terms = append(terms, w.reference(n.Ref, depth))
	}
	if n.Metaschema != "" {
		terms = append(terms, expression{text: "JSONSchema"})
	}
	terms = append(terms, w.each(n.AllOf, label, depth)...)
	if n.AnyOf != nil {
		terms = append(terms, w.either(n.AnyOf, label, depth))
	}
	if n.OneOf != nil {
		either := w.either(n.OneOf, label, depth)
		if slices.ContainsFunc(n.OneOf, isCondition) {
			either = constrained(either, []string{"exactly one"})
		}
		terms = append(terms, either)
	}
	if n.Not != nil {
		terms = append(terms, expression{text: w.clause("not", n.Not, depth)})
	}
	if n.If != nil {
		terms = append(terms, expression{text: w.clause("if", n.If, depth) + w.clause("then", n.Then, depth) + w.clause("else", n.Else, depth)})
	}
	e := intersection(terms)
	e.comments = addComments(comments(n, label), e.comments)
	return e
}

// isCondition spots a variant such as {"required": ["a"]}, which is likely to
// overlap with the others.
func isCondition(n *schema.Node) bool {
	return n.Types == nil && n.Const == nil && n.Enum == nil && len(bases(n)) == 0
}

func (w *writer) each(nodes []*schema.Node, label string, depth int) []expression {
	var all []expression
	for _, n := range nodes {
		all = append(all, w.expression(n, label, depth))
	}
	return all
}

func (w *writer) either(branches []*schema.Node, label string, depth int) expression {
	w.noteTags(branches)
	return union(w.each(branches, label, depth))
}

// clause writes "word(type)", or nothing for an absent n.
func (w *writer) clause(word string, n *schema.Node, depth int) string {
	if n == nil {
		return ""
	}
	return word + "(" + w.expression(n, "", depth).inline() + ")"
}

func union(variants []expression) expression {
	switch {
	case len(variants) == 0:
		return expression{text: "never"}
	case len(variants) == 1:
		return variants[0]
	case len(variants) == 2 && variants[1].inline() == "null":
		return expression{variants[0].text + "|null", true, variants[0].comments}
	}
	texts := make([]string, len(variants))
	for i, v := range variants {
		texts[i] = v.inline()
	}
	return expression{text: strings.Join(texts, "|"), compound: true}
}

func intersection(terms []expression) expression {
	e := expression{text: anything}
	var operands []string
	for _, term := range terms {
		e.comments = addComments(e.comments, term.comments)
		if term.text == anything || term.text == "object" && len(operands) > 0 || slices.Contains(operands, term.operand()) {
			continue
		}
		e.text, e.compound = term.text, term.compound
		operands = append(operands, term.operand())
	}
	if len(operands) > 1 {
		e.text, e.compound = strings.Join(operands, "&"), true
	}
	return e
}

func addComments(to, more []string) []string {
	for _, comment := range more {
		if !slices.Contains(to, comment) {
			to = append(to, comment)
		}
	}
	return to
}
