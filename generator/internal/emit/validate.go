package emit

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/structgen/structgen/generator/internal/gotypes"
	"github.com/structgen/structgen/generator/internal/model"
)

func needsValidateAdapter(t *model.Type) bool {
	return t.Go != nil && gotypes.FindValidateCall(t.Go).NeedsAdapter
}

// convertToValidator returns pointer, which points to a t, as a value with the method Validate() error.
func (e *emitter) convertToValidator(t *model.Type, pointer jen.Code) jen.Code {
	if !needsValidateAdapter(t) {
		return pointer
	}
	key := "adapter of " + t.Go.String()
	if e.vars[key] == "" {
		name := e.model.Names.Helper("", t.Label, "Adapter")
		e.vars[key] = name
		e.helpers = append(e.helpers,
			helper{t, jen.Type().Id(name).Add(e.spell(t.Go))},
			helper{t, jen.Func().Params(e.v().Op("*").Id(name)).Id("Validate").Params().Error().Block(e.adaptValidate(t)...)},
		)
	}
	return jen.Parens(jen.Op("*").Id(e.vars[key])).Call(pointer)
}

// adaptValidate returns the statements that call the Validate method of t and return its verdict as an error.
func (e *emitter) adaptValidate(t *model.Type) []jen.Code {
	method := gotypes.FindValidateCall(t.Go)
	call := jen.Parens(jen.Op("*").Add(e.spell(t.Go))).Call(e.v()).Dot("Validate").CallFunc(func(g *jen.Group) {
		if method.TakesContext {
			g.Add(e.qual("context", "context", "Background")).Call()
		}
	})
	err := func() *jen.Statement { return e.local("err") }
	returnRejection := func() jen.Code {
		return jen.Return(e.qual("errors", "errors", "New").Call(jen.Lit("Validate returned false")))
	}
	var statements []jen.Code
	switch method.Result {
	case gotypes.ReturnsError:
		return []jen.Code{jen.Return(call)}
	case gotypes.ReturnsErrorList:
		return []jen.Code{jen.Return(e.qual("errors", "errors", "Join").Call(call.Op("...")))}
	case gotypes.ReturnsBool:
		statements = append(statements, jen.If(jen.Op("!").Add(call)).Block(returnRejection()))
	case gotypes.ReturnsBoolAndError:
		return []jen.Code{
			jen.List(e.local("ok"), err()).Op(":=").Add(call),
			jen.If(err().Op("==").Nil().Op("&&").Op("!").Add(e.local("ok"))).Block(returnRejection()),
			jen.Return(err()),
		}
	case gotypes.ReturnsNilableError:
		statements = append(statements, jen.If(err().Op(":=").Add(call), err().Op("!=").Nil()).Block(jen.Return(err())))
	case gotypes.ReturnsErrorCollection:
		statements = append(statements, jen.If(err().Op(":=").Add(call), jen.Len(err()).Op(">").Lit(0)).Block(jen.Return(err())))
	}
	return append(statements, jen.Return(jen.Nil()))
}

// validatingHook returns the hook that decodes a t and calls its Validate method.
func (e *emitter) validatingHook(t *model.Type) jen.Code {
	decode := e.function(t)
	if !needsValidateAdapter(t) {
		return e.scan("NewValidatingHook").Call(jen.Id(decode))
	}
	key := fmt.Sprint("hook of ", decode)
	if e.vars[key] == "" {
		e.vars[key] = e.model.Names.Helper("validate", t.Label, "")
		local := e.local
		// The call through an interface lets the method use its own parser without an initialization cycle.
		validator := e.scan("Validator").Call(e.convertToValidator(t, jen.Op("&").Add(e.v())))
		function := jen.Func().Id(e.vars[key]).Params(local("text").String(), local("references").Index().Any()).Params(jen.Any(), jen.Error()).Block(
			jen.Var().Add(e.v(), e.goType(t)),
			local("err").Op(":=").Add(e.scan("DecodeTrusted")).Call(local("text"), local("references"), jen.Op("&").Add(e.v()), jen.Id(decode)),
			jen.If(local("err").Op("==").Nil()).Block(local("err").Op("=").Add(validator).Dot("Validate").Call()),
			jen.Return(e.v(), local("err")),
		)
		e.helpers = append(e.helpers, helper{t, function})
	}
	return jen.Id(e.vars[key])
}
