package gotypes

import (
	"fmt"
	"strings"
	"testing"
)

func TestCommentsThatAreNotDescriptions(t *testing.T) {
	cases := [][2]string{
		{"// ===== Filters =====\nF int", ""},
		{"// -----\n// Filters\n// -----\nF int", ""},
		{"G int\n\n// Pagination\nF int\nH int", ""},
		{"// Filters\nF int // The row count", "The row count"},
		{"// Old string 'json:\"old\"'\nF int", ""},
		{"// Old []string\nF int", ""},
		{"// The count.\n// +optional\nF int", "The count."},
		{"// TODO(name): rename\n// this field\nF int", ""},
		{"// The count. TODO: rename\nF int", "The count."},
		{"F int // #nosec", ""},
		{"F int // The count //nolint:all", "The count"},
		{"// Search string\nF int", "Search string"},
		{"// NOTE: at most 5\nF int", "NOTE: at most 5"},
		{"// The comment.\nF int 'description:\"The tag.\"'", "The tag."},
	}
	source := "package p\n"
	for i, c := range cases {
		source += fmt.Sprintf("type T%d struct {\n%s\n}\n", i, c[0])
	}
	p := load(t, Config{}, files{"a.go": source})
	for i, c := range cases {
		root, err := p.Root(fmt.Sprint("T", i))
		if err != nil {
			t.Fatal(err)
		}
		expect(t, c[0], root.Property("F").Description, c[1])
	}
}

func TestOptions(t *testing.T) {
	p := load(t, Config{Options: Options{RequiredFromTags: true, Closed: true, IgnoreComments: true}}, files{"a.go": `package p
// T is a query.
type T struct { UID string 'jsonschema:"required"'; Limit int }`})
	expectRoots(t, p, [][2]string{{"T", `{"type":"object","properties":{"UID":{"type":"string"},"Limit":{"type":"integer"}},"required":["UID"],"additionalProperties":false}`}})
	if p.Warnings() != nil {
		t.Errorf("unexpected warnings: %v", p.Warnings())
	}
}

func TestDeclarations(t *testing.T) {
	p := load(t, Config{}, files{"sizes/a.go": `package sizes
type Size string
const (Small Size = "s"; Large Size = "l")`, "a.go": `package p
import ("database/sql"; "uuid"; "example.com/app/sizes")
const Huge sizes.Size = "xl"
type Sizes []sizes.Size
type IDs []uuid.UUID
type Mixed struct { UID string 'jsonschema:"required"'; Limit int }
type Nullable struct { N sql.Null[int] }
type Stage string
const (One Stage = "one"; Two Stage = "two"; EnvName = "API_KEY"; internal Stage = "x")
type Checked struct{}
func (Checked) Validate(strict bool) error
type Names []string
func (*Names) UnmarshalJSON([]byte) error
type Step interface{ isStep() }
type AKind string
type BKind string
const (KindA AKind = "a"; KindB BKind = "b")
type A struct{ Kind AKind }
type B struct{ Kind BKind }
func (A) isStep()
func (B) isStep()
type Faulty struct { A int 'jsonschema:"minimun=1"'; B chan int; C int 'json: "c"' }
`})
	for _, c := range []struct{ name, schemaPart, warningPart string }{
		{"Sizes", `"enum":["s","l","xl"]`, "[]"},
		{"IDs", `"format":"uuid"`, "[]"},
		{"Names", `{"type":"array","items":{"type":"string"}}`, "[]"},
		{"Step", `"enum":["b"]`, "[]"},
		{"Mixed", `"required":["UID","Limit"]`, "pass -required-from-tags"},
		{"Nullable", `"Valid"`, "use a pointer"},
		{"Stage", `"enum":["one","two"]`, "EnvName is untyped"},
		{"Checked", `"object"`, "a.go:11:16: warning: the Validate method of Checked is not called"},
	} {
		if actual := describe(p, c.name); !strings.Contains(actual, c.schemaPart) {
			t.Errorf("%s: schema is %s, expected %s in it", c.name, actual, c.schemaPart)
		}
		if actual := fmt.Sprint(p.Warnings()); !strings.Contains(actual, c.warningPart) {
			t.Errorf("%s: warnings are %s, expected %s in them", c.name, actual, c.warningPart)
		}
		p.warnings = nil
	}
	if actual := describe(p, "Faulty"); strings.Count(actual, "a.go:") != 3 {
		t.Errorf("expected 3 errors, got %s", actual)
	}
}
