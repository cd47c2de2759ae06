package prompt

import (
	"slices"

	"github.com/structgen/structgen/generator/internal/schema"
)

// noteTags has the constant properties of a union's objects shown as required.
// One with a default is optional to a validator, but may be all that tells them apart.
func (w *writer) noteTags(branches []*schema.Node) {
	if !w.surveying {
		return
	}
	parts, objects := map[*schema.Node]bool{}, 0
	for _, branch := range branches {
		if gatherObjects(branch, parts) {
			objects++
		}
	}
	for part := range parts {
		w.tagged[part] = w.tagged[part] || objects > 1
	}
}

// gatherObjects reports whether n can be an object. It answers in known for each schema that n is made of.
func gatherObjects(n *schema.Node, known map[*schema.Node]bool) bool {
	found, seen := known[n]
	if seen {
		return found
	}
	found = n.Properties != nil || slices.Contains(n.Types, "object")
	known[n] = found
	for _, part := range slices.Concat(bases(n), n.AnyOf, n.OneOf) {
		found = gatherObjects(part, known) || found
	}
	known[n] = found
	return found
}

func isConstant(n *schema.Node) bool {
	return n.Const != nil || len(n.Enum) == 1 || slices.ContainsFunc(bases(n), isConstant)
}
