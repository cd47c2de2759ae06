package schemafile

import (
	"slices"
	"strings"
)

// constraintKeywords can change which values a schema accepts.
var constraintKeywords = []string{
	"$dynamicRef", "$recursiveRef", "$ref", "additionalItems", "additionalProperties", "allOf", "anyOf", "const", "contains",
	"dependencies", "dependentRequired", "dependentSchemas", "discriminator", "else", "enum", "exclusiveMaximum",
	"exclusiveMinimum", "format", "if", "items", "maxContains", "maxItems", "maxLength", "maxProperties", "maximum",
	"minContains", "minItems", "minLength", "minProperties", "minimum", "multipleOf", "not", "nullable", "oneOf", "pattern",
	"patternProperties", "prefixItems", "properties", "propertyNames", "required", "then", "type", "unevaluatedItems",
	"unevaluatedProperties", "uniqueItems",
}

// knownKeywords are those of every draft, of OpenAPI and of structgen.
var knownKeywords = slices.Concat(constraintKeywords, []string{
	"$anchor", "$comment", "$defs", "$dynamicAnchor", "$id", "$recursiveAnchor", "$schema", "$vocabulary", "contentEncoding",
	"contentMediaType", "contentSchema", "default", "definitions", "deprecated", "description", "example", "examples",
	"externalDocs", "id", "readOnly", "title", "writeOnly", "xml",
	"x-aliases", "x-enum-aliases", "x-enum-prefix", "x-enum-varnames", "x-enumNames", "x-grouped-number", "x-lineage", "x-wrap-single",
})

// lint warns about the keywords that the author probably expects to have an effect, and that have none.
func (r reader) lint() {
	for _, member := range r.source.children {
		switch key := member.key; {
		case !slices.Contains(knownKeywords, key):
			if keyword := findSimilarKeyword(key); keyword != "" {
				r.warn(member, "unknown keyword %q is ignored; write %q, or start the name with x- if it is an extension", key, keyword)
			}
		case !slices.Contains(constraintKeywords, key), key == "nullable" && !member.isTrue():
		case r.draft < introduced[key] && introduced[key] == undeclared:
			r.warn(member, "%s is an OpenAPI keyword, which %s ignores; remove $schema, or use JSON Schema keywords", key, r.draft)
		case r.draft < introduced[key]:
			r.warn(member, "%s is ignored in %s; declare %s or later in $schema", key, r.draft, introduced[key])
		case r.keyword(key) == nil:
			r.warn(member, "%s beside $ref is ignored in %s; move the $ref into allOf, or declare %s or later in $schema", key, r.draft, draft2019)
		case key == "additionalItems" && r.keyword("prefixItems") != nil:
			r.warn(member, "additionalItems is ignored beside prefixItems; rename it to items")
		}
	}
}

func (c *converter) warn(v *value, format string, args ...any) {
	c.warnings.Add(v.pos, format, args...)
}

var wordSeparators = strings.NewReplacer("_", "", "-", "", " ", "")

// findSimilarKeyword returns the keyword that key is probably a misspelling of, or "".
func findSimilarKeyword(key string) (nearest string) {
	normalize := func(name string) string { return wordSeparators.Replace(strings.ToLower(name)) }
	normalized, minDistance := normalize(key), len(key)
	for _, keyword := range knownKeywords {
		// Another tool's extension is no misspelling. Neither is "comment" or "schema", which only annotate.
		if strings.HasPrefix(key, "x-") && !strings.HasPrefix(keyword, "x-") || keyword == "$"+key && keyword != "$ref" {
			continue
		}
		maxDistance := min(2, (len(keyword)+2)/6) // 0 up to 3 letters, 1 up to 9
		candidate := normalize(keyword)
		if max(len(candidate)-len(normalized), len(normalized)-len(candidate)) > maxDistance {
			continue
		}
		if distance := computeEditDistance(normalized, candidate); distance <= maxDistance && distance < minDistance {
			nearest, minDistance = keyword, distance
		}
	}
	return nearest
}

// computeEditDistance counts the insertions, deletions, substitutions and adjacent transpositions from a to b.
func computeEditDistance(a, b string) int {
	distances := make([][]int, len(a)+1)
	for i := range distances {
		row := make([]int, len(b)+1)
		distances[i] = row
		for j := range row {
			switch {
			case i == 0 || j == 0:
				row[j] = i + j
			case a[i-1] == b[j-1]:
				row[j] = distances[i-1][j-1]
			default:
				row[j] = 1 + min(distances[i-1][j-1], distances[i-1][j], row[j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					row[j] = min(row[j], 1+distances[i-2][j-2])
				}
			}
		}
	}
	return distances[len(a)][len(b)]
}
