package model

import (
	"github.com/structgen/structgen/generator/internal/schema"
	table "github.com/structgen/structgen/runtime/schema"
)

// breakCycles puts a pointer wherever a declared struct would contain itself.
func breakCycles(all []*Type) {
	const open, done = 1, 2
	state := map[*Type]int{}
	var visit func(*Type)
	byValue := func(place **Type) {
		switch t := *place; {
		case t.Go != nil || t.Form != schema.Struct && t.Form != Tuple && t.Form != schema.Array:
		case state[t] == open:
			*place = pointerTo(t)
		default:
			visit(t)
		}
	}
	visit = func(t *Type) {
		if state[t] == 0 {
			state[t] = open
			for _, f := range t.Fields {
				byValue(&f.Type)
			}
			if t.Form == schema.Array {
				byValue(&t.Elem)
			}
			state[t] = done
		}
	}
	for _, t := range all {
		byValue(&t)
	}
}

// pointerTo returns a pointer that is nil only for an absent value.
func pointerTo(t *Type) *Type {
	return &Type{Form: schema.Pointer, Kinds: t.Kinds &^ table.KindNull, Elem: t, origin: origin{parent: t, word: "Pointer"}}
}
