package gotypes

import (
	"bytes"
	"reflect"
	"slices"

	"github.com/structgen/structgen/generator/internal/schema"
)

// The fields of schema.Node that a schema method can set, by how they are bound.
var (
	annotationFields = []string{"Title", "Description", "Deprecated", "Default", "Examples", "Lineage", "Aliases"}
	boundFields      = []string{
		"Minimum", "ExclusiveMinimum", "Maximum", "ExclusiveMaximum", "MinLength", "MaxLength", "MinItems", "MaxItems", "MinProperties", "MaxProperties",
	}
	// assertionFields are enforced on a node of any Go type.
	assertionFields = slices.Concat(boundFields, []string{
		"MultipleOf", "Pattern", "Format", "ContentEncoding", "UniqueItems", "Contains", "MinContains", "MaxContains", "UnevaluatedItems",
		"DependentRequired", "DependentSchemas", "UnevaluatedProperties", "Metaschema",
		"AllOf", "AnyOf", "OneOf", "Not", "If", "Then", "Else", "EnumAliases", "Grouped", "WrapSingle", "EnumPrefix",
	})
	valueFields = []string{"Enum", "Const", "EnumNames"}
	// structureFields describe the parts of a value, which have Go types of their own.
	structureFields  = []string{"PrefixItems", "Items", "Properties", "Required", "PatternProperties", "AdditionalProperties", "PropertyNames"}
	constraintFields = slices.Concat(assertionFields, valueFields, structureFields, []string{"Types", "Never"})
)

// copyFields sets the named fields of target to those of source, and returns target.
func copyFields(target, source *schema.Node, names ...string) *schema.Node {
	for _, name := range names {
		reflect.ValueOf(target).Elem().FieldByName(name).Set(reflect.ValueOf(source).Elem().FieldByName(name))
	}
	return target
}

// isEqual reports whether the named fields of a and b give the same JSON.
func isEqual(a, b *schema.Node, names ...string) bool {
	encode := func(n *schema.Node) []byte { return schema.NewDocument(copyFields(&schema.Node{}, n, names...)).JSON }
	return bytes.Equal(encode(a), encode(b))
}

// copyChanges gives target those of the named fields of after that differ from before.
func copyChanges(target, before, after *schema.Node, names ...string) {
	for _, name := range names {
		if !isEqual(before, after, name) || name == "EnumNames" { // That field is not written to JSON.
			copyFields(target, after, name)
		}
	}
}

// listBranches returns the subschemas of n that a value of n may have to match itself.
func listBranches(n *schema.Node) []*schema.Node {
	branches := slices.Concat(n.AllOf, n.AnyOf, n.OneOf, []*schema.Node{n.Ref, n.Then, n.Else})
	for _, dependent := range n.DependentSchemas {
		branches = append(branches, dependent.Schema)
	}
	return slices.DeleteFunc(branches, func(branch *schema.Node) bool { return branch == nil })
}
