package schemafile

import (
	"slices"

	"github.com/structgen/structgen/generator/internal/schema"
)

// The limits on what applies to one value, with every reference followed. Work
// on a value doubles with each level at which two paths lead to one schema.
const (
	maxApplied    = 50_000
	maxUnionDepth = 32
)

type extent struct{ schemas, unionDepth int }

// checkCycles refuses a schema that applies itself to the very value it is
// checking, which no validator could finish, or that applies too many others to it.
func checkCycles(nodes []*schema.Node) error {
	open, done := map[*schema.Node]bool{}, map[*schema.Node]extent{}
	var visit func(n *schema.Node) error
	visit = func(n *schema.Node) error {
		if _, ok := done[n]; ok || n == nil {
			return nil
		}
		open[n] = true
		total := extent{schemas: 1}
		for _, next := range appliedInPlace(n) {
			if open[next] {
				return schema.Errorf(n.Pos, "this schema leads back to itself without entering a property or an item; remove a reference from the cycle")
			}
			if err := visit(next); err != nil {
				return err
			}
			total = extent{min(total.schemas+done[next].schemas, maxApplied+1), max(total.unionDepth, done[next].unionDepth)}
		}
		if len(n.AnyOf) > 1 || len(n.OneOf) > 1 {
			total.unionDepth++
		}
		switch open[n], done[n] = false, total; {
		case total.schemas > maxApplied:
			return schema.Errorf(n.Pos, "with its references followed, this schema applies more than %d others to one value; refer to each only once", maxApplied)
		case total.unionDepth > maxUnionDepth:
			return schema.Errorf(n.Pos, "this schema nests more than %d unions on one value; list their branches in one", maxUnionDepth)
		}
		return nil
	}
	for _, n := range nodes {
		if err := visit(n); err != nil {
			return err
		}
	}
	return nil
}

// appliedInPlace lists the subschemas, some nil, that see the same value as n.
func appliedInPlace(n *schema.Node) []*schema.Node {
	nodes := slices.Concat([]*schema.Node{n.Ref, n.Not, n.If, n.Then, n.Else}, n.AllOf, n.AnyOf, n.OneOf)
	for _, dependent := range n.DependentSchemas {
		nodes = append(nodes, dependent.Schema)
	}
	return nodes
}
