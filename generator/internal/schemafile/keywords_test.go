package schemafile

import "testing"

const (
	in4    = "$schema: http://json-schema.org/draft-04/schema#\n"
	in6    = "$schema: https://json-schema.org/draft-06/schema\n"
	in7    = "$schema: http://json-schema.org/draft-07/schema\n"
	in2019 = "$schema: https://json-schema.org/draft/2019-09/schema#\n"
	in2020 = "$schema: https://json-schema.org/draft/2020-12/schema\n"
)

func TestCurrentKeywordsPassThrough(t *testing.T) {
	for _, document := range []string{
		`false`,
		`{"title":"T","description":"D","default":null,"examples":[1,{"b":1,"a":2}],"deprecated":true}`,
		`{"type":["integer","null"],"enum":[],"const":null,"minimum":1,"exclusiveMinimum":0.50,"maximum":9,"exclusiveMaximum":1e1,"multipleOf":0.01}`,
		`{"minLength":0,"maxLength":3,"pattern":"^(?!x)\\d","format":"Colour","contentEncoding":"base64"}`,
		`{"prefixItems":[{}],"items":false,"minItems":1,"maxItems":2,"uniqueItems":true,"contains":{},"minContains":0,"maxContains":1,"unevaluatedItems":false}`,
		`{"properties":{},"required":["z","a"],"patternProperties":{"^x":{}},"additionalProperties":false,"propertyNames":{"maxLength":2},"minProperties":1,"maxProperties":2}`,
		`{"dependentRequired":{"a":["b"]},"dependentSchemas":{"a":false},"unevaluatedProperties":false}`,
		`{"allOf":[{}],"anyOf":[false],"oneOf":[{}],"not":false,"if":{},"then":{},"else":false}`,
		`{"x-lineage":false,"x-aliases":["a"],"x-enum-aliases":{"y":"yes","n":"no"},"x-grouped-number":true}`,
	} {
		wantDocument(t, files{"s.json": document}, "s.json", document)
	}
}

func TestKeywordsAreNormalised(t *testing.T) {
	for _, test := range [][2]string{
		{"type: [string, null, string]", `{"type":["string","null"]}`},
		{"enum: [1, 1.0, '1', {a: 1, b: 2}, {b: 2, a: 1e0}]\nrequired: [a, b, a]", `{"enum":[1,"1",{"a":1,"b":2}],"required":["a","b"]}`},
		{"minLength: 2.0\nmaxLength: 1e30", `{"minLength":2,"maxLength":2147483647}`},
		{"{title: 1, description: [], examples: {a: 1}, deprecated: soon, colour: 1, then: 1, minContains: 1, allOf: []}", `{}`},
		{"{items: [{}], additionalItems: false}", `{"prefixItems":[{}],"items":false}`},
		{"{items: {}, additionalItems: false}", `{"items":{}}`},
		{"{minimum: 1, exclusiveMinimum: true, maximum: 2, exclusiveMaximum: false}", `{"exclusiveMinimum":1,"maximum":2}`},
		{"properties: {a: {required: true}, b: {required: false}}", `{"properties":{"a":{},"b":{}},"required":["a"]}`},
		{in2020 + "dependencies: {a: [b], c: false}", `{"dependentRequired":{"a":["b"]},"dependentSchemas":{"c":false}}`},
		{"{dependencies: {a: [b]}, dependentRequired: {a: [c]}}", `{"dependentRequired":{"a":["c"]},"allOf":[{"dependentRequired":{"a":["b"]}}]}`},
		{"$schema: http://json-schema.org/schema#\nitems: [{}]", `{"prefixItems":[{}]}`},
		{"$ref: http://json-schema.org/schema#", `{"$ref":"https://json-schema.org/draft/2020-12/schema"}`},
		{"anyOf: [{not: {}}, {type: string}]", `{"anyOf":[{"type":"string"}]}`},
		{"anyOf: [{not: {}}]", `{"anyOf":[{"not":{}}]}`},
		{"$schema: https://example.com/mine\nconst: 1", `{"const":1}`},
		{in4 + "const: 1\ncontains: 1\nmaximum: 2\nexclusiveMaximum: true", `{"exclusiveMaximum":2}`},
		{in6 + "const: 1\nif: {}\nthen: false", `{"const":1}`},
		{in7 + "type: string\nnullable: true\ndependentRequired: {a: [b]}", `{"type":"string"}`},
		{in2019 + "prefixItems: [false]\nitems: [{}]", `{"prefixItems":[{}]}`},
		{in7 + "items: {$ref: '#', type: text, title: T, default: 1, x-lineage: true}", `{"items":{"$ref":"#","title":"T","default":1,"x-lineage":true}}`},
		{in2019 + "items: {$ref: '#', minItems: 1}", `{"items":{"$ref":"#","minItems":1}}`},
		{"$defs: {Unused: {type: text, $ref: absent.json}}", `{}`},
	} {
		wantDocument(t, files{"s.yaml": test[0]}, "s.yaml", test[1])
	}
}

func TestBadKeywords(t *testing.T) {
	for _, test := range [][2]string{
		{"type: [string, int]", `1:16: "int" is not a type; use one of string, number, integer, boolean, object, array, null`},
		{"type: []", "1:7: [] is not a type"},
		{"minimum: '1'", "1:10: minimum must be a number, not a string"},
		{"minItems: -1", "1:11: minItems cannot be -1"},
		{"maxItems: 1.5", "1:11: maxItems cannot be 1.5"},
		{"multipleOf: 0", "1:13: multipleOf cannot be 0"},
		{"required: [a, 1]", "1:15: each item of required must be a string, not a number"},
		{"properties: [a]", "1:13: properties must be an object, not a list"},
		{"properties: {a: string}", "1:17: expected a schema, found a string"},
		{"not: [{}]", "1:6: expected a schema, found a list"},
		{"allOf: {a: 1}", "1:8: allOf must be a list, not an object"},
		{"oneOf: []", "1:8: oneOf is empty"},
		{"x-lineage: yes", "1:12: x-lineage must be true or false, not a string"},
		{"x-enum-aliases: {one: 1}", "1:23: one must be a string, not a number"},
		{in7 + "exclusiveMinimum: true", "2:19: exclusiveMinimum must be a number, not true"},
		{in7 + "required: true", "2:11: required must be a list, not true"},
		{in2020 + "items: [{}]", "2:8: items is one schema in draft 2020-12"},
	} {
		wantError(t, files{"s.yaml": test[0]}, "s.yaml", "s.yaml:"+test[1])
	}
}
