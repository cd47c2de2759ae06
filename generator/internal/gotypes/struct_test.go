package gotypes

import (
	"strings"
	"testing"
)

func TestEmbeddingFollowsEncodingJSON(t *testing.T) {
	p := load(t, Config{}, files{
		"lib/lib.go": `package lib
type inner struct{ Promoted int }
type ByValue struct{ inner }
type ByPointer struct{ *inner }
`,
		"a.go": `package p
import "example.com/app/lib"
type A struct{ X, Y int }
type B struct{ X int; Z int 'json:"Y"' }
type C struct{ A }
type D struct{ A }
type word string
type Word string

type Rivals struct{ A; *B }
type Shallow struct{ C; X bool }
type Twice struct{ C; D; Own int }
type Named struct{ A 'json:"a"'; word; Word }
type Itself struct{ *Itself; X int }
type Omitted struct{ A 'jsonschema:"-"'; C; Own int }
type Dash struct{ X int 'json:"-,"'; Y int 'json:"a\\b"' }
type Imported struct{ lib.ByValue }
type Unsettable struct{ lib.ByPointer }
type Tagged struct{ A 'jsonschema:"required"' }
type Broken struct{ Missing }
`})
	for _, c := range [][2]string{
		{"Rivals", "Y=B.Z"},
		{"Shallow", "Y=C.A.Y X=X"},
		{"Twice", "Own=Own"},
		{"Named", "a=A Word=Word"},
		{"Itself", "X=X"},
		{"Omitted", "Own=Own"},
		{"Dash", "-=X a=Y"},
		{"Imported", "Promoted=ByValue.Promoted"},
		{"Unsettable", "error: lib/lib.go:4:25: code in package p cannot set inner"},
		{"Tagged", "error: a.go:19:23: field A: an embedded struct is flattened"},
		{"Broken", "error: a.go:20:21: undefined: Missing"},
	} {
		root, err := p.Root(c[0])
		if err != nil {
			expect(t, c[0], describe(p, c[0]), c[1])
			continue
		}
		var fields []string
		for _, property := range root.Properties {
			fields = append(fields, property.Name+"="+strings.Join(property.Field.Selector, "."))
		}
		expect(t, c[0], strings.Join(fields, " "), c[1])
	}
}

func TestGroupsOfRequiredKeys(t *testing.T) {
	p := load(t, Config{}, files{"a.go": `package p
type T struct {
	A any 'json:",omitempty" jsonschema:"oneof_required=x,anyof_required=z"'
	B any 'json:",omitempty" jsonschema:"oneof_required=x,oneof_required=y"'
}`})
	expect(t, "T", describe(p, "T"), `{"type":"object","properties":{"A":{},"B":{}},"anyOf":[{"title":"z","required":["A"]}],`+
		`"oneOf":[{"title":"x","required":["A","B"]},{"title":"y","required":["B"]}]}`)
}

func TestValidateIsCalledOrRefused(t *testing.T) {
	p := load(t, Config{}, files{"a.go": `package p
type Needed struct{ N int }
func (*Needed) Validate() error
type Spare struct{ S *int }
func (Spare) Validate() error
type Other struct{}
func (Other) Validate(strict bool) error

type Promoted struct{ *Needed }
type MaybeNil struct{ *Spare }
type Both struct{ Needed; Spare }
type Own struct{ Needed; *Spare }
func (Own) Validate() error
`})
	for name, want := range map[string]bool{"Needed": true, "Spare": true, "Promoted": true, "Own": true, "Other": false} {
		if root, err := p.Root(name); err != nil || root.Go.Validates != want {
			t.Errorf("%s: got %+v, %v; want Validates to be %t", name, root, err, want)
		}
	}
	expectRoots(t, p, [][2]string{
		{"MaybeNil", "error: a.go:10:24: MaybeNil gets Validate from Spare, which a reply can leave nil"},
		{"Both", "error: a.go:11:6: Both embeds several types with a Validate method"},
	})
}

func TestUnions(t *testing.T) {
	p := load(t, Config{}, files{
		"lib/lib.go": `package lib
import "time"
type Event interface{ When() time.Time }
type Tick int
func (Tick) When() time.Time
`,
		"a.go": `package p
import ("time"; "example.com/app/lib")

type Event = lib.Event
type Label string
func (*Label) When() time.Time
type Unrelated bool
func (Unrelated) When() int

type Shape interface{ isShape() }
type base struct{}
func (base) isShape() {}
type Circle struct{ base; R any }
type Box[T any] struct{ base; Of T }
type BoolBox = Box[bool]
type Round = Circle
type Embeds struct{ Shape }
type holds struct{ shape Shape }
func (holds) isShape() {}
type Func func()
func (Func) isShape() {}

type Empty interface{ isEmpty() }

type Verdict interface{ isVerdict() }
type Approve struct{ Why []Verdict; By string }
type Reject struct{ By string /* Who. */; Why []Verdict; Code *int }
func (Approve) isVerdict() {}
func (Reject) isVerdict() {}

type Bad interface{ isBad() }
type Worse struct{ C chan int }
func (Worse) isBad() {}

type Value interface{ isValue() }
type Other []byte
type Flag bool
func (*Other) UnmarshalJSON([]byte) error
func (Other) isValue() {}
func (Flag) isValue() {}
`})
	expectRoots(t, p, [][2]string{
		{"Event", `{"anyOf":[{"type":"integer"},{"type":"string"}]}`},
		{"Shape", `{"anyOf":[{"$ref":"#/$defs/Circle"},{"$ref":"#/$defs/Box_bool"}],"$defs":{"Circle":{"type":"object","properties":{"R":{}},"required":["R"]},` +
			`"Box_bool":{"type":"object","properties":{"Of":{"type":"boolean"}},"required":["Of"]}}}`},
		{"Value", `{"anyOf":[{"type":"boolean"},{}]}`},
		{"Empty", "error: a.go:23:6: no type implements Empty"},
		{"Verdict", "error: a.go:27:6: a reply cannot tell Reject from Approve, which both implement Verdict"},
		{"Approve", "error: a.go:27:6: a reply cannot tell Reject from Approve"},
		{"Bad", "error: a.go:32:20: chan int has no JSON form"},
	})
}

func TestUnmarshalersHideNoFields(t *testing.T) {
	p := load(t, Config{}, files{"a.go": `package p
import "time"
type Base struct{ ID int 'json:"id"' }
func (*Base) UnmarshalJSON([]byte) error
type Bounded struct{ N int 'jsonschema:"minimum=1"' }
type Opaque struct{ N int; Cache int 'json:"-"'; *Opaque }
func (*Opaque) UnmarshalJSON([]byte) error

type Beside struct{ Base; Name string }
type Deeper struct{ Dated }
type Dated struct{ time.Time; Bounded }
type LeftOut struct{ time.Time; Zone string 'json:"-"'; cached int }
type Embeds struct{ *Bounded }
func (*Embeds) UnmarshalText([]byte) error
type Pointer = *Base
type List []Base
type plain Base
`})
	expectRoots(t, p, [][2]string{
		{"Beside", "error: a.go:9:6: Beside gets UnmarshalJSON from the embedded Base, so its field Name would never be decoded"},
		{"Deeper", "error: a.go:10:6: Deeper gets UnmarshalJSON from the embedded time.Time, so its field N would never be decoded"},
		{"LeftOut", `{"type":"string","format":"date-time"}`},
		{"Embeds", `{"type":"string"}`},
		{"Base", `{"type":"object","properties":{"id":{"type":"integer"}},"required":["id"]}`},
		{"Pointer", `{"anyOf":[{"$ref":"#/$defs/Base"},{"type":"null"}],"$defs":{"Base":{"type":"object","properties":{"id":{"type":"integer"}},"required":["id"]}}}`},
		{"Opaque", `{}`},
		{"List", `{"type":"array","items":{"$ref":"#/$defs/Base"},"$defs":{"Base":{"type":"object","properties":{"id":{"type":"integer"}},"required":["id"]}}}`},
		{"plain", `{"type":"object","properties":{"id":{"type":"integer"}},"required":["id"]}`},
	})
}

func TestBoundsMakeADecimalANumber(t *testing.T) {
	p := load(t, Config{}, files{
		"go.mod":         "module example.com/app\ngo 1.27\nrequire github.com/shopspring/decimal v1.0.0\nreplace github.com/shopspring/decimal => ./decimal\n",
		"decimal/go.mod": "module github.com/shopspring/decimal\n",
		"decimal/d.go":   "package decimal\ntype Decimal struct{}\ntype NullDecimal struct{}\n",
		"a.go": `package p
import "github.com/shopspring/decimal"
type Free struct{ D decimal.Decimal }
type Bounded struct{ D []decimal.Decimal 'jsonschema:"minimum=0"' }
type Grouped struct{ D decimal.Decimal 'structgen:"grouped"' }
type Nullable struct{ D decimal.NullDecimal 'jsonschema:"minimum=0"' }
`})
	object := func(d string) string { return `{"type":"object","properties":{"D":` + d + `},"required":["D"]}` }
	expectRoots(t, p, [][2]string{
		{"Bounded", object(`{"type":"array","items":{"type":"number","minimum":0}}`)},
		{"Grouped", object(`{"type":"number","x-grouped-number":true}`)},
		{"Nullable", object(`{"type":["number","null"],"minimum":0}`)},
		{"Free", object(`{"type":["string","number"]}`)},
	})
}
