package emit

import (
	"fmt"
	"go/types"

	"github.com/dave/jennifer/jen"

	"github.com/structgen/structgen/generator/internal/model"
	"github.com/structgen/structgen/generator/internal/schema"
	table "github.com/structgen/structgen/runtime/schema"
)

// destination is where a value is decoded to. Statements change when they are
// extended, so each use makes a new one.
type destination struct {
	pointer, value func() *jen.Statement
}

func variableDestination(variable func() *jen.Statement) destination {
	return destination{func() *jen.Statement { return jen.Op("&").Add(variable()) }, variable}
}

func pointerDestination(pointer func() *jen.Statement) destination {
	return destination{pointer, func() *jen.Statement { return jen.Op("*").Add(pointer()) }}
}

func (e *emitter) r() *jen.Statement { return e.local("r") }
func (e *emitter) v() *jen.Statement { return e.local("v") }

// hasFunction reports whether t is decoded by a function of its own wherever it is used.
func hasFunction(t *model.Type) bool {
	switch t.Form {
	case schema.Struct, schema.Map, schema.Union, schema.Array, model.Tuple:
		return true
	case schema.Slice, schema.Pointer:
		if _, isNamed := t.Go.(*types.Named); isNamed || t.Name != "" {
			return true
		}
	}
	return hasHook(t)
}

// function returns the name of a function that decodes t.
func (e *emitter) function(t *model.Type) string {
	if name := e.funcs[t]; name != "" {
		return name
	}
	signature := jen.Params(e.r().Op("*").Add(e.scan("Reader")), e.v().Op("*").Add(e.goType(t)))
	var key any = t
	var body []jen.Code
	if !hasFunction(t) { // Then it is small, cannot refer to itself, and may equal another.
		body = e.body(t, pointerDestination(e.v))
		key = fmt.Sprintf("%#v", jen.Func().Id("_").Add(signature).Block(body...))
	}
	if e.funcs[key] == "" {
		name := e.model.Names.Helper("decode", t.Label, "")
		e.funcs[key] = name
		e.pending = append(e.pending, func() {
			if body == nil {
				body = e.body(t, pointerDestination(e.v))
			}
			e.helpers = append(e.helpers, helper{t, jen.Func().Id(name).Add(signature).Block(body...)})
		})
	}
	e.funcs[t] = e.funcs[key]
	return e.funcs[t]
}

// decoder returns a function value that decodes t.
func (e *emitter) decoder(t *model.Type) *jen.Statement {
	if isPrimitive(t) {
		return e.scan(primitiveName(t))
	}
	return jen.Id(e.function(t))
}

// isPrimitive reports whether one function of package scan decodes and validates t.
func isPrimitive(t *model.Type) bool {
	return primitiveName(t) != "" && !hasChecks(t) && t.Elem == nil && (!isOpaque(t) || t.Kinds == table.KindAny || t.Form == schema.Number)
}

// primitiveName returns the function of package scan that reads t, constraints aside, or "".
func primitiveName(t *model.Type) string {
	if t.Form == schema.Float {
		return "Read" + numberTypeName(t)
	}
	return map[schema.Form]string{
		schema.Bool: "ReadBool", schema.Int: "ReadInt", schema.Uint: "ReadUint", schema.String: "ReadString",
		schema.Number: "ReadNumber", schema.Any: "ReadAny", schema.Raw: "ReadRaw", schema.Bytes: "ReadBase64",
	}[t.Form]
}

// decode returns the statements that decode t to a destination.
func (e *emitter) decode(t *model.Type, to destination) []jen.Code {
	if hasFunction(t) {
		return []jen.Code{jen.Id(e.function(t)).Call(e.r(), to.pointer())}
	}
	return e.body(t, to)
}

func (e *emitter) body(t *model.Type, to destination) (statements []jen.Code) {
	if hasHook(t) {
		statements = append(statements, jen.If(e.scan("ReadReference").Call(e.r(), to.pointer())).Block(jen.Return()))
	}
	if needsTier2(t) {
		statements = append(statements, e.r().Dot("RequireTrusted").Call())
	} else if isOpaque(t) && !t.Quoted && t.Kinds != table.KindAny && t.Form != schema.Number {
		statements = append(statements, e.r().Dot("CheckKind").Call(e.kinds(t.Kinds)))
	}
	return append(append(statements, e.read(t, to)...), e.checks(t, to)...)
}

func (e *emitter) read(t *model.Type, to destination) []jen.Code {
	call := func(name string, arguments ...jen.Code) []jen.Code {
		return []jen.Code{e.scan(name).Call(append([]jen.Code{e.r(), to.pointer()}, arguments...)...)}
	}
	switch {
	case t.Quoted:
		return call("ReadQuoted", e.decoder(t.Elem))
	case t.Form == schema.String && t.Strings != nil:
		return call("ReadEnum", e.enumVariable(t))
	case primitiveName(t) != "":
		return call(primitiveName(t))
	}
	switch t.Form {
	case schema.Time:
		return call("ReadFormatted", e.runtime("format", "ParseDateTime"))
	case schema.Map:
		if t.Key == nil {
			return call("ReadMap", e.scan("ReadString"), e.decoder(t.Elem))
		}
		return call("ReadMap", e.decoder(t.Key), e.decoder(t.Elem))
	case schema.Slice:
		return e.readSlice(t, to)
	case schema.Struct:
		return e.readStruct(t)
	case schema.Array, model.Tuple:
		return e.readPositional(t)
	case schema.Union:
		return e.readUnion(t)
	case schema.Pointer, model.Nullable:
		return e.readOptional(t, to)
	case schema.Text:
		return []jen.Code{e.r().Dot("ReadTextUnmarshaler").Call(to.pointer())}
	case schema.JSON:
		return []jen.Code{e.r().Dot("ReadJSONUnmarshaler").Call(e.unmarshaler(t, to))}
	case model.Null:
		return []jen.Code{e.r().Dot("Check").Call(e.r().Dot("ReadNull").Call())}
	}
	return nil
}

func (e *emitter) readOptional(t *model.Type, to destination) []jen.Code {
	var statements []jen.Code
	allocate := func() *jen.Statement { return e.scan("Allocate").Call(to.pointer()) }
	switch p := func() *jen.Statement { return e.local("p") }; {
	case t.Form == model.Nullable:
		statements = e.decode(t.Elem, to)
	case hasFunction(t.Elem) || isPrimitive(t.Elem):
		statements = e.decode(t.Elem, pointerDestination(allocate))
	case storesNothing(t.Elem):
		statements = append([]jen.Code{allocate()}, e.decode(t.Elem, to)...)
	default:
		statements = append([]jen.Code{p().Op(":=").Add(allocate())}, e.decode(t.Elem, pointerDestination(p))...)
	}
	if t.Kinds&table.KindNull == 0 {
		return statements
	}
	return []jen.Code{jen.If(jen.Op("!").Add(e.r()).Dot("ReadNull").Call()).Block(statements...)}
}

// storesNothing reports whether the statements for t never name their destination, so that a variable for it would be unused.
func storesNothing(t *model.Type) bool {
	return !hasFunction(t) && (t.Form == model.Null || t.Form == model.Never || t.Form == model.Nullable && storesNothing(t.Elem))
}

// unmarshaler returns a json.Unmarshaler that decodes t to a destination.
func (e *emitter) unmarshaler(t *model.Type, to destination) *jen.Statement {
	switch {
	case t.ResultSchema != "":
		return e.runtime("fallback", "CheckResult").Call(to.pointer(), literal(t.ResultSchema))
	case t.HasUnmarshalFrom:
		return e.runtime("encode", "Delegate").Call(to.pointer())
	}
	return to.pointer()
}
