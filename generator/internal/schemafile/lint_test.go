package schemafile

import (
	"strings"
	"testing"
)

func TestWarnings(t *testing.T) {
	const draft7 = "$schema: http://json-schema.org/draft-07/schema#\n"
	for source, expected := range map[string]string{
		"minLenght: 1":           `s.yaml:1:12: warning: unknown keyword "minLenght" is ignored; write "minLength"`,
		"max_items: 1":           `write "maxItems"`,
		"anyof: [{}]":            `write "anyOf"`,
		"ref: '#'":               `write "$ref"`,
		"x-alias: [a]":           "",
		"x-aliasses: [a]":        `write "x-aliases"`,
		"items: {erquired: [a]}": `write "required"`,

		draft7 + "prefixItems: [{}]":                    "s.yaml:2:14: warning: prefixItems is ignored in draft 7; declare draft 2020-12 or later",
		draft7 + "nullable: true":                       "nullable is an OpenAPI keyword, which draft 7 ignores",
		draft7 + "items: {$ref: '#', minItems: 1}":      "minItems beside $ref is ignored in draft 7",
		draft7 + "items: {$ref: '#', title: T}":         "",
		"{prefixItems: [{}], additionalItems: false}":   "additionalItems is ignored beside prefixItems",
		"{items: &a {typ: string}, contains: *a}":       `write "type"`,
		"{x-type: a, name: b, in: c, comment: d, T: e}": "",
		"properties: {minLenght: {}}":                   "",
		"$defs: {Unused: {minLenght: 1}}":               "",
	} {
		_, warnings, err := Load(files{"s.yaml": source}.write(t), []string{"s.yaml"})
		if err != nil || len(warnings) != min(1, len(expected)) || expected != "" && !strings.Contains(warnings[0].Error(), expected) {
			t.Errorf("%s: warnings = %v, err = %v; expected %q", source, warnings, err, expected)
		}
	}
}
