package coerce

import (
	"slices"
	"strings"

	"github.com/structgen/structgen/runtime/internal/syntax"
	"github.com/structgen/structgen/runtime/schema"
)

var (
	// definingKeywords are the JSON Schema keywords that give a subschema its type.
	definingKeywords = []string{"type", "enum", "const", "$ref", "anyOf", "oneOf", "allOf"}
	// shellKeywords are the others that stand beside "properties".
	shellKeywords = []string{"properties", "required", "additionalProperties", "title", "description", "definitions"}
	typeNames     = []string{"object", "array", "string", "number", "integer", "boolean", "null"}
)

// IsSchemaCopy reports whether tree is a JSON Schema of a container, and not an instance of one.
func IsSchemaCopy(tree syntax.Tree) bool {
	if properties := tree.FindMember("properties"); len(properties) > 1 && properties[0].Kind == schema.KindObject {
		for _, property := range properties.Children() {
			if !isSubschema(property) {
				return false
			}
		}
		return true
	}
	for _, keyword := range []string{"items", "additionalProperties", "anyOf", "oneOf"} {
		member := tree.FindMember(keyword)
		if len(member) > 1 && member[0].Kind == schema.KindArray && strings.HasSuffix(keyword, "Of") {
			member = member[1 : 1+member[1].Size]
		}
		if member != nil && isSubschema(member) && isSubschema(tree) {
			return true
		}
	}
	return false
}

func isSubschema(tree syntax.Tree) bool {
	if name := tree.FindMember("type"); name != nil {
		return name[0].Kind == schema.KindArray || slices.Contains(typeNames, name[0].Text)
	}
	return slices.ContainsFunc(definingKeywords, func(keyword string) bool { return tree.FindMember(keyword) != nil })
}

// hasOnlySchemaKeywords reports whether no member of the object tree can be data for a t.
func hasOnlySchemaKeywords(tree syntax.Tree, t *schema.Type) bool {
	for key, value := range tree.Children() {
		isKeyword := slices.Contains(shellKeywords, key.Text) || strings.HasPrefix(key.Text, "$") || key.Text == "type" && value[0].Text == "object"
		// A title beside "properties" is data unless the value has one of its own.
		if !isKeyword || declaresKey(t, key.Text) && key.Text != "type" && tree.FindMember("properties").FindMember(key.Text) == nil {
			return false
		}
	}
	return true
}
