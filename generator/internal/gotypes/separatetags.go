package gotypes

import (
	"reflect"
	"strings"
)

// separateTagKeys are the keywords that go-openai and others read as tags of their own.
var separateTagKeys = []string{
	"description", "title", "enum", "required", "nullable", "deprecated", "default", "example", "pattern", "format",
	"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf",
	"minLength", "maxLength", "minItems", "maxItems", "uniqueItems", "minProperties", "maxProperties",
}

func (t *tags) parseSeparateTags(tag reflect.StructTag) error {
	for _, key := range separateTagKeys {
		text := tag.Get(key)
		if text == "" {
			continue
		}
		values := []string{text}
		if key == "enum" {
			values = strings.Split(text, ",")
		}
		for _, value := range values {
			if key == "enum" {
				value = strings.TrimSpace(value)
			}
			if err := t.addKeyword(keyword{name: key, value: value, tagKey: key}); err != nil {
				return err
			}
		}
	}
	return nil
}

// isSeparate reports whether k is a tag of its own. Configuration and
// command-line libraries use the same keys, with values that may not fit a schema.
func (k keyword) isSeparate() bool { return k.tagKey == k.name }
