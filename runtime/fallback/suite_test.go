package fallback

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/structgen/structgen/runtime/schema"
)

type suiteGroup struct {
	Schema json.RawMessage
	Tests  []struct {
		Data  json.RawMessage
		Valid bool
	}
}

func loadSuite(t *testing.T) (groups []suiteGroup) {
	t.Helper()
	sharedDirectory := os.Getenv("STRUCTGEN_SHARED")
	if sharedDirectory == "" {
		t.Skip("STRUCTGEN_SHARED is not set")
	}
	files, err := filepath.Glob(filepath.Join(sharedDirectory, "schemas/json-schema-test-suite/tests/draft2020-12/*.json"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no test files: %v", err)
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		var fileGroups []suiteGroup
		if err := json.Unmarshal(data, &fileGroups); err != nil {
			t.Fatal(err)
		}
		groups = append(groups, fileGroups...)
	}
	return groups
}

func TestJSONSchemaTestSuite(t *testing.T) {
	// The generator resolves other references, and formats are asserted on purpose.
	outOfScope := regexp.MustCompile(`"\$id"|"\$dynamicRef"|localhost:1234|"format"`)
	libraryDefect := regexp.MustCompile(`"enum":\s*\[\s*\]|\\\\p\{`)
	testCount, comparisonCount := 0, 0
	for _, group := range loadSuite(t) {
		if outOfScope.Match(group.Schema) {
			continue
		}
		rule := New(string(group.Schema)).At("")
		for _, test := range group.Tests {
			testCount++
			got := runRule(t, rule, string(test.Data))
			if (got == "") != test.Valid || strings.Contains(got, "satisfies") {
				t.Errorf("%s on %s: %q", group.Schema, test.Data, got)
			}
		}
		if !libraryDefect.Match(group.Schema) {
			for _, test := range group.Tests {
				comparisonCount++
				compareWithLibrary(t, string(group.Schema), rule, test.Data)
			}
		}
	}
	t.Logf("%d tests, %d of them also compared with the library", testCount, comparisonCount)
}

// The suite's schemas serve as instances, and older drafts reject some of them.
func TestMetaschemasAgreeWithTheLibrary(t *testing.T) {
	groups := loadSuite(t)
	for _, draft := range []*jsonschema.Draft{jsonschema.Draft4, jsonschema.Draft6, jsonschema.Draft7, jsonschema.Draft2019, jsonschema.Draft2020} {
		document := `{"$ref":"` + draft.URL() + `"}`
		rule := New(document).At("")
		for _, group := range groups {
			compareWithLibrary(t, document, rule, group.Schema)
			compareWithLibrary(t, document, rule, []byte(`{"properties":{"a":{"not":`+string(group.Tests[0].Data)+`}}}`))
		}
	}
}

func compareWithLibrary(t *testing.T, document string, rule schema.Rule, instance []byte) {
	t.Helper()
	err := jsonschema.MustCompileString(documentURL, document).Validate(decodeJSON(t, string(instance)))
	if got := runRule(t, rule, string(instance)); (got == "") != (err == nil) {
		t.Errorf("%s on %s: %q; the library returned %v", document, instance, got, err)
	}
}
