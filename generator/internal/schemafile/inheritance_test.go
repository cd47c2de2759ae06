package schemafile

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/structgen/structgen/generator/internal/schema"
)

// formatVariants returns the name and the added discriminator values of each variant of n.
func formatVariants(n *schema.Node) string {
	var variants []string
	for _, variant := range slices.Concat(n.OneOf, n.AnyOf) {
		text := variant.Ref.Name
		if discriminator := variant.Property("kind"); discriminator != nil {
			text += fmt.Sprintf("%s", discriminator.Enum)
		}
		if inner := formatVariants(variant.Ref); inner != "" {
			text += "(" + inner + ")"
		}
		variants = append(variants, text)
	}
	return strings.Join(variants, " ")
}

func TestInheritance(t *testing.T) {
	const (
		extendsPet = "allOf: [{$ref: '#/definitions/Pet'}]"
		puppy      = "Puppy: {allOf: [{$ref: '#/definitions/Dog'}]}"
	)
	for _, test := range []struct{ name, pet, others, expected string }{
		{"implicit", "discriminator: {propertyName: kind}", "Dog: {" + extendsPet + "}, " + puppy, `Cat["Cat"] Dog["Dog"] Puppy["Puppy"]`},
		{"Swagger", "discriminator: kind", "Alias: {$ref: '#/definitions/Pet'}, Unused: {allOf: [{$ref: gone.yaml}]}", `Cat["Cat"]`},
		{"mapped parent", "discriminator: {propertyName: kind, mapping: {cat: Cat, pet: Pet}}", "", `Cat["cat"] Pet["pet"]`},
		{"listed", "discriminator: {propertyName: kind}, oneOf: [{$ref: '#/definitions/Puppy'}]", "Dog: {" + extendsPet + "}, " + puppy, `Puppy["Puppy"]`},
		{"repeated discriminator", "discriminator: kind", "Dog: {discriminator: kind, " + extendsPet + "}, " + puppy, `Cat["Cat"] Dog["Dog"] Puppy["Puppy"]`},
		{"second discriminator", "discriminator: kind", "Dog: {discriminator: breed, " + extendsPet + "}, " + puppy, `Cat["Cat"] Dog["Dog"](Puppy)`},
	} {
		t.Run(test.name, func(t *testing.T) {
			source := "definitions: {Pet: {type: object, " + test.pet + "}, Cat: {" + extendsPet + "}, " + test.others + "}"
			if got := formatVariants(load(t, files{"s.yaml": source}, "s.yaml#/definitions/Pet")[0]); got != test.expected {
				t.Errorf("variants = %s; expected %s", got, test.expected)
			}
		})
	}
}

func TestSubtypeAsRootIncludesOnlyTheBase(t *testing.T) {
	source := `$defs:
  Pet: {required: [kind], discriminator: {propertyName: kind}, oneOf: [{$ref: '#/$defs/Cat'}, {type: object}]}
  Cat: {allOf: [{$ref: '#/$defs/Pet'}], required: [lives]}`
	wantDocument(t, files{"s.yaml": source}, "s.yaml#/$defs/Cat", `{"required":["lives"],"allOf":[{"$ref":"#/$defs/Pet"}],"$defs":{"Pet":{"required":["kind"]}}}`)
	if pet := load(t, files{"s.yaml": source}, "s.yaml#/$defs/Pet")[0]; pet.Ref == nil || !slices.Equal(pet.Ref.Required, []string{"kind"}) {
		t.Error("the base does not apply to the variant that is no subtype")
	}
}

func TestMappingToUnknownName(t *testing.T) {
	wantError(t, files{"s.yaml": "discriminator: {propertyName: kind, mapping: {cat: Cat}}"}, "s.yaml", `s.yaml:1:52: the mapping of "cat" names no schema`)
}

func TestSubtypeInAnotherFileIncludesOnlyTheBase(t *testing.T) {
	wantDocument(t, files{
		"pets.yaml": "definitions: {Pet: {required: [kind], discriminator: kind}, Cat: {allOf: [{$ref: '#/definitions/Pet'}]}}",
		"owl.yaml":  "allOf: [{$ref: 'pets.yaml#/definitions/Pet'}]",
	}, "owl.yaml", `{"allOf":[{"$ref":"#/$defs/Pet"}],"$defs":{"Pet":{"required":["kind"]}}}`)
}
