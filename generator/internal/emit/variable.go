package emit

import (
	"fmt"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/structgen/structgen/generator/internal/model"
	"github.com/structgen/structgen/runtime/pattern"
)

// variable declares a package-level variable for t, unless one with this value exists.
func (e *emitter) variable(t *model.Type, label, noun string, value *jen.Statement) *jen.Statement {
	key := fmt.Sprintf("%#v", jen.Id("_").Op("=").Add(value))
	if e.vars[key] == "" {
		e.vars[key] = e.model.Names.Helper("", label, noun)
		e.helpers = append(e.helpers, helper{t, jen.Var().Id(e.vars[key]).Op("=").Add(value)})
	}
	return jen.Id(e.vars[key])
}

func (e *emitter) enumVariable(t *model.Type) *jen.Statement {
	enum := e.schema("NewEnum").Add(wrapped("(", ")", t.Strings))
	for _, alias := range t.Aliases {
		enum.Dot("AddAlias").Call(literal(alias.Spelling), literal(alias.Value))
	}
	if t.EnumPrefix {
		enum.Dot("AllowPrefix").Call()
	}
	return e.variable(t, t.Label, "Enum", enum)
}

func needsBacktracking(source string) bool {
	_, isLinear := pattern.Translate(source)
	return !isLinear
}

// patternVariable links the backtracking engine only for what the standard library cannot match.
func (e *emitter) patternVariable(t *model.Type, noun, source string) *jen.Statement {
	// A Unicode property can expand to pages of ranges, which would end up in the file and in errors.
	const maxGrowth = 100
	var compiled *jen.Statement
	switch re2, ok := pattern.Translate(source); {
	case !ok:
		compiled = e.runtime("pattern", "MustCompile").Call(literal(source))
	case len(re2) > len(source)+maxGrowth && strings.Contains(strings.ToLower(source), `\p{`):
		compiled = e.runtime("pattern", "MustTranslate").Call(literal(source))
	default:
		compiled = e.qual("regexp", "regexp", "MustCompile").Call(literal(re2))
	}
	return e.variable(t, t.Label, noun, compiled)
}

func (e *emitter) ruleVariable(t *model.Type, rule model.Rule) *jen.Statement {
	validator := e.variable(rule.Root.Type, rule.Root.Name, "Validator", e.runtime("fallback", "New").Call(jen.Id(e.schemaText(rule.Root))))
	method := "At"
	if rule.Rest {
		method = "Rest"
	}
	return e.variable(t, t.Label, "Rule", validator.Dot(method).Call(literal(rule.Pointer)))
}
