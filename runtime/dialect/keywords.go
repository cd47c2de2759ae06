package dialect

import (
	"slices"
	"strings"
	"unicode"
)

// constraintsOf lists, by type, the keywords that some provider may take as they are.
var constraintsOf = map[string][]string{
	"string":  {"format", "pattern", "minLength", "maxLength", "contentEncoding"},
	"number":  numberConstraints,
	"integer": numberConstraints,
	"array":   {"minItems", "maxItems", "uniqueItems"},
	"object":  {"minProperties", "maxProperties"},
}

var numberConstraints = []string{"minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf"}

// rulesInWords lists, by type, the keywords that always move into the description.
// Those under "" hold for every type.
var rulesInWords = map[string][]string{
	"":       {"not", "if"},
	"array":  {"contains"},
	"object": {"propertyNames", "dependentRequired", "dependentSchemas", "dependencies"},
}

func hasAny(v *value, keywords ...string) bool {
	return slices.ContainsFunc(keywords, func(keyword string) bool { return v.get(keyword) != nil })
}

func givesStructure(v *value) bool {
	return hasAny(v, "type", "enum", "const", "properties", "patternProperties", "additionalProperties",
		"unevaluatedProperties", "items", "prefixItems", "unevaluatedItems")
}

func combines(v *value) bool { return hasAny(v, "$ref", "allOf", "anyOf", "oneOf") }

// constrains reports whether v refuses some value by its own keywords.
func constrains(v *value) bool {
	for _, table := range []map[string][]string{constraintsOf, rulesInWords} {
		for _, keywords := range table {
			if hasAny(v, keywords...) {
				return true
			}
		}
	}
	return v.is("false") || givesStructure(v) || hasAny(v, "required")
}

// binds reports whether v is more than annotations.
func binds(v *value) bool { return constrains(v) || combines(v) }

// annotate gives s the first description among schemas, and the like.
func annotate(s *shape, schemas []*value) *shape {
	if s == nil {
		return nil
	}
	description := first(schemas, "description").text()
	if title := first(schemas, "title"); description == "" && title != nil && !repeatsKey(title) {
		description = title.text()
	}
	s.description = strings.TrimSpace(description + " " + s.description)
	for _, keyword := range []string{"default", "examples", "deprecated"} {
		// An optional property needs no telling that it is null by default, nor a constant what it is.
		if v := first(schemas, keyword); v != nil && !v.is("null") && (keyword != "default" || len(s.enum) != 1) {
			s.note(phrase(v, 0))
		}
	}
	return s
}

// repeatsKey spots the title "Task Id" of task_id, which exporters add everywhere.
func repeatsKey(title *value) bool {
	letters := func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}
	return strings.Map(letters, title.text()) == strings.Map(letters, title.parent.key)
}

func first(schemas []*value, keyword string) *value {
	for _, v := range schemas {
		if found := v.get(keyword); found != nil {
			return found
		}
	}
	return nil
}

func (s *shape) note(words string) {
	if words != "" && !slices.Contains(s.notes, words) {
		s.notes = append(s.notes, words)
	}
}

// constrain adds a keyword. A second value for it can only be said in words.
func (s *shape) constrain(c constraint) {
	i := slices.IndexFunc(s.constraints, func(other constraint) bool { return other.keyword == c.keyword })
	if i < 0 {
		s.constraints = append(s.constraints, c)
	} else if s.constraints[i].value.raw != c.value.raw {
		s.note(c.words())
	}
}

// constraintAt reads a keyword of v, in the spelling of later drafts where
// draft 4 made a bound exclusive with a boolean beside it.
func constraintAt(v *value, keyword string) (constraint, bool) {
	c := constraint{keyword, v.get(keyword)}
	switch {
	case c.value == nil, c.value.is("false"), c.value.is("true") && keyword != "uniqueItems":
		return c, false
	case keyword == "minimum" && v.get("exclusiveMinimum").is("true"):
		c.keyword = "exclusiveMinimum"
	case keyword == "maximum" && v.get("exclusiveMaximum").is("true"):
		c.keyword = "exclusiveMaximum"
	}
	return c, true
}
