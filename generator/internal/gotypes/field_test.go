package gotypes

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/structgen/structgen/generator/internal/schema"
)

const declarations = `package main

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"math/big"
	"net/netip"
	"net/url"
	"os"
	"sync"
	"time"
	"unsafe"
)

type Status string
const (Open Status = "open"; Closed Status = "closed")

type Rank int
const (Low Rank = iota; High)

type Point struct{}
type Nest []Nest
type Date time.Time
type Stamp struct{ time.Time }
type Loose struct{ *time.Time }
type Cycle *Cycle
type Phantom[T any] string
type Growing[T any] struct{ Next *Growing[[]T] }

type Word struct{ text string }
func (*Word) UnmarshalText([]byte) error

type LooseWord struct{ *Word }

type Custom string
func (*Custom) UnmarshalJSON([]byte) error
const (First Custom = "first"; Second Custom = "second")

type Misfit int
func (*Misfit) UnmarshalJSON(string) error

type Defaulted struct{ N int 'jsonschema:"minimum=1"' }
func (*Defaulted) UnmarshalJSON([]byte) error

type Printed string
func (Printed) JSONSchema() string

type Silent string
func (Silent) JSONSchema()
`

// expectFields takes pairs of a field's type and tag, and its schema or the start
// of its error. The schema of a field that is not required follows "optional ".
// A part of an expected warning follows " warning: ".
func expectFields(t *testing.T, cases [][2]string) {
	t.Helper()
	source := declarations
	firstLine := strings.Count(source, "\n") + 1
	for i, c := range cases {
		source += fmt.Sprintf("type T%d struct{ F %s }\n", i, c[0])
	}
	p := load(t, Config{}, files{"a.go": source})
	for i, c := range cases {
		var got string
		var fault *schema.Error
		if root, err := p.Root(fmt.Sprint("T", i)); errors.As(err, &fault) {
			if got = "error: " + strings.TrimPrefix(fault.Message, "field F: "); fault.Pos.Filename != "a.go" || fault.Pos.Line != firstLine+i {
				t.Errorf("%s: the error is at %s, want line %d", c[0], fault.Pos, firstLine+i)
			}
		} else if len(root.Properties) == 1 {
			if got = string(schema.NewDocument(root.Properties[0].Schema).JSON); !slices.Contains(root.Required, root.Properties[0].Name) {
				got = "optional " + got
			}
		}
		expected, expectedWarning, _ := strings.Cut(c[1], " warning: ")
		expect(t, c[0], got, expected)
		if warnings := fmt.Sprint(p.warnings); !strings.Contains(warnings, expectedWarning) || expectedWarning == "" && p.warnings != nil {
			t.Errorf("%s: warnings are %s, expected %q", c[0], warnings, expectedWarning)
		}
		p.warnings = nil
	}
}

func TestFieldTypes(t *testing.T) {
	const integers = `"pattern":"^(0|-?[1-9][0-9]*)$"`
	expectFields(t, [][2]string{
		{`bool`, `{"type":"boolean"}`},
		{`int8`, `{"type":"integer","minimum":-128,"maximum":127}`},
		{`uint64`, `{"type":"integer","minimum":0}`},
		{`float32`, `{"type":"number"}`},
		{`*string`, `optional {"anyOf":[{"type":"string"},{"type":"null"}]}`},
		{`[]any`, `{"type":"array","items":{}}`},
		{`[2]bool`, `{"type":"array","items":{"type":"boolean"},"minItems":2,"maxItems":2}`},
		{`[]byte`, `{"type":"string","contentEncoding":"base64"}`},
		{`map[string]bool`, `{"type":"object","additionalProperties":{"type":"boolean"}}`},
		{`map[int8]any`, `{"type":"object","additionalProperties":{},"propertyNames":{"type":"string",` + integers + `}}`},
		{`map[Rank]any`, `{"type":"object","additionalProperties":{},"propertyNames":{"type":"string","enum":["0","1"]}}`},
		{`map[time.Time]any`, `{"type":"object","additionalProperties":{},"propertyNames":{"type":"string","format":"date-time"}}`},
		{`struct{ A *struct{} }`, `{"type":"object","properties":{"A":{"anyOf":[{"type":"object","properties":{}},{"type":"null"}]}}}`},
		{`Nest`, `{"$ref":"#/$defs/Nest","$defs":{"Nest":{"type":"array","items":{"$ref":"#/$defs/Nest"}}}}`},
		{`Phantom[func(...os.File) error]`, `{"type":"string"}`},
		{`json.RawMessage`, `{}`},
		{`json.Number`, `{"type":"number"}`},
		{`time.Time`, `{"type":"string","format":"date-time"}`},
		{`Stamp`, `{"type":"string","format":"date-time"}`},
		{`time.Duration`, `{"description":"A duration in nanoseconds.","type":"integer"}`},
		{`os.FileMode`, `{"type":"integer","minimum":0,"maximum":4294967295}`},
		{`big.Int`, `{"type":"integer"}`},
		{`slog.Level`, `{"type":"string"}`},
		{`netip.Prefix`, `{"type":"string"}`},
		{`Word`, `{"type":"string"}`},
		{`Custom`, `{"type":"string","enum":["first","second"]}`},
		{`Misfit`, `{"type":"integer"}`},
		{`Printed`, `{"type":"string"}`},
		{`Silent`, `{"type":"string"}`},

		{`chan int`, `error: chan int has no JSON form; use another type, or leave the field out with json:"-"`},
		{`[]func()`, `error: func() has no JSON form`},
		{`complex128`, `error: complex128 has no JSON form`},
		{`uintptr`, `error: uintptr has no JSON form`},
		{`unsafe.Pointer`, `error: unsafe.Pointer has no JSON form`},
		{`error`, `error: error does not say which types to decode`},
		{`fmt.Stringer`, `error: fmt.Stringer does not say which types to decode`},
		{`interface{ M() }`, `error: interface{M()} does not say which types to decode`},
		{`map[float64]int`, `error: float64 cannot be the key of a JSON object`},
		{`map[LooseWord]int`, `error: LooseWord gets UnmarshalText from an embedded pointer`},
		{`*url.URL`, `error: url.URL cannot be decoded from a string`},
		{`sync.Mutex`, `error: sync.Mutex has no exported fields`},
		{`Date`, `error: Date has no exported fields`},
		{`Loose`, `error: Loose gets UnmarshalJSON from an embedded pointer`},
		{`Cycle`, `error: the pointer type Cycle refers to itself`},
		{`Undefined`, `error: undefined: Undefined; correct this declaration`},
		{`Phantom[Undefined]`, `error: undefined: Undefined`},
		{`[unknown]int`, `error: undefined array length unknown`},
		{`map[Undefined]int`, `error: undefined: Undefined`},
	})
}

func TestJSONTag(t *testing.T) {
	expectFields(t, [][2]string{
		{`bool 'json:"f,omitempty"'`, `optional {"type":"boolean"}`},
		{`bool 'json:",omitzero,inline" bson:"f"'`, `optional {"type":"boolean"}`},
		{`chan int 'json:"-"'`, ``},
		{`chan int 'jsonschema:"-"'`, ``},
		{`bool 'json:",string"'`, `{"type":"string","pattern":"^(true|false)$"}`},
		{`[]bool 'json:",string"'`, `{"type":"array","items":{"type":"boolean"}}`},
		{`Rank 'json:",string"'`, `{"description":"0: Low\n1: High","type":"string","enum":["0","1"]}`},
		{`uint 'json:",string" jsonschema:"default=7,example=8"'`, `optional {"type":"string","pattern":"^(0|[1-9][0-9]*)$","default":"7","examples":["8"]}`},

		{`Custom 'json:",string"'`, `error: the json option "string" is not supported on Custom`},
		{`bool 'json:"f,omitemtpy"'`, `error: unknown json option "omitemtpy"; did you mean "omitempty"?`},
		{`bool 'json:"f, omitempty"'`, `error: unknown json option " omitempty"`},
		{`bool 'json:"omitempty"'`, `error: the json tag makes omitempty the key; write json:",omitempty"`},
		{`bool 'json: "f"'`, "error: the struct tag is malformed at `json: \"f\"`"},
		{`bool 'json:"f",jsonschema:"required"'`, `error: the struct tag is malformed`},
		{`bool 'json:"f" json:"g"'`, `error: only the first json tag would count`},
		{`bool 'josn:"f"'`, `error: unknown tag josn; did you mean json?`},
		{`bool 'jsonshema:"required"'`, `error: unknown tag jsonshema; did you mean jsonschema?`},
		{`bool 'json:"f"'; G int 'json:"f"'`, `error: field G: F has the key "f" too`},
		{`bool; g int 'jsonschema:"minimum=1"'`, `error: field g: an unexported field is not decoded`},
	})
}

func TestSchemaTag(t *testing.T) {
	expectFields(t, [][2]string{
		{`string 'jsonschema:"title=T,description=a\\, b,deprecated"'`, `{"title":"T","description":"a, b","type":"string","deprecated":true}`},
		{`string 'jsonschema_description:"a, b" jsonschema_extras:"x-lineage=true"'`, `{"description":"a, b","type":"string","x-lineage":true}`},
		{`string 'jsonschema:"minLength=1,maxLength=2,pattern=^\\d{1\\,2}=$,format=email"'`, `{"type":"string","minLength":1,"maxLength":2,"pattern":"^\\d{1,2}=$","format":"email"}`},
		{`string 'jsonschema:"format=password"'`, `{"type":"string","format":"password"}`},
		{`int8 'jsonschema:"minimum=-500,maximum=5,multipleOf=5"'`, `{"type":"integer","minimum":-128,"maximum":5,"multipleOf":5}`},
		{`float64 'jsonschema:"exclusiveMinimum=0,exclusiveMaximum=1e3,type=integer"'`, `{"type":"integer","exclusiveMinimum":0,"exclusiveMaximum":1e3}`},
		{`int 'jsonschema:"type=number"'`, `{"type":"integer"}`},
		{`[]string 'jsonschema:"minItems=1,maxItems=2,uniqueItems,minLength=3"'`, `{"type":"array","items":{"type":"string","minLength":3},"minItems":1,"maxItems":2,"uniqueItems":true}`},
		{`[]int 'jsonschema:"uniqueItems=false,enum=1,enum=2,enum=1,default=1,default=2"'`, `optional {"type":"array","items":{"type":"integer","enum":[1,2]},"default":[1,2]}`},
		{`[]bool 'jsonschema:"default=[]"'`, `optional {"type":"array","items":{"type":"boolean"},"default":[]}`},
		{`map[string]any 'jsonschema:"minProperties=1,maxProperties=2,example={}"'`, `{"type":"object","additionalProperties":{},"minProperties":1,"maxProperties":2,"examples":[{}]}`},
		{`string 'jsonschema:"enum=1,enum=true,enum=null"'`, `{"type":"string","enum":["1","true","null"]}`},
		{`any 'jsonschema:"enum=1,enum=true,enum=a"'`, `{"enum":[1,true,"a"]}`},
		{`any 'jsonschema:"oneof_type=string;integer,minimum=1"'`, `{"type":["string","integer"],"minimum":1}`},
		{`Status 'jsonschema:"const=open"'`, `{"type":"string","const":"open"}`},
		{`*bool 'jsonschema:"required,nullable"'`, `{"anyOf":[{"type":"boolean"},{"type":"null"}]}`},
		{`bool 'jsonschema:"nullable,title=T,default=true"'`, `optional {"title":"T","anyOf":[{"type":"boolean"},{"type":"null"}],"default":true}`},
		{`any 'jsonschema:"nullable"'`, `{}`},

		{`string 'jsonschema:"minLenght=1"'`, `error: unknown keyword "minLenght"; did you mean minLength?`},
		{`string 'jsonschema:"pattern=^a,"'`, `error: a surplus comma follows pattern=^a;`},
		{`string 'jsonschema:"pattern=\d"'`, `error: a lone backslash voids the whole jsonschema tag`},
		{`string 'jsonschema:"pattern=\ba"'`, `error: in a struct tag \b is a backspace`},
		{`string 'jsonschema:"format=datetime"'`, `error: the format "datetime" is unknown and would not be checked; did you mean date-time?`},
		{`string 'jsonschema:"format=emial"'`, `error: the format "emial" is unknown`},
		{`string 'jsonschema:"minLength=1,minLength=2"'`, `error: minLength=2 contradicts minLength=1`},
		{`string 'jsonschema:"minLength=2,maxLength=1"'`, `error: the lower bound is above the upper one`},
		{`string 'jsonschema:"type=text"'`, `error: "text" is not a JSON type`},
		{`string 'jsonschema:"type=array"'`, `error: the Go type cannot be decoded from a JSON array`},
		{`string 'jsonschema:"default=a,default=b"'`, `error: default is given twice`},
		{`string 'jsonschema:"default=a,oneof_required=g"'`, `error: a default would always satisfy`},
		{`int 'jsonschema:"multipleOf=0"'`, `error: multipleOf=0 is not positive`},
		{`int 'jsonschema:"enum=1.5"'`, `error: enum=1.5 does not fit the type`},
		{`uint8 'jsonschema:"minimum=256"'`, `error: the lower bound is above the upper one`},
		{`uint8 'jsonschema:"default=256"'`, `error: default=256 does not fit the type`},
		{`float32 'jsonschema:"default=1e39"'`, `error: default=1e39 does not fit the type`},
		{`[]byte 'jsonschema:"default=a b"'`, `error: default=a b is not base64`},
		{`[2]int 'jsonschema:"maxItems=3"'`, `error: maxItems=3 contradicts the length of the array`},
		{`Status 'jsonschema:"const=shut"'`, `error: const=shut is not among the field's values; use one of "open","closed"`},
		{`Point 'jsonschema:"const={}"'`, `error: enum and const apply to strings, numbers, booleans`},
		{`time.Time 'jsonschema:"format=date"'`, `error: time.Time is decoded from a date-time only`},
	})
}

func TestStructgenTag(t *testing.T) {
	expectFields(t, [][2]string{
		{`string 'structgen:"lineage,alias=a,alias=b,alias=a"'`, `{"type":"string","x-lineage":true,"x-aliases":["a","b"]}`},
		{`string 'structgen:"nolineage"'`, `{"type":"string","x-lineage":false}`},
		{`[]int 'structgen:"grouped"'`, `{"type":"array","items":{"type":"integer","x-grouped-number":true}}`},
		{`Status 'structgen:"enumalias=shut:closed"'`, `{"type":"string","enum":["open","closed"],"x-enum-aliases":{"shut":"closed"}}`},
		{`map[Status]Custom 'structgen:"open"'`, `{"type":"object","additionalProperties":{"type":"string"}}`},
		{`Status 'structgen:"open" jsonschema:"enum=other"'`, `{"type":"string","enum":["other"]}`},

		{`string 'structgen:"linage"'`, `error: unknown structgen option "linage"`},
		{`string 'structgen:"lineage,nolineage"'`, `error: lineage is set twice`},
		{`string 'structgen:"alias=F"'`, `error: the alias "F" already stands for the key "F"`},
		{`string 'structgen:"alias=a"'; G int 'structgen:"alias=a"'`, `error: the alias "a" already stands for the key "G"`},
		{`int 'json:",string" structgen:"grouped"'`, `error: grouped has no effect with the json option "string"`},
		{`any 'jsonschema:"type=number" structgen:"grouped"'`, `error: grouped has no effect on a value that is kept as written`},
		{`any 'jsonschema:"enum=a,enum=1" structgen:"enumalias=x:a"'`, `error: enumalias has no effect on a value that is kept as written`},
		{`string 'structgen:"grouped"'`, `error: grouped applies to numbers`},
		{`string 'structgen:"open"'`, `error: open applies to a type whose constants make it an enum`},
		{`Status 'structgen:"enumalias=a:b"'`, `error: enumalias leads to "b"`},
		{`Status 'structgen:"enumalias=open:closed"'`, `error: enumalias gives a second meaning to the value "open"`},
		{`Status 'structgen:"enumalias=a:open,enumalias=a:closed"'`, `error: enumalias gives "a" twice`},
	})
}
