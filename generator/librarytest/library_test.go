package librarytest

import (
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"strings"
	"testing"

	"github.com/go-playground/validator/v10"
	google "github.com/google/jsonschema-go/jsonschema"
	invopop "github.com/invopop/jsonschema"
	openai "github.com/sashabaranov/go-openai/jsonschema"

	"github.com/structgen/structgen/runtime"
)

// keywords is the part of a schema that the libraries must agree on.
type keywords struct {
	Description, Pattern                                 string
	Required                                             []string
	Enum                                                 []any
	Minimum, Maximum, ExclusiveMinimum, ExclusiveMaximum *float64
	MinLength, MaxLength, MinItems, MaxItems             *int
	ReadOnly                                             bool
	Order                                                any `json:"x-order"`
	Items                                                *keywords
	Properties                                           map[string]keywords
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func extractKeywords(t *testing.T, schema any) string {
	t.Helper()
	var extracted keywords
	if err := json.Unmarshal(must(json.Marshal(schema)), &extracted); err != nil || extracted.Properties == nil {
		t.Fatalf("the schema has no properties; error: %v", err)
	}
	return string(must(json.Marshal(extracted)))
}

func TestSchemasAgreeWithTheLibraries(t *testing.T) {
	for name, c := range map[string]struct {
		actual   json.RawMessage
		expected any
	}{
		"google":  {GoogleParser.Schema(), must(google.For[Google](nil))},
		"openai":  {OpenAIParser.Schema(), must(openai.GenerateSchemaForType(OpenAI{}))},
		"invopop": {InvopopParser.Schema(), (&invopop.Reflector{DoNotReference: true}).Reflect(Invopop{})},
		"invopop, required from tags": {
			RequiredFromTagsParser.Schema(),
			(&invopop.Reflector{DoNotReference: true, RequiredFromJSONSchemaTags: true}).Reflect(RequiredFromTags{}),
		},
	} {
		if actual, expected := extractKeywords(t, c.actual), extractKeywords(t, c.expected); actual != expected {
			t.Errorf("%s:\n  actual %s\nexpected %s", name, actual, expected)
		}
	}
}

func TestSchemaMethodsGiveTheSchemaOfInvopop(t *testing.T) {
	reflected := (&invopop.Reflector{Anonymous: true, DoNotReference: true, AllowAdditionalProperties: true}).Reflect(Order{})
	reflected.Version = ""
	var actual, expected any
	if err := errors.Join(json.Unmarshal(OrderParser.Schema(), &actual), json.Unmarshal(must(json.Marshal(reflected)), &expected)); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(actual, expected) {
		t.Errorf("\n  actual %v\nexpected %v", actual, expected)
	}
}

// Each property of a valid object is removed, or replaced by each value that its Go type can hold.
func TestResultsAgreeWithValidator(t *testing.T) {
	valid := map[string]any{"name": "a", "count": 1, "size": 1, "rank": 1, "pointer": 0, "notNil": "", "word": "a", "items": []string{"a"}}
	values := []any{
		nil, -1, 0, 0.5, 1, 2, 3, 5, 6, "", "a", "ab", "abc", "x y", "äöü", "abcd", "-1.5", "a@example.com", "https://example.com/a",
		"192.0.2.1", "2001:db8::1", "2024-02-29", "2023-02-29", "f47ac10b-58cc-4372-a567-0e02b2c3d479", "f47ac10b-58cc-1372-a567-0e02b2c3d479",
		[]string{}, []string{""}, []string{"a"}, []string{"abc"}, []string{"a", "a"}, []string{"a", "b"}, []string{"a", "b", "c"},
		map[string]string{}, map[string]string{"a": "a"}, map[string]string{"ab": "a"}, map[string]string{"ab": ""}, map[string]string{"ab": "a", "cd": "a"},
	}
	reference, countByResult := validator.New(), map[bool]int{}
	for field := range reflect.TypeFor[Validated]().Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		for _, value := range values {
			object := maps.Clone(valid)
			if object[key] = value; value == nil {
				delete(object, key)
			}
			text := must(json.Marshal(object))
			var decoded Validated
			if json.Unmarshal(text, &decoded) != nil {
				continue
			}
			expectedErr := reference.Struct(decoded)
			countByResult[expectedErr == nil]++
			for _, options := range [][]runtime.Option{nil, {runtime.Strict()}} {
				if _, err := ValidatedParser.Parse(string(text), options...); (err == nil) != (expectedErr == nil) {
					t.Errorf("%s=%#v, %d options: error is %v, validator's is %v", key, value, len(options), err, expectedErr)
				}
			}
		}
	}
	t.Logf("%d accepted, %d rejected", countByResult[true], countByResult[false])
	if countByResult[true] == 0 || countByResult[false] == 0 {
		t.Error("expected both accepted and rejected objects")
	}
}
