package emit

import (
	"math"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/structgen/structgen/generator/internal/model"
	"github.com/structgen/structgen/generator/internal/schema"
	table "github.com/structgen/structgen/runtime/schema"
)

// rangeOver returns a loop over sequence. It declares the variable only if isUsed.
func (e *emitter) rangeOver(variable string, isUsed bool, sequence jen.Code, body ...jen.Code) []jen.Code {
	if !isUsed {
		return []jen.Code{jen.For(jen.Range().Add(sequence)).Block(body...)}
	}
	return []jen.Code{jen.For(e.local(variable).Op(":=").Range().Add(sequence)).Block(body...)}
}

func (e *emitter) readSlice(t *model.Type, to destination) []jen.Code {
	item := pointerDestination(func() *jen.Statement { return e.local("item") })
	return e.rangeOver("item", !storesNothing(t.Elem), e.scan("ReadItems").Call(e.r(), to.pointer()), e.decode(t.Elem, item)...)
}

func (e *emitter) readStruct(t *model.Type) []jen.Code {
	var cases []jen.Code
	for _, f := range t.Fields {
		selector := []string{f.Name}
		var statements []jen.Code
		field := func(depth int) destination {
			return variableDestination(func() *jen.Statement {
				s := e.v()
				for _, name := range selector[:depth] {
					s.Dot(name)
				}
				return s
			})
		}
		if f.Go != nil {
			selector = f.Go.Selector
			for _, depth := range f.Go.Pointers {
				statements = append(statements, e.scan("Allocate").Call(field(depth).pointer()))
			}
		}
		cases = append(cases, jen.Case(literal(f.Key)).Block(append(statements, e.decode(f.Type, field(len(selector)))...)...))
	}
	if t.Elem != nil {
		cases = append(cases, jen.Default().Block(
			e.scan("ReadExtra").Call(e.r(), jen.Op("&").Add(e.v()).Dot(t.Extra), e.local("name"), e.decoder(t.Elem))))
	}
	properties := e.r().Dot("ReadProperties").Call(e.objectVariable(t))
	if cases == nil {
		return e.rangeOver("name", false, properties, e.r().Dot("Fail").Call())
	}
	return e.rangeOver("name", true, properties, jen.Switch(e.local("name")).Block(cases...))
}

// readPositional reads an array or a tuple.
func (e *emitter) readPositional(t *model.Type) []jen.Code {
	minCount, maxCount := 0, math.MaxInt32
	if t.MinCount != nil {
		minCount = *t.MinCount
	}
	if t.MaxCount != nil {
		maxCount = *t.MaxCount
	}
	indexes := e.r().Dot("ReadIndexes").Call(jen.Lit(minCount), jen.Lit(maxCount))
	if t.Form == schema.Array {
		item := variableDestination(func() *jen.Statement { return e.v().Index(e.local("index")) })
		return e.rangeOver("index", !storesNothing(t.Elem), indexes, e.decode(t.Elem, item)...)
	}
	var cases []jen.Code
	for i, f := range t.Fields {
		field := variableDestination(func() *jen.Statement { return e.v().Dot(f.Name) })
		cases = append(cases, jen.Case(jen.Lit(i)).Block(e.decode(f.Type, field)...))
	}
	if t.Elem != nil {
		cases = append(cases, jen.Default().Block(e.decoder(t.Elem).Call(e.r(), e.scan("Append").Call(jen.Op("&").Add(e.v()).Dot(t.Extra)))))
	}
	return e.rangeOver("index", true, indexes, jen.Switch(e.local("index")).Block(cases...))
}

func (e *emitter) readUnion(t *model.Type) []jen.Code {
	value := func() *jen.Statement { return e.local("value") }
	var cases []jen.Code
	for i, variant := range t.Variants {
		kinds, tags := findDistinction(t, variant)
		matches := e.local("variant").Dot("Matches").Call(append([]jen.Code{jen.Lit(i), e.kinds(kinds)}, literals(tags)...)...)
		// The type assertion continues a partial value of a stream.
		statements := []jen.Code{jen.List(value(), jen.Id("_")).Op(":=").Parens(jen.Op("*").Add(e.v())).Assert(e.goType(variant.Type))}
		statements = append(statements, e.decode(variant.Type, variableDestination(value))...)
		cases = append(cases, jen.Case(matches).Block(append(statements, jen.Op("*").Add(e.v()).Op("=").Add(value()))...))
	}
	if cases == nil {
		return []jen.Code{e.r().Dot("Fail").Call()}
	}
	cases = append(cases, jen.Default().Block(e.r().Dot("Fail").Call()))
	return []jen.Code{jen.Switch(e.local("variant").Op(":=").Add(e.r()).Dot("PeekVariant").Call(literal(t.Tag)), jen.Empty()).Block(cases...)}
}

// findDistinction returns the kinds and discriminator values that no other variant of union has.
// The kinds are empty if only tier 2 can tell the variant from the others.
func findDistinction(union *model.Type, variant *model.Variant) (table.Kind, []string) {
	kinds, tags := variant.Type.Kinds, slices.Clone(variant.Tags)
	for _, other := range union.Variants {
		switch shared := other.Type.Kinds & variant.Type.Kinds; {
		case other == variant || shared == 0:
		case shared == table.KindObject && variant.Tags != nil && other.Tags != nil:
			tags = slices.DeleteFunc(tags, func(tag string) bool { return slices.Contains(other.Tags, tag) })
		default:
			kinds &^= shared
		}
	}
	if kinds == 0 || variant.Tags != nil && len(tags) == 0 {
		return 0, nil
	}
	return kinds, tags
}
