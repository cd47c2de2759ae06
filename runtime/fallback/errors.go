package fallback

import (
	"cmp"
	"encoding/json/jsontext"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// convertError builds violations from the schema. It ignores the library's
// messages, which do not follow "expected" and are corrupted by a % in an enum.
func (v *validator) convertError(e *jsonschema.ValidationError) []violation {
	pointer := unescapePointer(e.InstanceLocation)
	if e.AbsoluteKeywordLocation == childLocation {
		index, _ := strconv.Atoi(e.Message)
		// The library omits an empty key from the location.
		return prefixViolations(cmp.Or(pointer, "/"), v.childViolations[index])
	}
	location, isInDocument := strings.CutPrefix(e.AbsoluteKeywordLocation, documentURL+"#")
	schema, keyword := v.document.findKeyword(unescapePointer(location))
	if len(e.Causes) > 0 && (keyword == "anyOf" || keyword == "oneOf") {
		return v.convertUnionError(e, keyword)
	}
	if len(e.Causes) > 0 && keyword != "minContains" {
		var violations []violation
		for _, cause := range e.Causes {
			violations = append(violations, v.convertError(cause)...)
		}
		return violations
	}
	if !isInDocument {
		return []violation{{pointer: pointer, expected: "a value that is valid here in a JSON Schema"}}
	}
	if keyword == "required" {
		return []violation{describeMissingKey(pointer, schema[keyword], 0, "")}
	}
	if strings.HasPrefix(keyword, "dependentRequired/") {
		keywordPointer := jsontext.Pointer("/" + keyword)
		trigger := keywordPointer.Parent().LastToken()
		index, _ := strconv.Atoi(keywordPointer.LastToken())
		keys := schema["dependentRequired"].(object)[trigger]
		return []violation{describeMissingKey(pointer, keys, index, ", because "+formatLiteral(trigger)+" is present")}
	}
	expected := describeKeyword(schema, keyword)
	if strings.Contains(e.KeywordLocation, "/propertyNames/") {
		expected += " as the key"
	}
	return []violation{{pointer: pointer, expected: expected}}
}

// findKeyword splits pointer into the innermost enclosing schema and the remainder.
func (d *document) findKeyword(pointer string) (schema object, keyword string) {
	for end := strings.LastIndexByte(pointer, '/'); end >= 0; end = strings.LastIndexByte(pointer[:end], '/') {
		if schema, ok := d.schemas[pointer[:end]]; ok {
			return schema, pointer[end+1:]
		}
	}
	return nil, ""
}

func describeMissingKey(objectPointer string, keys any, index int, reason string) violation {
	key := keys.([]any)[index].(string)
	return violation{pointer: appendToken(objectPointer, key), expected: "the key " + formatLiteral(key) + reason}
}

// A longer list of alternatives is replaced by a generic phrase.
const maxAlternativesLength = 200

// convertUnionError describes a union with no matching branch. Reporting the
// violations of every branch would imply that all of them must be corrected.
func (v *validator) convertUnionError(e *jsonschema.ValidationError, keyword string) []violation {
	pointer := unescapePointer(e.InstanceLocation)
	branches := slices.DeleteFunc(slices.Clone(e.Causes), func(branch *jsonschema.ValidationError) bool {
		return isTypeMismatch(branch, e.InstanceLocation)
	})
	switch len(branches) {
	case 0:
		branches = e.Causes
	case 1:
		return v.convertError(branches[0])
	}
	var phrases []string
	for _, branch := range branches {
		first := sortViolations(v.convertError(branch))[0]
		phrase := first.formatExpected()
		if first.pointer != pointer && !strings.HasPrefix(phrase, "the key ") {
			phrase += " at " + strings.TrimPrefix(first.pointer, pointer)
		}
		phrases = append(phrases, phrase)
	}
	expected := strings.Join(slices.Compact(phrases), ", or ")
	if len(expected) > maxAlternativesLength {
		expected = "a value that matches one of the schemas under " + keyword
	}
	return []violation{{pointer: pointer, expected: expected}}
}

func isTypeMismatch(e *jsonschema.ValidationError, instanceLocation string) bool {
	return len(e.Causes) == 0 && e.InstanceLocation == instanceLocation &&
		e.AbsoluteKeywordLocation != childLocation && strings.HasSuffix(e.KeywordLocation, "/type")
}

// unescapePointer decodes the percent escapes that the library adds to pointers.
func unescapePointer(pointer string) string {
	unescaped, _ := url.PathUnescape(pointer)
	return unescaped
}
