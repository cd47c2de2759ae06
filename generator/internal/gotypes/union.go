package gotypes

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/structgen/structgen/generator/internal/schema"
)

func (p *Package) fillUnion(n *schema.Node, at site) error {
	const otherwise = `use a concrete type, any or json.RawMessage, or leave the field out with json:"-"`
	union, ok := n.Go.Type.(*types.Named)
	if !ok || union.Obj().Pkg() == nil || p.standard[union.Obj().Pkg()] {
		return p.errorf(at.pos, "%s does not say which types to decode; declare a named interface that only they implement, %s", p.spell(n.Go.Type), otherwise)
	}
	variants := p.variants(union)
	if len(variants) == 0 {
		return p.errorf(at.pos, "no type implements %s; declare its variants in its package or this one, %s", p.spell(union), otherwise)
	}
	n.Go.Form = schema.Union
	var errs []error
	var catchAlls []*schema.Node // They go last, or no other variant would ever be chosen.
	for _, object := range variants {
		variant, err := p.node(object.Type(), site{pos: object.Pos(), ignoreSchemaMethod: at.ignoreSchemaMethod})
		if err != nil {
			errs = append(errs, err)
			continue
		}
		p.addNotes(variant)
		if takesAll(variant) || resolved(variant).Go.IsShape {
			catchAlls = append(catchAlls, variant)
		} else {
			n.AnyOf = append(n.AnyOf, variant)
		}
	}
	n.AnyOf = append(n.AnyOf, catchAlls...)
	p.unchecked = append(p.unchecked, n)
	return JoinErrors(errs...)
}

// variants lists those of the union's own package first, then those of the loaded one.
func (p *Package) variants(union *types.Named) []*types.TypeName {
	var variants []*types.TypeName
	for _, pkg := range []*types.Package{union.Obj().Pkg(), p.Types} {
		for _, object := range declaredTypes(pkg) {
			listed := slices.ContainsFunc(variants, func(v *types.TypeName) bool { return types.Identical(v.Type(), object.Type()) })
			if !listed && isVariant(object, union) {
				variants = append(variants, object)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(variants), func(base *types.TypeName) bool {
		return slices.ContainsFunc(variants, func(v *types.TypeName) bool { return isBaseOf(base, v) })
	})
}

func declaredTypes(pkg *types.Package) []*types.TypeName {
	var declared []*types.TypeName
	for _, name := range pkg.Scope().Names() {
		if object, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok {
			declared = append(declared, object)
		}
	}
	slices.SortFunc(declared, func(a, b *types.TypeName) int { return cmp.Compare(a.Pos(), b.Pos()) })
	return declared
}

func isVariant(object *types.TypeName, union *types.Named) bool {
	t, ok := types.Unalias(object.Type()).(*types.Named)
	// An alias counts only as the way to name an instance of a generic type.
	if !ok || isGeneric(object.Type()) || object.IsAlias() && t.TypeArgs().Len() == 0 {
		return false
	}
	switch t.Underlying().(type) {
	case *types.Interface, *types.Signature, *types.Chan:
		return false
	}
	// Methods are compared one by one: types.Implements says yes to a type with an invalid embedded field.
	for want := range union.Underlying().(*types.Interface).Methods() {
		found, _, _ := types.LookupFieldOrMethod(t, true, want.Pkg(), want.Name())
		method, ok := found.(*types.Func)
		if !ok || !types.Identical(method.Type(), want.Type()) || types.IsInterface(method.Signature().Recv().Type()) {
			return false
		}
	}
	return structOf(t) == nil || !wraps(structOf(t), union)
}

// wraps reports whether a struct embeds the union, or holds it and has nothing to decode.
func wraps(fields *types.Struct, union types.Type) bool {
	holds, exports := false, false
	for i := range fields.NumFields() {
		field := fields.Field(i)
		if types.Identical(field.Type(), union) {
			if field.Embedded() && jsonName(fields.Tag(i)) == "" {
				return true
			}
			holds = true
		}
		exports = exports || field.Exported()
	}
	return holds && !exports
}

// isBaseOf reports whether base is only there to lend its methods to a variant that embeds it.
func isBaseOf(base, variant *types.TypeName) bool {
	own, outer := structOf(base.Type()), structOf(variant.Type())
	if own == nil || outer == nil || own.NumFields() > 0 && (base.Exported() || !variant.Exported()) {
		return false
	}
	return slices.ContainsFunc(slices.Collect(outer.Fields()), func(field *types.Var) bool {
		return field.Embedded() && types.Identical(deref(field.Type()), base.Type())
	})
}
