package schemafile

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// shortName matches a title of up to four words, which is a name rather than a sentence.
// pydantic's generic models have titles such as Page[User].
var shortName = regexp.MustCompile(`^\pL[\pL\pN_-]{0,63}(( [\pL\pN_-]{1,20}){0,3}|\[[\pL\pN_, \[\]]{1,63}\])$`)

var ownDefinition = regexp.MustCompile(`^#/(?:\$defs|definitions|components/schemas)/(\pL[\pL\pN_.-]*)$`)

// nameOf returns the nearest key above v that the author chose, or else what its file is called.
func nameOf(v *value) string {
	for ; v.parent != nil; v = v.parent {
		if v.key != "" && (holdsNames(v.parent) || !isStructural(v.key)) {
			return v.key
		}
	}
	if title := v.get("title").content(); shortName.MatchString(title) {
		return title
	}
	// zod and pydantic write a named or recursive root as a bare reference.
	if match := ownDefinition.FindStringSubmatch(v.get("$ref").content()); match != nil && v.get("properties") == nil {
		return match[1]
	}
	base := filepath.Base(v.pos.Filename)
	return cmp.Or(strings.TrimSuffix(strings.TrimSuffix(base, filepath.Ext(base)), ".schema"), base)
}

// isNested reports whether v is a property, an item or a branch of another schema.
func isNested(v *value) bool {
	if v.parent == nil {
		return false
	}
	if holdsNames(v.parent) {
		return v.parent.key == "properties"
	}
	return v.parent.is(list) || slices.Contains(holdSchemas, v.key)
}

// holdsNames tells "properties" the keyword from a schema that is called so.
func holdsNames(v *value) bool {
	return v.resource == nil && (v.key == "schemas" || slices.Contains(holdNamedSchemas, v.key))
}

// isStructural reports whether key is a keyword, or part of OpenAPI's content/MEDIA-TYPE/schema.
func isStructural(key string) bool {
	return slices.Contains(holdSchemas, key) || slices.Contains(holdNamedSchemas, key) ||
		key == "content" || key == "schema" || strings.Contains(key, "/")
}
