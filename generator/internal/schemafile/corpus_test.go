package schemafile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/structgen/structgen/generator/internal/schema"
)

// group is a schema with labelled instances.
type group struct {
	ID, Description string
	Schema          json.RawMessage
	Tests           []struct {
		Valid bool
		Data  any
	}
}

func readGroups(t *testing.T, elements ...string) *json.Decoder {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(elements...))
	if err != nil {
		t.Fatal(err)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder
}

func sharedSchemas(t *testing.T) string {
	t.Helper()
	shared := os.Getenv("STRUCTGEN_SHARED")
	if shared == "" {
		t.Skip("STRUCTGEN_SHARED does not name the folder of test corpora")
	}
	return filepath.Join(shared, "schemas")
}

func TestRealSchemasKeepTheirVerdicts(t *testing.T) {
	for decoder := readGroups(t, sharedSchemas(t), "real.jsonl"); decoder.More(); {
		var g group
		if err := decoder.Decode(&g); err != nil {
			t.Fatal(err)
		}
		t.Run(g.ID, g.check)
	}
}

func TestSuiteKeepsItsVerdicts(t *testing.T) {
	for _, folder := range []string{"draft7", "draft2020-12"} {
		names, _ := filepath.Glob(filepath.Join(sharedSchemas(t), "json-schema-test-suite", "tests", folder, "*.json"))
		if len(names) == 0 {
			t.Fatalf("%s has no tests", folder)
		}
		for _, name := range names {
			var groups []group
			if err := readGroups(t, name).Decode(&groups); err != nil {
				t.Fatal(err)
			}
			for _, g := range groups {
				// santhosh lets an empty enum accept everything.
				if filepath.Base(name) == "format.json" || bytes.Contains(g.Schema, []byte("localhost:1234")) || g.Description == "empty enum" {
					continue
				}
				if folder == "draft7" && g.Schema[0] == '{' {
					g.Schema = append([]byte(`{"$schema":"http://json-schema.org/draft-07/schema#",`), g.Schema[1:]...)
				}
				t.Run(folder+"/"+filepath.Base(name)+"/"+g.Description, g.check)
			}
		}
	}
}

func (g group) check(t *testing.T) {
	document := schema.NewDocument(load(t, files{"s.json": string(g.Schema)}, "s.json")[0]).JSON
	compiler := jsonschema.NewCompiler()
	compiler.Draft, compiler.AssertFormat = jsonschema.Draft2020, true
	compiler.LoadURL = func(url string) (io.ReadCloser, error) { return nil, fmt.Errorf("%s is outside the document", url) }
	if err := compiler.AddResource("mem:///s.json", bytes.NewReader(document)); err != nil {
		t.Fatal(err)
	}
	compiled, err := compiler.Compile("mem:///s.json")
	if err != nil {
		t.Fatalf("%v\n%s", err, document)
	}
	for i, test := range g.Tests {
		if err := compiled.Validate(test.Data); (err == nil) != test.Valid {
			t.Errorf("instance %d: got %v, want valid = %t\n%s", i, err, test.Valid, document)
		}
	}
}
