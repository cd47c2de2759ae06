package schemafile

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/structgen/structgen/generator/internal/schema"
)

// files maps names to contents.
type files map[string]string

func (f files) write(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range f {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(content), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func load(t *testing.T, f files, sources ...string) []*schema.Node {
	t.Helper()
	roots, _, err := Load(f.write(t), sources)
	if err != nil {
		t.Fatal(err)
	}
	return roots
}

func wantDocument(t *testing.T, f files, source, want string) {
	t.Helper()
	if got := string(schema.NewDocument(load(t, f, source)[0]).JSON); got != want {
		t.Errorf("%v\n got %s\nwant %s", f, got, want)
	}
}

func wantError(t *testing.T, f files, source, prefix string) {
	t.Helper()
	_, _, err := Load(f.write(t), []string{source})
	var fault *schema.Error
	if !errors.As(err, &fault) || !strings.HasPrefix(filepath.ToSlash(err.Error()), prefix) || !strings.Contains(fault.Message, "; ") {
		t.Errorf("%.100v\n got %v\nwant %s…, with a remedy", f, err, prefix)
	}
}

func TestRootsShareNodes(t *testing.T) {
	roots := load(t, files{
		"order.json":      `{"properties": {"to": {"$ref": "lib/common.yaml#/$defs/Address"}, "by": {"$ref": "urn:shop:user"}}}`,
		"lib/common.yaml": "$defs:\n  Address:\n    type: object\n",
		"user.json":       `{"$id": "urn:shop:user"}`,
	}, "order.json", "./lib/../lib/common.yaml#/$defs/Address", "user.json", "order.json")
	if roots[0].Property("to").Ref != roots[1] || roots[0].Property("by").Ref != roots[2] || roots[0] != roots[3] {
		t.Error("one subschema became two nodes")
	}
}

func TestPositions(t *testing.T) {
	root := load(t, files{
		"api/a.json": "{\n  \"properties\": {\"é\": true,\n\t\"b\" : {\"$ref\": \"../b.yml\"}}}",
		"b.yml":      "# A list.\nitems:\n  type: string\n",
	}, "./api/a.json")[0]
	for want, n := range map[string]*schema.Node{
		"./api/a.json:1:1":  root,
		"./api/a.json:2:23": root.Property("é"),
		"./api/a.json:3:8":  root.Property("b"),
		"b.yml:3:3":         root.Property("b").Ref.Items,
	} {
		if got := n.Pos.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestFragmentsAndNames(t *testing.T) {
	f := files{
		"pet.schema.json": `{"title": "A pet, as the shop sells it.", "$defs": {
			"a b": {}, "50%": {}, "x%20y": {}, "p/q~": {}, "items": {"$anchor": "here"},
			"properties": {"items": {}},
			"Owner": {"properties": {"tags": {"anyOf": [{"items": {}}]}}}}}`,
		"titled.json": `{"title": "Pet Owner"}`,
		"api.yaml":    "openapi: 3.1.0\ncomponents:\n  schemas: {content: {}}\n  responses: {Missing: {content: {application/json: {schema: {}}}}}",
	}
	for source, want := range map[string]string{
		"pet.schema.json":                         "pet",
		"pet.schema.json#/":                       "pet",
		"pet.schema.json#/$defs/a b":              "a b",
		"pet.schema.json#/%24defs/a%20b":          "a b",
		"pet.schema.json#/$defs/50%":              "50%",
		"pet.schema.json#/$defs/x%20y":            "x%20y",
		"pet.schema.json#/$defs/p~1q~0":           "p/q~",
		"pet.schema.json#here":                    "items",
		"pet.schema.json#/$defs/properties/items": "properties",
		"titled.json#":                            "Pet Owner",
		"api.yaml#/components/schemas/content":    "content",

		"pet.schema.json#/$defs/Owner/properties/tags/anyOf/0/items":              "tags",
		"api.yaml#/components/responses/Missing/content/application~1json/schema": "Missing",
	} {
		if got := load(t, f, source)[0].Name; got != want {
			t.Errorf("%s is named %q, want %q", source, got, want)
		}
	}
}

func TestBadSources(t *testing.T) {
	f := files{"s.json": `{"allOf": [{}]}`}
	wantError(t, f, "absent.json", "cannot read absent.json: ")
	wantError(t, f, "s.json#/allOf/1/x", "s.json: there is nothing at #/allOf/1/x in s.json")
	wantError(t, f, "s.json#Pet", `s.json: s.json has no anchor "Pet"`)
	wantError(t, f, "s.json#/allOf", "s.json:1:11: expected a schema, found a list")
}
