package model

import (
	"slices"

	"github.com/structgen/structgen/generator/internal/schema"
)

// applyDefault gives f, an optional field of t, the default among its schemas, or reports why it cannot.
func (b *builder) applyDefault(t *Type, f *Field, nodes []*schema.Node) {
	value := conjoin(nodes...)
	index := slices.IndexFunc(value.nodes, func(n *schema.Node) bool { return n.Default != nil })
	if index < 0 || f.Required {
		return
	}
	source := value.nodes[index]
	warn := func(reason string) {
		b.warnings.Add(source.Pos, "the default %.80s of %q is not used: %s", source.Default, f.Key, reason)
	}
	switch expected := b.findViolation(source.Default, nodes); {
	case expected != "" && t.Go != nil:
		b.fail(value, "the default %s breaks the field's own schema, which expects %s; change one of them", source.Default, expected)
	case expected != "":
		warn("its schema expects " + expected + "; correct or remove the default")
	case string(source.Default) == "null": // An absent property is nil already.
	case t.Rules != nil || t.MaxCount != nil:
		warn("adding the property could violate the object's maxProperties or a fallback keyword; remove the default, or apply it after parsing")
	case !f.Type.holds(source.Default):
		warn("the Go type cannot represent it; correct or remove the default")
	default:
		f.Default = source.Default
	}
}
