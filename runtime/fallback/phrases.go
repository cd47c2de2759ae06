package fallback

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"fmt"
	"strings"
)

// phraseFormats take the value of their keyword as the argument.
var phraseFormats = map[string]string{
	"const":            "%s",
	"enum":             "one of %s",
	"minimum":          "a number of at least %s",
	"maximum":          "a number of at most %s",
	"exclusiveMinimum": "a number above %s",
	"exclusiveMaximum": "a number below %s",
	"multipleOf":       "a multiple of %s",
	"minLength":        "a length of at least %s",
	"maxLength":        "a length of at most %s",
	"minItems":         "%s or more items",
	"maxItems":         "%s or fewer items",
	"minProperties":    "%s or more keys",
	"maxProperties":    "%s or fewer keys",
	"minContains":      "%s or more items that match the schema under contains",
	"maxContains":      "%s or fewer items that match the schema under contains",
}

// describeKeyword returns the phrase that follows "expected" for a keyword of schema.
func describeKeyword(schema object, keyword string) string {
	value, present := schema[keyword]
	switch keyword {
	case "type":
		return "a value of type " + strings.NewReplacer(`","`, " or ", `"`, "", "[", "", "]", "").Replace(formatLiteral(value))
	case "format":
		if ecma, ok := strings.CutPrefix(fmt.Sprint(value), patternFormatPrefix); ok {
			return "a string that matches " + ecma
		}
		return fmt.Sprint("a string in the format ", value)
	case "uniqueItems":
		return "items that all differ"
	case "oneOf":
		return "a value that matches only one of the schemas under oneOf"
	case "not":
		if value == true {
			return "nothing here"
		}
		return "a value that does not match the schema under not"
	case "minContains":
		if !present {
			return "an item that matches the schema under contains"
		}
	}
	if format, ok := phraseFormats[keyword]; ok {
		return fmt.Sprintf(format, formatLiteral(value))
	}
	return "a value that satisfies " + keyword
}

func formatLiteral(value any) string {
	text, _ := jsonv2.Marshal(value, json.DefaultOptionsV1(), jsontext.EscapeForHTML(false)) // It was decoded from JSON.
	return string(text)
}
