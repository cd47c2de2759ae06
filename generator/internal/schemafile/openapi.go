package schemafile

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
)

const maxSuggestions = 5

func isOpenAPI(v *value) bool {
	version := cmp.Or(v.get("openapi"), v.get("swagger"))
	return v.parent == nil && (version.is(text) || version.is(number))
}

func components(root *value) *value { return root.get("components").get("schemas") }

// notASchema is the error for using a whole OpenAPI document as a schema.
func notASchema(root *value) error {
	prefix, schemas := "#/components/schemas/", components(root).parts(object)
	if root.get("swagger") != nil {
		prefix, schemas = "#/definitions/", root.get("definitions").parts(object)
	}
	var choices []string
	for _, s := range schemas[:min(len(schemas), maxSuggestions)] {
		choices = append(choices, root.pos.Filename+prefix+s.key)
	}
	examples := cmp.Or(strings.Join(choices, ", "), root.pos.Filename+prefix+"NAME")
	return schema.Errorf(root.pos, "this is an OpenAPI document, not a schema; pick one of its schemas, such as %s", examples)
}

// admitNull applies "nullable": true.
func admitNull(n *schema.Node) {
	if n.Ref != nil || n.Metaschema != "" || n.Const != nil || n.Not != nil || n.If != nil || len(n.AllOf)+len(n.AnyOf)+len(n.OneOf) > 0 {
		rest := *n
		rest.Name, rest.Nested = "", false
		*n = schema.Node{Pos: n.Pos, Name: n.Name, Nested: n.Nested, AnyOf: []*schema.Node{&rest, {Pos: n.Pos, Types: []string{"null"}}}}
		return
	}
	if n.Types != nil && !slices.Contains(n.Types, "null") {
		n.Types = append(n.Types, "null")
	}
	if n.Enum != nil && !slices.ContainsFunc(n.Enum, func(v json.RawMessage) bool { return string(v) == "null" }) {
		n.Enum = append(n.Enum, json.RawMessage("null"))
	}
}
