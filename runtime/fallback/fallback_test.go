package fallback

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/structgen/structgen/runtime/schema"
)

func decodeJSON(t *testing.T, text string) (value any) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		t.Errorf("decoding %s: %v", text, err)
	}
	return value
}

func collectViolations(rule schema.Rule, call *schema.Call, value any) (violations []string) {
	rule(call, value, func(pointer, expected string) { violations = append(violations, pointer+": "+expected) })
	return violations
}

func runRule(t *testing.T, rule schema.Rule, instance string) string {
	t.Helper()
	var call schema.Call
	violations := collectViolations(rule, &call, decodeJSON(t, instance))
	if call.Err != nil {
		t.Errorf("call.Err = %v", call.Err)
	}
	return strings.Join(violations, "; ")
}

func TestViolations(t *testing.T) {
	for _, test := range []struct{ schema, instance, expected string }{
		{`{"not":{"const":1}}`, `2`, ``},
		{`{"not":{"const":1}}`, `1.0`, `: a value that does not match the schema under not`},
		{`{"dependentRequired":{"a/ b":["x","y"]}}`, `{"a/ b":1,"x":1}`, `/y: the key "y", because "a/ b" is present`},
		{`{"required":["c","a~","b"]}`, `{"b":1}`, `/a~0: the key "a~"; /c: the key "c"`},
		{`{"additionalProperties":false}`, `{"b %":1,"a":1}`, `/a: nothing here; /b %: nothing here`},
		{`{"allOf":[{"properties":{"a":{}}}],"unevaluatedProperties":false}`, `{"a":1,"b":1}`, `/b: nothing here`},
		{`{"enum":[]}`, `1`, `: nothing here`},
		{`{"enum":["5%d","<"]}`, `1`, `: one of ["5%d","<"]`},
		{`{"if":{"minimum":5},"then":{"multipleOf":0.5},"else":{"const":0}}`, `5.25`, `: a multiple of 0.5`},
		{`{"contains":{"type":"string"},"uniqueItems":true}`, `[1,1]`, `: an item that matches the schema under contains; : items that all differ`},
		{`{"contains":{"type":"string"},"minContains":2}`, `["a",1]`, `: 2 or more items that match the schema under contains`},
		{`{"propertyNames":{"maxLength":1}}`, `{"ab":1}`, `/ab: a length of at most 1 as the key`},
		{`{"maxLength":9223372036854775807}`, `"a"`, ``},
		{`{"items":{"type":["string","null"],"format":"date"}}`, `[1,"x",null]`, `/0: a value of type string or null; /1: a string in the format date`},
		{`{"format":"period"}`, `"x"`, ``},
		{`{"items":{"format":"regex"}}`, `["(?=a)","("]`, `/1: a string in the format regex`},
		{`{"items":{"format":"regex"}}`, `["(a*)*\\1","(a*)*\\1("]`, `/1: a string in the format regex`},
		{`{"items":{"pattern":"^(?!a)\\u00e9"}}`, `["é","a",1]`, `/1: a string that matches ^(?!a)\u00e9`},
		{`{"patternProperties":{"\\u00e9":{"minimum":2},"\\u00E9":{"maximum":0}}}`, `{"é":1}`, `/é: a number of at least 2; /é: a number of at most 0`},
		{`{"anyOf":[{"required":["a"]},{"properties":{"b":{"const":1}}}]}`, `{"b":2}`, `: the key "a", or 1 at /b`},
		{`{"anyOf":[{"type":"null"},{"required":["a"]}]}`, `{}`, `/a: the key "a"`},
		{`{"oneOf":[{"type":"null"},{"type":"string"}]}`, `1`, `: a value of type null, or a value of type string`},
		{`{"oneOf":[{"const":1},{"const":"` + strings.Repeat("a", 200) + `"}]}`, `2`, `: a value that matches one of the schemas under oneOf`},
		{`{"oneOf":[{},{}]}`, `1`, `: a value that matches only one of the schemas under oneOf`},
		{`{"properties":{"next":{"$ref":"#"}},"maxProperties":1}`, `{"next":{"a":1,"b":2}}`, `/next: 1 or fewer keys`},
		{`{"$ref":"http://json-schema.org/draft-07/schema#"}`, `{"minLength":-1}`, `/minLength: a value that is valid here in a JSON Schema`},
		{`{"minimum":0}`, `{"a":[1e9999999]}`, `/a/0: a number whose length and exponent are at most 1000`},
		{`{"minimum":0}`, strings.Repeat("9", 1001), `: a number whose length and exponent are at most 1000`},
		{`{"required":["b"]}`, `{"a":["\ud800",{"x":1,"x":2}],"b":1}`, ``},
		{`{}`, `{"c":1e9999,"a/":[0,{"z":1e9999}],"b":1e9999}`, `/a~1/1/z: a number whose length and exponent are at most 1000`},
		{`{"properties":{"":{"type":"null"}}}`, `{"":1}`, `/: a value of type null`},
		{`{"properties":{"propertyNames":{"const":1}}}`, `{"propertyNames":2}`, `/propertyNames: 1`},
		{`{"items":{"propertyNames":{"pattern":"^(?!a)"}}}`, `[{"a":1,"b":1}]`, `/0/a: a string that matches ^(?!a) as the key`},
		{`{"dependentRequired":{"a~/":["x"]}}`, `{"a~/":1}`, `/x: the key "x", because "a~/" is present`},
		{`{"uniqueItems":true}`, `[{"a":[1.0],"b":null},{"b":null,"a":[10e-1]}]`, `: items that all differ`},
		{`{"uniqueItems":true}`, `[1,-1,"1",[1],[[1]],[],{},"",null,"null",true,"true",{"a":"b"},{"b":"a"},["a","b"]]`, ``},
		{`{"$ref":"https://json-schema.org/draft/2019-09/schema"}`, `{"not":{"not":{"type":1}}}`, `/not/not/type: a value that is valid here in a JSON Schema`},
	} {
		if got := runRule(t, New(test.schema).At(""), test.instance); got != test.expected {
			t.Errorf("%s on %s:\n got %s\nwant %s", test.schema, test.instance, got, test.expected)
		}
	}
}

func TestAt(t *testing.T) {
	document := New(`{"properties":{"a/b %é#?":{"$ref":"#/$defs/N"},"":{"const":1}},"patternProperties":{"^.$":{"const":2}},"$defs":{"N":{"minimum":3}}}`)
	var goroutines sync.WaitGroup
	for pointer, expected := range map[string]string{
		"/properties/a~1b %é#?":  ": a number of at least 3",
		"/$defs/N":               ": a number of at least 3",
		"/properties/":           ": 1",
		"/patternProperties/^.$": ": 2",
		"/items":                 `: a schema that compiles (no schema at "/items")`,
	} {
		rule := document.At(pointer)
		for range 4 {
			goroutines.Go(func() {
				if got := runRule(t, rule, "0"); got != expected {
					t.Errorf("At(%q): got %s, expected %s", pointer, got, expected)
				}
			})
		}
	}
	goroutines.Wait()
}

func TestRest(t *testing.T) {
	for _, test := range []struct{ schema, instance, expected string }{
		{`{"required":["a","b"],"properties":{"c":false},"dependentRequired":{"c":["d"]}}`, `{"c":1}`, `/d: the key "d", because "c" is present`},
		{`{"type":"array","contains":{"$ref":"#"},"minContains":0,"maxContains":0}`, `[1]`, ``},
		{`{"allOf":[{"properties":{"a":{}}}],"properties":{"b":{}},"unevaluatedProperties":false}`, `{"a":1,"b":1,"c":1}`, `/c: nothing here`},
		{`{"prefixItems":[{}],"unevaluatedItems":false}`, `[1,2]`, `/1: nothing here`},
		{`{"$ref":"https://json-schema.org/draft/2020-12/schema"}`, `{"not":{"minLength":-1}}`, `/not/minLength: a value that is valid here in a JSON Schema`},
		{`{"format":"regex"}`, `"("`, `: a string in the format regex`},
	} {
		if got := runRule(t, New(test.schema).Rest(""), test.instance); got != test.expected {
			t.Errorf("%s on %s:\n got %s\nwant %s", test.schema, test.instance, got, test.expected)
		}
	}
}

func TestCompileErrors(t *testing.T) {
	for document, expected := range map[string]string{
		`{`:                                  "unexpected end",
		`{"not":{"pattern":"["}}`:            "at /not/pattern: pattern `[`: missing ]",
		`{"patternProperties":{"(?!a)":{}}}`: "the key `(?!a)` is malformed, or needs lookaround",
		`{"$ref":"other.json"}`:              "leaves the document",
		`{"minimum":1e9999999}`:              "at /minimum: expected a number",
		`{"items":{"$dynamicRef":"#a"}}`:     "at /items/$dynamicRef: dynamic references are not supported",
		`{"$ref":"#"}`:                       "infinite loop",
		`{"type":"text"}`:                    "/type",
	} {
		s := New(document)
		for range 2 {
			if err := s.Compile(); err == nil || !strings.Contains(err.Error(), expected) {
				t.Errorf("Compile of %s: %v; expected %q", document, err, expected)
			}
		}
	}
}

func TestPatternTimeoutIsNotAMismatch(t *testing.T) {
	const slow = `{"items":{"pattern":"^(?=(a|aa)+$)"}}`
	value := []any{strings.Repeat("a", 99) + "!", strings.Repeat("a", 98) + "!"}
	for _, document := range []string{slow, `{"not":` + slow + `}`, `{"if":` + slow + `,"else":false}`, `{"oneOf":[` + slow + `,{}]}`} {
		rule := New(document).At("")
		call := schema.Call{PatternTime: schema.PatternTimeout}
		violations := collectViolations(rule, &call, value)
		if violations != nil || call.Err == nil || !strings.Contains(call.Err.Error(), "`^(?=(a|aa)+$)`: timeout") {
			t.Errorf("%s: violations = %q, call.Err = %v; expected only a timeout", document, violations, call.Err)
		}
	}
}

func TestRuleKeepsAnEarlierError(t *testing.T) {
	earlier := errors.New("earlier")
	call := schema.Call{Err: earlier}
	if violations := collectViolations(New(`{"pattern":"(?=a)"}`).At(""), &call, "b"); violations != nil || !errors.Is(call.Err, earlier) {
		t.Errorf("violations = %q, call.Err = %v", violations, call.Err)
	}
}

func TestSlicesOfOneArrayAreDistinct(t *testing.T) {
	rule, items := New(`{"maxItems":1}`).At(""), []any{true, false}
	var call schema.Call
	if collectViolations(rule, &call, items[:1]) != nil || collectViolations(rule, &call, items) == nil {
		t.Error("expected a violation for the longer slice only")
	}
}

func TestConcurrentCalls(t *testing.T) {
	rule := New(`{"items":{"$ref":"#"},"uniqueItems":true,"pattern":"^(?!x)"}`).At("")
	var goroutines sync.WaitGroup
	for depth := range 8 {
		goroutines.Go(func() {
			instance := strings.Repeat("[", depth) + `["a","x"]` + strings.Repeat("]", depth)
			expected := strings.Repeat("/0", depth) + "/1: a string that matches ^(?!x)"
			for range 50 {
				if got := runRule(t, rule, instance); got != expected {
					t.Errorf("got %s, expected %s", got, expected)
				}
			}
		})
	}
	goroutines.Wait()
}

func TestViolationLimits(t *testing.T) {
	rule := New(`{"type":"object","additionalProperties":{"$ref":"#"}}`).At("")
	wide := object{}
	for i := range 3 * maxViolationCount {
		wide[fmt.Sprintf("%03d", i)] = true
	}
	violations := collectViolations(rule, new(schema.Call), wide)
	if len(violations) != maxViolationCount || violations[maxViolationCount-1] != "/099: a value of type object" {
		t.Errorf("expected the first %d violations, got %q", maxViolationCount, violations)
	}

	const maxDepth = maxPointerLength / len("/a")
	longKey := strings.Repeat("k", 2*maxPointerLength)
	for instance, expected := range map[string]string{
		nestJSON(`{"a":`, "1", "}", maxDepth):   strings.Repeat("/a", maxDepth) + ": a value of type object",
		nestJSON(`{"a":`, "1", "}", maxDepth+9): strings.Repeat("/a", maxDepth) + ": a value of type object in a nested value",
		`{"` + longKey + `":1}`:                 "/" + longKey + ": a value of type object",
		`{"a":{"` + longKey + `":1}}`:           "/a: a value of type object in a nested value",
	} {
		if got := runRule(t, rule, instance); got != expected {
			t.Errorf("got %s, expected %s", got, expected)
		}
	}
}
