package schemafile

import (
	"slices"
	"testing"

	"github.com/structgen/structgen/generator/internal/schema"
)

func TestNullable(t *testing.T) {
	for _, test := range [][2]string{
		{"type: string\nenum: [a]", `{"type":["string","null"],"enum":["a",null]}`},
		{"type: [string, 'null']\nenum: [null]", `{"type":["string","null"],"enum":[null]}`},
		{"minimum: 1", `{"minimum":1}`},
		{"const: 1\ntitle: T\nx-lineage: true\nx-grouped-number: true", `{"title":"T","anyOf":[{"const":1,"x-grouped-number":true},{"type":"null"}],"x-lineage":true}`},
		{"allOf: [{items: {$ref: '#'}}]", `{"anyOf":[{"allOf":[{"items":{"$ref":"#"}}]},{"type":"null"}]}`},
	} {
		wantDocument(t, files{"s.yaml": "nullable: true\n" + test[0]}, "s.yaml", test[1])
	}
}

const pets = `openapi: 3.0.3
components:
  schemas:
    Cat: {type: object}
    Dog: {type: object}
    Fish: {allOf: [{$ref: '#/components/schemas/Base'}, {properties: {kind: {const: fish}}}]}
    Base: {properties: {kind: {$ref: '#/components/schemas/Kind'}}}
    Kind: {enum: [fish, Ant, bee]}
    Ant: {allOf: [{$ref: '#/components/schemas/Base'}]}
    Bee: {allOf: [{$ref: '#/components/schemas/Base'}]}
    Furry:
      oneOf: [{$ref: '#/components/schemas/Cat'}, {$ref: '#/components/schemas/Dog'}]
      discriminator: {propertyName: kind}
      nullable: true
    Pet:
`

func TestDiscriminator(t *testing.T) {
	ref := func(name string) string { return "{$ref: '#/components/schemas/" + name + "'}" }
	for _, test := range []struct {
		variants, mapping string
		want              []string // the tags added to each variant
	}{
		{ref("Cat") + "," + ref("Dog"), "", []string{`["Cat"]`, `["Dog"]`}},
		{ref("Cat") + "," + ref("Dog"), "cat: '#/components/schemas/Cat', kitten: Cat, dog: Dog", []string{`["cat","kitten"]`, `["dog"]`}},
		{"{$ref: owl.yaml}, {type: object}", "bird: owl.yaml", []string{`["bird"]`, ""}},
		{ref("Fish") + "," + ref("Furry"), "stale: '#/gone'", []string{"", ""}},
		{ref("Ant") + "," + ref("Bee"), "bee: Bee", []string{`["Ant"]`, `["bee"]`}},
		{ref("Ant") + "," + ref("Bee"), "", []string{`["Ant"]`, ""}},
	} {
		api := pets + "      anyOf: [" + test.variants + "]\n      discriminator: {propertyName: kind, mapping: {" + test.mapping + "}}"
		var got []string
		for _, variant := range load(t, files{"api.yaml": api, "owl.yaml": "{}"}, "api.yaml#/components/schemas/Pet")[0].AnyOf {
			tags := ""
			if pin := variant.Property("kind"); pin != nil {
				tags = string(schema.Marshal(pin.Enum))
			}
			got = append(got, tags)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s with {%s}: got %q, want %q", test.variants, test.mapping, got, test.want)
		}
	}

	const union = "oneOf: [{$ref: '#/$defs/A'}]\n$defs: {A: {}}\n"
	wantDocument(t, files{"s.yaml": union + "discriminator: {propertyName: k}"}, "s.yaml",
		`{"oneOf":[{"$ref":"#/$defs/A","properties":{"k":{"type":"string","enum":["A"]}},"required":["k"]}],"$defs":{"A":{}}}`)
	wantError(t, files{"s.yaml": union + "discriminator: {propertyName: k, mapping: {a: '#/A'}}"}, "s.yaml",
		"s.yaml:3:47: there is nothing at #/A")
}

func TestWholeOpenAPIDocument(t *testing.T) {
	const message = "a.yaml:1:1: this is an OpenAPI document, not a schema; pick one of its schemas, such as "
	wantError(t, files{"a.yaml": pets}, "a.yaml", message+"a.yaml#/components/schemas/Cat, a.yaml#/components/schemas/Dog, ")
	wantError(t, files{"a.yaml": "swagger: 2.0\ndefinitions: {Pet: {}}"}, "a.yaml", message+"a.yaml#/definitions/Pet")
	wantError(t, files{"a.yaml": "openapi: 3.1.0"}, "a.yaml", message+"a.yaml#/components/schemas/NAME")
}
