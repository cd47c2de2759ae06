package gotypes

import (
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// spell writes t as the user would in the loaded package.
func (p *Package) spell(t types.Type) string {
	return types.TypeString(t, func(other *types.Package) string {
		if other == p.Types {
			return ""
		}
		return other.Name()
	})
}

func (p *Package) isAccessible(object types.Object) bool { return isAccessible(p.Types, object) }

func isAccessible(from *types.Package, object types.Object) bool {
	return object.Exported() || object.Pkg() == nil || object.Pkg() == from
}

// canImport applies the go command's rule for internal packages.
func canImport(from, other *types.Package) bool {
	if other == nil {
		return true
	}
	path := "/" + other.Path() + "/"
	internal := strings.LastIndex(path, "/internal/")
	return internal < 0 || strings.HasPrefix("/"+from.Path()+"/", path[:internal+1])
}

// NameOf returns the name and type arguments by which code in a package can
// refer to a defined type or an alias, or nil. A type that is unexported or
// internal goes by an alias that an imported package declares for it.
func NameOf(from *types.Package, t types.Type) (*types.TypeName, []types.Type) {
	canUse := func(object *types.TypeName) bool { return isAccessible(from, object) && canImport(from, object.Pkg()) }
	if named := t.(namedType); canUse(named.Obj()) {
		return named.Obj(), slices.Collect(named.TypeArgs().Types())
	}
	searched := []*types.Package{from}
	for i := 0; i < len(searched); i++ {
		for _, object := range declaredTypes(searched[i]) {
			if canUse(object) && types.Identical(object.Type(), t) {
				return object, nil
			}
		}
		for _, imported := range searched[i].Imports() {
			if !slices.Contains(searched, imported) {
				searched = append(searched, imported)
			}
		}
	}
	return nil, nil
}

// namedType is a defined type or an alias.
type namedType interface {
	Obj() *types.TypeName
	TypeArgs() *types.TypeList
}

// CanName reports whether code in a package can write t down.
func CanName(from *types.Package, t types.Type) bool { return unnameable(from, t) == nil }

// unnameable returns the first part of t that code in a package cannot write down, or nil.
func unnameable(from *types.Package, t types.Type) types.Type {
	var parts []types.Type
	switch t := t.(type) {
	case *types.Basic:
		if t.Kind() == types.Invalid {
			return t
		}
	case *types.Named, *types.Alias:
		var object *types.TypeName
		if object, parts = NameOf(from, t); object == nil {
			if actual := types.Unalias(t); actual != t {
				return unnameable(from, actual)
			}
			return t
		}
	case *types.Array:
		if parts = []types.Type{t.Elem()}; t.Len() < 0 {
			return types.Typ[types.Invalid]
		}
	case *types.Map:
		parts = []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		parts = []types.Type{t.Elem()}
	default:
		for _, member := range members(t) {
			if _, isParameter := t.(*types.Signature); !isParameter && !isAccessible(from, member) {
				return t
			}
			parts = append(parts, member.Type())
		}
	}
	for _, part := range parts {
		if culprit := unnameable(from, part); culprit != nil {
			return culprit
		}
	}
	return nil
}

// members returns the fields, methods, or parameters and results of a type literal.
func members(t types.Type) (all []types.Object) {
	var variables []*types.Var
	switch t := t.(type) {
	case *types.Struct:
		variables = slices.Collect(t.Fields())
	case *types.Signature:
		variables = slices.AppendSeq(slices.Collect(t.Params().Variables()), t.Results().Variables())
	case *types.Interface:
		for method := range t.Methods() {
			all = append(all, method)
		}
	}
	for _, variable := range variables {
		all = append(all, variable)
	}
	return all
}

// checkNameable refuses a type that generated code could not write down.
func (p *Package) checkNameable(t types.Type, pos token.Pos) error {
	switch culprit := unnameable(p.Types, t); culprit.(type) {
	case nil:
		return nil
	case *types.Basic:
		return p.invalidType(pos)
	case *types.Named:
		return p.errorf(pos, "code in package %s cannot name %s, which is unexported or internal; export it, or generate in its package", p.Types.Name(), p.spell(culprit))
	default:
		return p.errorf(pos, "code in package %s cannot name %s, which has unexported members of another package; declare it as an exported type", p.Types.Name(), p.spell(culprit))
	}
}

// deref strips aliases and one unnamed pointer.
func deref(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return types.Unalias(t)
}

// structOf returns the struct that t is or points to, or nil.
func structOf(t types.Type) *types.Struct {
	fields, _ := deref(t).Underlying().(*types.Struct)
	return fields
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}
