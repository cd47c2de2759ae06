package gotypes

import (
	"fmt"
	"strings"
	"testing"

	"github.com/structgen/structgen/generator/internal/methodrun/driver"
)

const schemaMethodSource = `package p
type Code string
const (Old Code = "old"; New Code = "new")
func (Code) JSONSchema() *missing.Schema
type Level uint8
func (Level) JSONSchema() *missing.Schema
type Pair struct { A string 'json:"a" jsonschema:"maxLength=3"'; B *int 'json:"b"'; Q int 'json:"q,string,omitempty"' }
func (Pair) JSONSchema() *missing.Schema
type Tagged struct { C Code 'json:"c" jsonschema:"maxLength=9,pattern=b"' }
type Keyed map[Code]int
type Ignored struct { C Code 'structgen:"ignore-schema-method"' }
type Promoted struct { Pair; Extra int }
type ByPointer string
func (*ByPointer) JSONSchema() *missing.Schema
type Misdeclared string
func (Misdeclared) JSONSchemaExtend()
type Needed struct { A int 'jsonschema:"required"'; B int }
func (Needed) JSONSchema() *missing.Schema
`

func TestMethodResultsAreBound(t *testing.T) {
	inModule(t, files{"a.go": schemaMethodSource})
	const pairError = "error: a.go:8:13: the method JSONSchema of Pair: "
	for _, c := range []struct{ name, result, expected string }{
		{"Code", `{"type":"string","pattern":"^a","x-order":1}`, `{"type":"string","pattern":"^a","x-order":1}`},
		{"Code", `{"$ref":"#/$defs/c","title":"T","$defs":{"c":{"enum":["x"]}}}`, `{"title":"T","type":"string","enum":["x"]}`},
		{"Keyed", `{"enum":["x"]}`, `{"type":"object","additionalProperties":{"type":"integer"},"propertyNames":{"type":"string","enum":["x"]}}`},
		{"Level", `{"type":"number","minimum":1,"maximum":1000}`, `{"type":"integer","minimum":1,"maximum":255}`},
		{"Tagged", `{"maxLength":2,"pattern":"a"}`, `{"type":"object","properties":{"c":{"type":"string","maxLength":2,"pattern":"b","allOf":[{"pattern":"a"}]}},"required":["c"]}`},
		{"Pair", `{"properties":{"a":{"maxLength":5}},"additionalProperties":false}`, `{"type":"object","properties":{"a":{"type":"string","maxLength":3}},"additionalProperties":false}`},
		{"Needed", `{"type":"object"}`, `{"type":"object","properties":{"A":{"type":"integer"},"B":{"type":"integer"}},"required":["A"]}`},
		{"Code", `{"type":"integer"}`, "error: a.go:4:13: the method JSONSchema of Code: Code cannot be decoded from a JSON integer; correct that, or tag"},
		{"Code", `{"oneOf":[{"type":"string"},{"type":"array"}]}`, "error: a.go:4:13: the method JSONSchema of Code: Code cannot be decoded from a JSON array"},
		{"Level", `{"enum":[1,256]}`, "error: a.go:6:14: the method JSONSchema of Level: the value 256 does not fit Level"},
		{"Level", `{"minimum":1e399}`, "error: a.go:6:14: the method JSONSchema of Level: the bound 1e399 is beyond"},
		{"Pair", `false`, pairError + "the schema false accepts no value"},
		{"Pair", `{"properties":{"z":{}}}`, pairError + `Pair has no field for the property "z"`},
		{"Pair", `{"anyOf":[{"required":["a"]},{"required":["z"]}]}`, pairError + `Pair has no field for the property "z"`},
		{"Pair", `{"properties":{"b":{"type":"string"}}}`, pairError + `property "b": int cannot be decoded from a JSON string`},
		{"Pair", `{"properties":{"q":{"type":"string","maxLength":1}}}`, pairError + `property "q": constraints cannot be enforced`},
		{"Pair", `{"additionalProperties":{"type":"string"}}`, pairError + "Pair has no field for the values of additionalProperties"},
		{"Pair", `{"patternProperties":{"^x":{}}}`, pairError + "patternProperties needs a map"},
		{"Pair", `{"$ref":"#/$defs/Absent"}`, pairError},
	} {
		p, err := Load(Config{})
		if err != nil {
			t.Fatal(err)
		}
		if firstPass := describe(p, c.name); len(p.PendingCalls()) != 1 {
			t.Fatalf("%s: expected 1 pending call, got %v after %s", c.name, p.PendingCalls(), firstPass)
		}
		p.SetResults([]driver.Result{{Value: c.result}})
		expect(t, c.name+" "+c.result, describe(p, c.name), c.expected)
	}
}

func TestMethodsThatAreNotCalled(t *testing.T) {
	p := load(t, Config{}, files{"a.go": schemaMethodSource})
	expectRoots(t, p, [][2]string{
		{"Ignored", `{"type":"object","properties":{"C":{"type":"string","enum":["old","new"]}},"required":["C"]}`},
		{"ByPointer", `{"type":"string"}`},
		{"Misdeclared", `{"type":"string"}`},
		{"Promoted", "error: a.go:12:6: Promoted gets JSONSchema from an embedded type, whose schema lacks the field Extra"},
	})
	if calls := p.PendingCalls(); calls != nil {
		t.Errorf("expected no pending call, got %v", calls)
	}
	for _, expected := range []string{"ByPointer is not called, as invopop ignores a pointer receiver", "Misdeclared is not called, as its signature"} {
		if actual := fmt.Sprint(p.Warnings()); !strings.Contains(actual, expected) {
			t.Errorf("warnings are %s, expected %s in them", actual, expected)
		}
	}
}

func TestMovedReferenceIsRefused(t *testing.T) {
	inModule(t, files{"a.go": `package p
type Inner struct{ N int }
type Outer struct { A Inner; B any }
func (Outer) JSONSchemaExtend(*missing.Schema)`})
	for _, moved := range []string{`{"$ref":"#/$defs/Inner"}`, `{"not":{"$ref":"#/$defs/Inner"}}`} {
		p, err := Load(Config{})
		if err != nil {
			t.Fatal(err)
		}
		describe(p, "Outer")
		before := p.PendingCalls()[0].Argument
		p.SetResults([]driver.Result{{Before: before, Value: strings.Replace(before, `"B":{}`, `"B":`+moved, 1)}})
		expect(t, moved, describe(p, "Outer"), `error: a.go:4:14: the method JSONSchemaExtend of Outer: property "B": the $ref of a field is moved`)
	}
}
