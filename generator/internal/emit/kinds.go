package emit

import (
	"github.com/dave/jennifer/jen"

	table "github.com/structgen/structgen/runtime/schema"
)

func (e *emitter) kinds(kinds table.Kind) *jen.Statement {
	if kinds == table.KindAny {
		return e.schema("KindAny")
	}
	s := jen.Lit(0)
	for i, name := range []string{"KindNull", "KindBoolean", "KindNumber", "KindString", "KindArray", "KindObject"} {
		if kind := table.Kind(1 << i); kinds&(kind<<1-1) == kind {
			s = e.schema(name)
		} else if kinds&kind != 0 {
			s.Op("|").Add(e.schema(name))
		}
	}
	return s
}
