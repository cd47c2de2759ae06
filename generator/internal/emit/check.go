package emit

import (
	"go/types"
	"reflect"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/structgen/structgen/generator/internal/model"
	"github.com/structgen/structgen/generator/internal/schema"
	"github.com/structgen/structgen/runtime/format"
)

// needsTier2 reports whether t has a constraint that its decoder does not check.
func needsTier2(t *model.Type) bool {
	hasCount := t.MinCount != nil || t.MaxCount != nil
	switch {
	case t.Rules != nil, t.Among != nil, t.KeyRules != nil, t.Form == model.Never:
		return true
	case t.Unique && !isComparableAsJSON(t), slices.ContainsFunc(t.Patterns, needsBacktracking):
		return true
	case t.Form == schema.Text || t.Form == schema.Time || t.Form == schema.Bytes: // The Go value does not keep the string.
		return hasCount || t.Strings != nil || t.Patterns != nil || t.Formats != nil
	case isOpaque(t):
		return t.Elem != nil && !t.Quoted && hasChecks(t.Elem)
	}
	return t.Form == schema.Struct && hasCount
}

func hasChecks(t *model.Type) bool {
	checks := t.Checks
	checks.Grouped = false // Tier 1 takes plain numbers only.
	return !reflect.ValueOf(checks).IsZero()
}

// isComparableAsJSON reports whether Go's == on the items of t is JSON's equality.
func isComparableAsJSON(t *model.Type) bool {
	if t.Form != schema.Slice || hasHook(t.Elem) {
		return false
	}
	form := t.Elem.Form
	return form == schema.String || form == schema.Int || form == schema.Uint || form == schema.Bool
}

// checks returns the statements that validate the value at to.
func (e *emitter) checks(t *model.Type, to destination) (statements []jen.Code) {
	if needsTier2(t) {
		return nil
	}
	check := func(condition jen.Code) { statements = append(statements, e.r().Dot("Check").Call(condition)) }
	value := to.value
	if basic, ok := underlying(t).(*types.Basic); ok && (basic.Kind() == types.Int || basic.Kind() == types.Uint) && hasWideBound(t) {
		// The bound does not fit an int on every platform.
		value = func() *jen.Statement { return jen.Id(basic.Name() + "64").Call(to.value()) }
	}
	for _, bound := range [][2]string{{">=", t.Min}, {">", t.Above}, {"<=", t.Max}, {"<", t.Below}} {
		if bound[1] != "" {
			check(value().Op(bound[0]).Id(bound[1]))
		}
	}
	if t.Numbers != nil {
		statements = append(statements, e.scan("CheckOneOf").CallFunc(func(g *jen.Group) {
			g.Add(e.r())
			g.Add(value())
			for _, number := range t.Numbers {
				g.Id(number)
			}
		}))
	}
	if t.Bool != nil {
		statements = append(statements, e.scan("CheckOneOf").Call(e.r(), value(), jen.Lit(*t.Bool)))
	}
	for _, divisor := range t.MultipleOf {
		statements = append(statements, e.r().Dot("CheckMultiple").Call(jen.Lit(divisor)))
	}
	switch t.Form {
	case schema.String:
		statements = append(statements, e.stringChecks(t, to)...)
	case schema.Slice, schema.Map:
		if t.MinCount != nil {
			check(jen.Len(value()).Op(">=").Lit(*t.MinCount))
		}
		if t.MaxCount != nil {
			check(jen.Len(value()).Op("<=").Lit(*t.MaxCount))
		}
	}
	if t.Unique {
		statements = append(statements, e.scan("CheckUnique").Call(e.r(), value()))
	}
	if t.Validates {
		statements = append(statements, e.r().Dot("Validate").Call(e.convertToValidator(t, to.pointer())))
	}
	return statements
}

func underlying(t *model.Type) types.Type {
	if t.Go == nil {
		return nil
	}
	return t.Go.Underlying()
}

func hasWideBound(t *model.Type) bool {
	return slices.ContainsFunc(append([]string{t.Min, t.Max}, t.Numbers...), func(n string) bool { return len(n) >= len("2147483648") })
}

func (e *emitter) stringChecks(t *model.Type, to destination) (statements []jen.Code) {
	check := func(name string, argument jen.Code) {
		statements = append(statements, e.scan(name).Call(e.r(), to.value(), argument))
	}
	if t.MinCount != nil {
		check("CheckMinLength", jen.Lit(*t.MinCount))
	}
	if t.MaxCount != nil {
		check("CheckMaxLength", jen.Lit(*t.MaxCount))
	}
	for _, source := range t.Patterns {
		check("CheckString", e.patternVariable(t, "Pattern", source).Dot("MatchString"))
	}
	for _, name := range t.Formats {
		_, function := format.Lookup(name)
		check("CheckString", e.runtime("format", function))
	}
	return statements
}
