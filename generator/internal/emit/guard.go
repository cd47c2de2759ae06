package emit

import (
	"go/types"

	"github.com/dave/jennifer/jen"

	"github.com/structgen/structgen/generator/internal/gotypes"
	"github.com/structgen/structgen/generator/internal/schema"
	"github.com/structgen/structgen/templates"
)

// guards stops the file from compiling once a struct has changed.
func (e *emitter) guards() {
	var statements []jen.Code
	guarded := map[string]bool{}
	var guard func(types.Type)
	guard = func(t types.Type) {
		if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
			t = pointer.Elem()
		}
		// A guard on an imported struct would break the build of whoever upgrades that import.
		named, ok := types.Unalias(t).(*types.Named)
		if !ok || guarded[named.String()] || named.Obj().Pkg() != e.target.Types {
			return
		}
		fields, ok := named.Underlying().(*types.Struct)
		if !ok || !gotypes.CanName(e.target.Types, fields) {
			return
		}
		s := jen.Null()
		if len(guarded) == 0 {
			s.Add(comment(templates.StructGuard))
		}
		guarded[named.String()] = true
		statements = append(statements, s.Id("_").Op("=").Add(e.spellStruct(fields, false)).Call(e.spell(named).Values()))
		for field := range fields.Fields() {
			if field.Embedded() {
				guard(field.Type())
			}
		}
	}
	for _, t := range e.model.Types {
		if t.Form == schema.Struct && t.Go != nil {
			guard(t.Go)
		}
	}
	if statements != nil {
		e.add(jen.Func().Id("_").Params().Block(statements...))
	}
}
