package emit

import (
	"go/types"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/structgen/structgen/generator/internal/gotypes"
	"github.com/structgen/structgen/generator/internal/model"
	"github.com/structgen/structgen/generator/internal/schema"
)

// goType returns the Go type of t.
func (e *emitter) goType(t *model.Type) *jen.Statement {
	switch {
	case t.Go != nil:
		return e.spell(t.Go)
	case t.Name != "":
		return jen.Id(t.Name)
	}
	return e.structure(t)
}

// structure spells out a type from a schema file.
func (e *emitter) structure(t *model.Type) *jen.Statement {
	switch t.Form {
	case schema.Bool:
		return jen.Bool()
	case schema.Int:
		return jen.Int64()
	case schema.Uint:
		return jen.Uint64()
	case schema.Float:
		return jen.Float64()
	case schema.String:
		return jen.String()
	case schema.Number:
		return e.qual("encoding/json", "json", "Number")
	case schema.Time:
		return e.qual("time", "time", "Time")
	case schema.Slice:
		return jen.Index().Add(e.goType(t.Elem))
	case schema.Array:
		return jen.Index(jen.Lit(*t.MaxCount)).Add(e.goType(t.Elem))
	case schema.Map:
		if t.Key != nil {
			return jen.Map(e.goType(t.Key)).Add(e.goType(t.Elem))
		}
		return jen.Map(jen.String()).Add(e.goType(t.Elem))
	case schema.Pointer:
		return jen.Op("*").Add(e.goType(t.Elem))
	case model.Nullable:
		return e.goType(t.Elem)
	case schema.Struct, model.Tuple:
		return e.structOf(t)
	case schema.Union:
		return jen.Interface(jen.Id(marker(t)).Params())
	}
	return jen.Any()
}

// spell writes a type of the user's, for which [gotypes.CanName] holds.
func (e *emitter) spell(t types.Type) *jen.Statement {
	switch t := t.(type) {
	case *types.Named, *types.Alias:
		return e.spellName(t)
	case *types.Pointer:
		return jen.Op("*").Add(e.spell(t.Elem()))
	case *types.Slice:
		return jen.Index().Add(e.spell(t.Elem()))
	case *types.Array:
		return jen.Index(jen.Lit(int(t.Len()))).Add(e.spell(t.Elem()))
	case *types.Map:
		return jen.Map(e.spell(t.Key())).Add(e.spell(t.Elem()))
	case *types.Chan:
		keyword := map[types.ChanDir]string{types.SendRecv: "chan", types.SendOnly: "chan<-", types.RecvOnly: "<-chan"}[t.Dir()]
		if inner, ok := t.Elem().(*types.Chan); ok && inner.Dir() == types.RecvOnly {
			return jen.Id(keyword).Parens(e.spell(inner)) // Else the arrow would bind to the left.
		}
		return jen.Id(keyword).Add(e.spell(t.Elem()))
	case *types.Struct:
		return e.spellStruct(t, true)
	case *types.Signature:
		return jen.Func().Add(e.spellSignature(t))
	case *types.Interface:
		if t.Empty() {
			return jen.Any()
		}
		return jen.InterfaceFunc(func(g *jen.Group) {
			for method := range t.Methods() {
				g.Id(method.Name()).Add(e.spellSignature(method.Signature()))
			}
		})
	}
	if t == types.Typ[types.UnsafePointer] {
		return e.qual("unsafe", "unsafe", "Pointer")
	}
	return jen.Id(t.String())
}

func (e *emitter) spellName(t types.Type) *jen.Statement {
	object, arguments := gotypes.NameOf(e.target.Types, t)
	if object == nil {
		return e.spell(types.Unalias(t))
	}
	name := jen.Id(object.Name())
	if pkg := object.Pkg(); pkg != nil && pkg != e.target.Types {
		name = e.qual(pkg.Path(), pkg.Name(), object.Name())
	}
	return name.TypesFunc(func(g *jen.Group) {
		for _, argument := range arguments {
			g.Add(e.spell(argument))
		}
	})
}

func (e *emitter) spellSignature(t *types.Signature) *jen.Statement {
	var params, results []jen.Code
	for param := range t.Params().Variables() {
		if t.Variadic() && len(params) == t.Params().Len()-1 {
			params = append(params, jen.Op("...").Add(e.spell(param.Type().(*types.Slice).Elem())))
		} else {
			params = append(params, e.spell(param.Type()))
		}
	}
	for result := range t.Results().Variables() {
		results = append(results, e.spell(result.Type()))
	}
	return jen.Params(params...).Params(results...) // gofmt drops needless parentheses.
}

func (e *emitter) spellStruct(t *types.Struct, tags bool) *jen.Statement {
	return jen.StructFunc(func(g *jen.Group) {
		for i := range t.NumFields() {
			field := g.Null()
			if !t.Field(i).Embedded() {
				field.Id(t.Field(i).Name())
			}
			field.Add(e.spell(t.Field(i).Type()))
			if tag := t.Tag(i); tags && tag != "" {
				if strconv.CanBackquote(tag) {
					field.Id("`" + tag + "`")
				} else {
					field.Lit(tag)
				}
			}
		}
	})
}
