package schemafile

import (
	"fmt"
	"net/url"
	"path/filepath"
	"testing"
)

func TestReferencesReachTheirTarget(t *testing.T) {
	for _, source := range []string{
		"items: {$ref: '#/elsewhere/T'}\nelsewhere: {T: {type: string}}",
		"data: {$anchor: a}\nitems: {$ref: '#a'}\n$defs: {T: {$anchor: a, type: string}}",
		"items: {$ref: '#a'}\ncomponents: {schemas: {T: {$anchor: a, type: string}}}",
		in7 + "items: {$ref: '#a'}\ndefinitions: {T: {$id: '#a', type: string}}",
		in4 + "items: {$ref: t}\ndefinitions: {T: {id: t, type: string}, U: {id: t}}",
		"items: {$ref: t}\ndefinitions: {T: {id: t, type: string}}",
		"items: {id: inner, $ref: '#/definitions/T'}\ndefinitions: {T: {type: string}}",
		in7 + "items: {$id: inner, $ref: '#/definitions/T'}\ndefinitions: {T: {type: string}}",
		"$id: urn:x:s\nitems: {$id: 'urn:x:s#/items', $ref: 'urn:x:s#/$defs/T'}\n$defs: {T: {type: string}}",
		"items: {$id: inner, $ref: '#/$defs/T', $defs: {T: {type: string}}}\n$defs: {T: false}",
		"items: {$ref: 'lib%20one/T.json'}",
		"items: {$id: 'lib%20one/', $ref: T.json}",
		"$id: urn:x:s\nitems: {$ref: ../T.yaml}",
		"$id: file:///moved/s.yaml\nitems: {$ref: ../T.yaml}",
		"$id: https://example.com/s\nitems: {$ref: ../T.yaml}",
		"$id: https://example.com/v1/s\nitems: {$ref: 'https://example.com/v1/lib%20one/T.json'}",
	} {
		f := files{"api/s.yaml": source, "api/lib one/T.json": `{"type": "string"}`, "T.yaml": "type: string"}
		wantDocument(t, f, "api/s.yaml", `{"items":{"$ref":"#/$defs/T"},"$defs":{"T":{"type":"string"}}}`)
	}
}

func TestReferenceByFileURL(t *testing.T) {
	target := url.URL{Scheme: "file", Path: filepath.Join(files{"T.json": "false"}.write(t), "T.json")}
	wantDocument(t, files{"s.yaml": "$ref: " + target.String()}, "s.yaml", `{"$ref":"#/$defs/T","$defs":{"T":false}}`)
}

func TestEachFileHasItsOwnDraft(t *testing.T) {
	wantDocument(t, files{"s.yaml": "{const: 1, $ref: old.yaml}", "old.yaml": in4 + "const: 2"},
		"s.yaml", `{"$ref":"#/$defs/old","const":1,"$defs":{"old":{}}}`)
}

func TestMetaschemaAndSecondReference(t *testing.T) {
	wantDocument(t, files{"s.yaml": "items: {$ref: 'http://json-schema.org/draft-07/schema#', $dynamicRef: '#'}"},
		"s.yaml", `{"items":{"$ref":"https://json-schema.org/draft-07/schema","allOf":[{"$ref":"#"}]}}`)
}

func TestDynamicReferencesAreSpecialised(t *testing.T) {
	root := load(t, files{
		"list.yaml": "items: {$dynamicRef: '#item'}\n$defs: {Any: {$dynamicAnchor: item}}",
		"s.yaml": `properties:
  words: {$id: words, $ref: list.yaml, $defs: {Word: {$dynamicAnchor: item}}}
  plain: {$ref: list.yaml}`,
	}, "s.yaml")[0]
	for property, want := range map[string]string{"words": "Word", "plain": "Any"} {
		if got := root.Property(property).Ref.Items.Ref.Name; got != want {
			t.Errorf("%s is a list of %s, want %s", property, got, want)
		}
	}

	for anchor, want := range map[string]string{"true": "#", "false": "#/$defs/tree"} {
		wantDocument(t, files{
			"s.yaml":    in2019 + "$recursiveAnchor: true\n$ref: tree.yaml",
			"tree.yaml": in2019 + "items: {$recursiveRef: '#'}\n$recursiveAnchor: " + anchor,
		}, "s.yaml", `{"$ref":"#/$defs/tree","$defs":{"tree":{"items":{"$ref":"`+want+`"}}}}`)
	}
}

func TestDynamicScopesAreBounded(t *testing.T) {
	source := "$id: urn:x:all\nprefixItems:\n"
	for i := range 12 {
		source += fmt.Sprintf("- {$id: 'urn:x:%d', $dynamicAnchor: a%[1]d, items: {$ref: 'urn:x:all'}}\n", i)
	}
	wantError(t, files{"s.yaml": source}, "s.yaml", "s.yaml:11:3: dynamic anchors combine in more than 256 ways")
}

func TestBadReferences(t *testing.T) {
	for _, test := range [][2]string{
		{"$ref: 1", "s.yaml:1:7: $ref must be a string"},
		{"$ref: '#/$defs/T'", "s.yaml:1:7: there is nothing at #/$defs/T in s.yaml"},
		{"items: {$id: inner, $ref: '#/items'}", "s.yaml:1:27: there is nothing at #/items in the schema at s.yaml:1:8"},
		{"$ref: 'a%zz'", `s.yaml:1:7: "a%zz" is not a URL or a path`},
		{"$ref: absent.json", "s.yaml:1:7: cannot read absent.json: "},
		{"$ref: lib/bad.json", "lib/bad.json:1:10: 1 is not a type"},
		{"$ref: urn:x:t", "s.yaml:1:7: no loaded file has the $id urn:x:t"},
		{"$ref: https://example.com/t", "s.yaml:1:7: no loaded file has the $id https://example.com/t"},
		{"$id: https://example.com/s\n$ref: https://example.com/t", "s.yaml:2:7: no loaded file has the $id https://example.com/t"},
		{"$ref: '#'", "s.yaml:1:1: this schema leads back to itself"},
		{"items: {anyOf: [{}, {not: {$ref: '#/items'}}]}", "s.yaml:1:27: this schema leads back to itself"},
		{"dependencies: {a: {$ref: '#'}}", "s.yaml:1:19: this schema leads back to itself"},
	} {
		wantError(t, files{"s.yaml": test[0], "lib/bad.json": `{"type": 1}`}, "s.yaml", test[1])
	}
}
