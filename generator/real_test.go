package generator_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/structgen/structgen/generator"
	"github.com/structgen/structgen/runtime/dialect"
	"github.com/structgen/structgen/runtime/fallback"
	runtimeschema "github.com/structgen/structgen/runtime/schema"
)

var providers = []dialect.Provider{dialect.OpenAI, dialect.Anthropic, dialect.Gemini}

type realSchema struct {
	ID, Description string
	Schema          json.RawMessage
	Tests           []labelled
	document        json.RawMessage // as a parser has it
}

type labelled struct {
	Valid bool
	Data  json.RawMessage
}

func sharedSchemas(t *testing.T) string {
	t.Helper()
	shared := os.Getenv("STRUCTGEN_SHARED")
	if shared == "" {
		t.Skip("STRUCTGEN_SHARED is not set")
	}
	return filepath.Join(shared, "schemas")
}

func realSchemas(t *testing.T) (all []realSchema) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "root.json")
	for line := range bytes.Lines(readFile(t, filepath.Join(sharedSchemas(t), "real.jsonl"))) {
		var entry realSchema
		if err := json.Unmarshal(line, &entry); err != nil {
			t.Fatal(err)
		}
		writeFile(t, file, entry.Schema)
		documents, _, err := generator.Schemas(generator.Config{Schemas: []string{file}})
		if err != nil {
			t.Fatalf("%s: %v", entry.ID, err)
		}
		entry.document = documents[0]
		all = append(all, entry)
	}
	return all
}

// The schemas that tools export, as opposed to those that people write.
var exported = regexp.MustCompile(`^(pydantic|zod|mcptool|MCPspec|Glaive|BFCL)`)

var paddedKey = regexp.MustCompile(`("\w+) ":`)

func TestRealSchemas(t *testing.T) {
	all, b := realSchemas(t), newBatch(t)
	var trials []trial
	linked, passed := 0, map[string]int{}
	for _, entry := range all {
		source, q, err := b.generate(entry.Schema)
		if err != nil {
			t.Fatalf("%s: %v", entry.ID, err)
		}
		if bytes.Contains(source, []byte(`/runtime/fallback"`)) {
			if linked++; exported.MatchString(entry.ID) {
				t.Errorf("%s links the fallback", entry.ID)
			}
		}
		compiled := oracle(t, entry.Schema)
		expect := func(label string, q request, instance any) {
			// Without Strict, "name " is taken for "name", whose schema then applies.
			if aligned := paddedKey.ReplaceAllString(q.Text, `$1":`); aligned != q.Text && !slices.Contains(q.Options, "strict") {
				label, instance = label+", with a padded key", decode(t, paddedKey.ReplaceAllString(string(marshal(t, instance)), `$1":`))
			}
			trials = append(trials, trial{q, func(got answer) {
				if compiled.Validate(instance) != nil && got.Error != "" && strings.HasSuffix(label, "padded key") {
					passed[label+", refused"]++
				} else if fault := survives(t, compiled, instance, got); fault != "" {
					t.Errorf("%s, %s: %s\n%.600s", entry.ID, label, fault, q.Text)
				} else {
					passed[label]++
				}
			}})
		}
		for _, test := range entry.Tests {
			if !test.Valid {
				continue
			}
			instance := decode(t, string(test.Data))
			expect("lenient", q.with(string(test.Data)), instance)
			expect("strict", q.with(string(test.Data), "strict"), instance)
			for _, provider := range providers {
				sent, meant := inDialect(t, provider, entry, instance)
				expect(string(provider), q.with(sent, "dialect"), meant)
				expect(string(provider)+" strict", q.with(sent, "dialect", "strict"), meant)
			}
		}
	}
	b.try(trials)
	t.Logf("%d of %d link the fallback; instances that survive: %v", linked, len(all), passed)
	if linked > len(all)/10 {
		t.Error("more than a tenth link the fallback")
	}
}

// survives returns what went wrong with a valid instance on its way through a parser and encoding/json, or "".
func survives(t *testing.T, schema *jsonschema.Schema, instance any, got answer) string {
	switch {
	case got.Value == "":
		return got.Error + got.Broken
	case got.Reread != got.Value:
		return "json.Unmarshal makes " + got.Reread + " of " + got.Value
	}
	return lost(schema, instance, decode(t, got.Value))
}

// inDialect returns what a provider sends for an instance, and the value that this stands for.
func inDialect(t *testing.T, provider dialect.Provider, entry realSchema, instance any) (sent string, meant any) {
	converted, err := dialect.Convert(provider, entry.document)
	if err != nil {
		t.Fatalf("%s, %s: %v", entry.ID, provider, err)
	}
	compiled := oracle(t, converted.JSON)
	if converted.Wrapped {
		instance = object{"value": instance}
	}
	shaped := instance
	if converted.Strict && provider != dialect.Gemini {
		shaped = reshape(compiled, instance, provider == dialect.OpenAI)
	}
	if err := compiled.Validate(shaped); err != nil {
		t.Errorf("%s, %s: %v", entry.ID, provider, err)
	}
	if meant = common(instance, shaped); converted.Wrapped {
		meant = asObject(meant)["value"]
	}
	return string(marshal(t, shaped)), meant
}

// common returns instance without the keys that reshape dropped.
func common(instance, shaped any) any {
	switch instance := instance.(type) {
	case object:
		kept := object{}
		for key, value := range instance {
			if other, ok := asObject(shaped)[key]; ok {
				kept[key] = common(value, other)
			}
		}
		return kept
	case []any:
		kept := make([]any, len(instance))
		for i, item := range instance {
			kept[i] = common(item, asList(shaped)[i])
		}
		return kept
	}
	return instance
}

func TestDialectsOfRealSchemas(t *testing.T) {
	all, wrapped := realSchemas(t), map[string]bool{}
	for _, provider := range providers {
		strict, reasons := 0, map[string]int{}
		for _, entry := range all {
			converted, err := dialect.Convert(provider, entry.document)
			if err != nil {
				t.Fatalf("%s, %s: %v", provider, entry.ID, err)
			}
			if was, seen := wrapped[entry.ID]; seen && was != converted.Wrapped {
				t.Errorf("%s is not wrapped alike for all providers", entry.ID)
			}
			if wrapped[entry.ID] = converted.Wrapped; converted.Strict {
				strict++
			} else {
				reasons[converted.Reason]++
			}
			if broken := brokenRules(provider, asObject(decode(t, string(converted.JSON))), converted.Strict); broken != nil {
				t.Errorf("%s, %s breaks %q", provider, entry.ID, broken)
			}
		}
		t.Logf("%s: %d of %d strict", provider, strict, len(all))
		for reason, count := range reasons {
			t.Logf("%4d %s", count, reason)
		}
	}
}

// The labels come from another implementation of formats and patterns than ours.
func TestFallbackAgreesWithLabels(t *testing.T) {
	for _, entry := range realSchemas(t) {
		rule := fallback.New(string(entry.document)).At("")
		for _, test := range entry.Tests {
			var call runtimeschema.Call
			var violations []string
			rule(&call, decode(t, string(test.Data)), func(pointer, expected string) { violations = append(violations, pointer+": "+expected) })
			if (violations == nil) != test.Valid || call.Err != nil {
				t.Errorf("%s on %.200s: %q, call.Err = %v", entry.ID, test.Data, violations, call.Err)
			}
		}
	}
}
