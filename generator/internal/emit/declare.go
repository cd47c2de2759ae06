package emit

import (
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/structgen/structgen/generator/internal/model"
	"github.com/structgen/structgen/generator/internal/schema"
	"github.com/structgen/structgen/templates"
)

// declare writes a type that comes from a schema file.
func (e *emitter) declare(t *model.Type) {
	if t.Name == "" {
		return
	}
	e.add(comment(typeDoc(t)).Type().Id(t.Name).Add(e.structure(t)))
	if t.Constants != nil {
		e.add(comment(templates.ConstantsDoc(t.Name)).Const().DefsFunc(func(g *jen.Group) {
			for _, c := range t.Constants {
				value := jen.Id(c.Value)
				if t.Form == schema.String {
					value = literal(c.Value)
				}
				g.Id(c.Name).Id(t.Name).Op("=").Add(value)
			}
		}))
	}
	for _, union := range t.Unions {
		receiver := jen.Id(t.Name)
		if t.Form == schema.Struct {
			receiver = jen.Op("*").Id(t.Name)
		}
		e.add(jen.Func().Params(receiver).Id(marker(union)).Params().Block())
	}
	e.marshalers(t)
}

// marker is the method that the variants of a union have.
func marker(union *model.Type) string {
	return "is" + strings.ToUpper(string([]rune(union.Name)[:1])) + string([]rune(union.Name)[1:])
}

func (e *emitter) structOf(t *model.Type) *jen.Statement {
	return jen.StructFunc(func(g *jen.Group) {
		for _, f := range t.Fields {
			if f.Name == "" {
				continue
			}
			field := g.Add(comment(fieldDoc(f))).Id(f.Name).Add(e.goType(f.Type))
			if t.Form == schema.Struct {
				field.Tag(map[string]string{"json": tagOf(f)})
			}
		}
		switch {
		case t.Elem == nil:
		case t.Form == model.Tuple:
			g.Id(t.Extra).Index().Add(e.goType(t.Elem))
		default:
			g.Add(comment(templates.ExtraDoc(t.Extra))).Id(t.Extra).Map(jen.String()).Add(e.goType(t.Elem)).Tag(map[string]string{"json": "-"})
		}
	})
}

func tagOf(f *model.Field) string {
	switch {
	case !f.FitsTag():
		return "-"
	case f.Omit != "":
		return f.Key + "," + f.Omit
	}
	return f.Key
}

// marshalers gives a type the methods that encoding/json needs to handle it, if it needs any.
func (e *emitter) marshalers(t *model.Type) {
	doc := templates.UnmarshalUnionDoc
	if body := e.marshal(t); body != nil {
		doc = templates.UnmarshalDoc
		e.add(comment(templates.MarshalDoc).Func().Params(e.v().Id(t.Name)).Id("MarshalJSON").Params().
			Params(jen.Index().Byte(), jen.Error()).Block(body...))
	} else if t.Form == schema.Union || !holdsUnion(t) {
		return
	}
	e.add(comment(doc).Func().Params(e.v().Op("*").Id(t.Name)).Id("UnmarshalJSON").
		Params(e.local("data").Index().Byte()).Error().
		Block(jen.Return(e.runtime("encode", "Unmarshal").Call(e.local("data"), e.v(), jen.Id(e.function(t)), e.lookUpEntry(t)))))
}

// holdsUnion reports whether t has an interface in it that no other declared type takes care of.
func holdsUnion(t *model.Type) bool {
	return slices.ContainsFunc(t.Parts(), func(part *model.Type) bool {
		return part.Form == schema.Union || part.Name == "" && holdsUnion(part)
	})
}

func (e *emitter) marshal(t *model.Type) []jen.Code {
	rest, restType := jen.Nil(), jen.Types(jen.Any())
	if t.Elem != nil {
		rest, restType = e.v().Dot(t.Extra), jen.Null()
	}
	var members []jen.Code
	for _, f := range t.Fields {
		if f.Name == "" || t.Form == schema.Struct && f.FitsTag() {
			continue
		}
		var member composite
		member.set("Key", literal(f.Key), f.Key != "")
		member.set("Value", jen.Op("&").Add(e.v()).Dot(f.Name), true)
		member.set("Optional", jen.True(), !f.Required && f.Default == nil)
		members = append(members, e.runtime("encode", "Member").Add(member.inline()))
	}
	call := func(name string, args ...jen.Code) *jen.Statement {
		return jen.Return(e.runtime("encode", name).Add(restType).Custom(
			jen.Options{Open: "(", Close: ")", Separator: ",", Multi: members != nil}, append(args, members...)...))
	}
	switch {
	case t.Form == model.Tuple:
		return []jen.Code{call("Tuple", rest)}
	case t.Form == schema.Struct && (t.Elem != nil || members != nil):
		return []jen.Code{jen.Type().Add(e.local("plain")).Id(t.Name), call("Object", e.local("plain").Call(e.v()), rest)}
	}
	return nil
}
