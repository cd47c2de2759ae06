package dialect

import (
	"fmt"
	"path"
	"strings"
)

// wordings say what a keyword asks for, given its value.
var wordings = map[string]string{
	"const":            "equals %s",
	"enum":             "one of %s",
	"required":         "has %s",
	"minimum":          "at least %s",
	"maximum":          "at most %s",
	"exclusiveMinimum": "above %s",
	"exclusiveMaximum": "below %s",
	"multipleOf":       "a multiple of %s",
	"minLength":        "length at least %s",
	"maxLength":        "length at most %s",
	"minItems":         "%s or more items",
	"maxItems":         "%s or fewer items",
	"minProperties":    "%s or more keys",
	"maxProperties":    "%s or fewer keys",
	"minContains":      "%s or more such items",
	"maxContains":      "%s or fewer such items",
}

func (c constraint) words() string {
	switch c.keyword {
	case "format", "contentEncoding":
		return "format " + c.value.text()
	case "pattern":
		return "matches /" + c.value.text() + "/"
	case "uniqueItems":
		return flag(c.value, "no duplicates")
	case "enum", "required":
		return fmt.Sprintf(wordings[c.keyword], strings.Join(raws(c.value.list()), ", "))
	}
	if wording, ok := wordings[c.keyword]; ok {
		return fmt.Sprintf(wording, c.value.raw)
	}
	return ""
}

func flag(v *value, words string) string {
	if v.is("true") {
		return words
	}
	return ""
}

// Deeper conditions would be lost on a model, and the parser enforces them anyway.
const maxWordsDepth = 6

// words says what a schema asks for.
func words(schema *value, depth int) string {
	if schema.is("false") {
		return "forbidden"
	}
	if depth > maxWordsDepth {
		return "..."
	}
	phrases := join(schema, ", ", func(v *value) string {
		if v.key == "default" || v.key == "examples" || v.key == "minContains" || v.key == "maxContains" {
			return ""
		}
		return phrase(v, depth+1)
	})
	if phrases == "" {
		return "anything"
	}
	return phrases
}

// phrase says what the keyword with the value v asks for, or returns "".
func phrase(v *value, depth int) string {
	nested := func(schema *value) string { return "(" + words(schema, depth) + ")" }
	switch v.key {
	case "default":
		return "default " + v.raw
	case "examples":
		return join(v, ", ", func(example *value) string { return "e.g. " + example.raw })
	case "deprecated":
		return flag(v, "deprecated")
	case "$ref":
		return "like " + path.Base(strings.Replace(v.text(), "#", "the whole", 1))
	case "type":
		return v.text() + join(v, " or ", (*value).text)
	case "not":
		return "not " + nested(v)
	case "if":
		condition := "if " + nested(v)
		for _, keyword := range []string{"then", "else"} {
			if branch := v.parent.get(keyword); branch != nil {
				condition += " " + keyword + " " + nested(branch)
			}
		}
		return condition
	case "allOf", "prefixItems":
		return join(v, " and ", nested)
	case "anyOf":
		return join(v, " or ", nested)
	case "oneOf":
		return "exactly one of " + join(v, ", ", nested)
	case "items":
		return "each item " + nested(v)
	case "contains":
		counts := join(v.parent, "", func(sibling *value) string {
			if sibling.key != "minContains" && sibling.key != "maxContains" {
				return ""
			}
			return ", " + phrase(sibling, depth)
		})
		return "contains " + nested(v) + counts
	case "propertyNames":
		if v.is(`{"type":"string"}`) {
			return ""
		}
		return "each key " + nested(v)
	case "additionalProperties":
		return "other keys " + nested(v)
	case "properties", "patternProperties":
		return join(v, ", ", func(p *value) string { return quote(p.key) + " " + nested(p) })
	case "dependentRequired", "dependentSchemas", "dependencies":
		return join(v, "; ", func(d *value) string {
			if d.kind() == "array" {
				return quote(d.key) + " needs " + strings.Join(raws(d.list()), ", ")
			}
			return "with " + quote(d.key) + ": " + nested(d)
		})
	}
	return constraint{v.key, v}.words()
}

// join puts a separator between the non-empty sayings about the children of v.
func join(v *value, separator string, say func(*value) string) string {
	var said []string
	for _, child := range v.list() {
		if s := say(child); s != "" {
			said = append(said, s)
		}
	}
	return strings.Join(said, separator)
}
