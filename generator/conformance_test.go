package generator_test

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"slices"
	"testing"
)

func TestConformance(t *testing.T) {
	t.Run("real", func(t *testing.T) { conform(t, realSchemas(t)) })
	for _, draft := range []string{"draft7", "draft2020-12"} {
		t.Run(draft, func(t *testing.T) {
			// Each has a reference to a root with properties and no type, which is taken for an object.
			conform(t, suite(t, draft), "ref.json: root pointer ref", "ref.json: simple URN base URI with $ref via the URN")
		})
	}
}

// conform checks that parsers judge every instance rightly, but for valid ones of the strict schemas.
func conform(t *testing.T, all []realSchema, strict ...string) {
	b, missed := newBatch(t), map[string]bool{}
	var trials []trial
	for _, entry := range all {
		_, q, err := b.generate(entry.Schema)
		if err != nil {
			t.Fatalf("%s: %v", entry.ID, err)
		}
		for _, test := range entry.Tests {
			trials = append(trials, trial{q.with(string(test.Data), "strict"), func(got answer) {
				if got.Broken == "" && test.Valid == (got.Error == "") {
					return
				}
				if missed[entry.ID] = true; got.Error == "" || !slices.Contains(strict, entry.ID) {
					t.Errorf("%s on %.200s: want valid = %t, got %+v", entry.ID, test.Data, test.Valid, got)
				}
			}})
		}
	}
	b.try(trials)
	for _, id := range strict {
		if !missed[id] {
			t.Errorf("%s passes, and is listed as a miss", id)
		}
	}
	t.Logf("%d of %d pass", len(all)-len(missed), len(all))
}

// suite reads a folder of the JSON Schema Test Suite, less what structgen departs from on purpose.
func suite(t *testing.T, draft string) (all []realSchema) {
	files, _ := filepath.Glob(filepath.Join(sharedSchemas(t), "json-schema-test-suite/tests", draft, "*.json"))
	if len(files) == 0 {
		t.Fatalf("%s has no tests", draft)
	}
	for _, file := range files {
		var groups []realSchema
		if err := json.Unmarshal(readFile(t, file), &groups); err != nil {
			t.Fatal(err)
		}
		for _, g := range groups {
			keywords := asObject(decode(t, string(g.Schema)))
			if keywords["properties"] != nil && keywords["type"] == nil {
				g.Tests = slices.DeleteFunc(g.Tests, func(test labelled) bool { return test.Valid && test.Data[0] != '{' })
			}
			if filepath.Base(file) == "format.json" || bytes.Contains(g.Schema, []byte("localhost:1234")) || len(g.Tests) == 0 {
				continue
			}
			if draft == "draft7" && len(keywords) > 0 && keywords["$schema"] == nil {
				g.Schema = append([]byte(`{"$schema":"http://json-schema.org/draft-07/schema#",`), g.Schema[1:]...)
			}
			g.ID = filepath.Base(file) + ": " + g.Description
			all = append(all, g)
		}
	}
	return all
}
