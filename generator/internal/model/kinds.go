package model

import (
	"encoding/json"
	"slices"

	"github.com/structgen/structgen/generator/internal/schema"
	table "github.com/structgen/structgen/runtime/schema"
)

var kindByName = map[string]table.Kind{
	"null": table.KindNull, "boolean": table.KindBoolean, "integer": table.KindNumber, "number": table.KindNumber,
	"string": table.KindString, "array": table.KindArray, "object": table.KindObject,
}

func kindsNamed(types []string) (kinds table.Kind) {
	if types == nil {
		return table.KindAny
	}
	for _, name := range types {
		kinds |= kindByName[name]
	}
	return kinds
}

func kindOf(value json.RawMessage) table.Kind {
	switch value[0] {
	case 'n':
		return table.KindNull
	case 't', 'f':
		return table.KindBoolean
	case '"':
		return table.KindString
	case '[':
		return table.KindArray
	case '{':
		return table.KindObject
	}
	return table.KindNumber
}

func (c conjunction) isInteger() bool {
	return c.any(func(n *schema.Node) bool {
		return slices.Contains(n.Types, "integer") && !slices.Contains(n.Types, "number")
	})
}

// ownKinds returns the kinds that the terms allow, unions aside.
func (c conjunction) ownKinds() table.Kind {
	kinds := c.mask
	for _, n := range c.terms {
		if kinds &= kindsNamed(n.Types); n.Never || rejectsAll(n) {
			return 0
		}
	}
	if values, closed := c.values(); closed {
		var allowed table.Kind
		for _, value := range values {
			allowed |= kindOf(value)
		}
		return kinds & allowed
	}
	return kinds
}

// rejectsAll reports whether n has "not": {}, which is how zod says "absent".
func rejectsAll(n *schema.Node) bool {
	if n.Not == nil {
		return false
	}
	not := conjoin(n.Not)
	return len(not.terms) == 0 && len(not.unions) == 0
}

// kinds returns the kinds that c allows. Properties with no type mean an object.
func (c conjunction) kinds() table.Kind {
	if len(c.unions) > 0 {
		// Each union is judged alone, since their product can be huge.
		kinds := c.ownKinds()
		for _, u := range c.unions {
			var allowed table.Kind
			for _, branch := range u.branches() {
				allowed |= c.branch(branch).kinds()
			}
			kinds &= allowed
		}
		return kinds
	}
	kinds := c.ownKinds()
	if !c.typed() && c.any(hasProperties) {
		kinds &= table.KindObject
	}
	return kinds
}

func hasProperties(n *schema.Node) bool { return n.Properties != nil }

func (c conjunction) typed() bool {
	return c.any(func(n *schema.Node) bool { return n.Types != nil || n.Enum != nil || n.Const != nil })
}
