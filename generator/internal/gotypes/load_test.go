package gotypes

import (
	"runtime"
	"strings"
	"testing"
)

const (
	intact       = "package main\n\ntype reply struct{ OK bool }\n\nfunc main() { parseReply(missing) }\n"
	intactSchema = `{"type":"object","properties":{"OK":{"type":"boolean"}},"required":["OK"]}`
)

func TestPackageNeedNotCompile(t *testing.T) {
	for name, others := range map[string]files{
		"no output yet":           {},
		"empty output":            {"out.go": ""},
		"output with a conflict":  {"out.go": "<<<<<<< HEAD\npackage main\n=======\n>>>>>>> theirs\n"},
		"output of other package": {"out.go": "package old\n\ntype reply int\n"},
		"output for old fields":   {"out.go": "package main\n\nimport \"example.com/app/gone\"\n\nvar _ = reply{}.Old + gone.X\n"},
		"sibling with a conflict": {"b.go": "package main\n\n<<<<<<< HEAD\nfunc f() {\n=======\n"},
		"empty sibling":           {"b.go": ""},
		"import cycle":            {"b.go": "package main\n\nimport \"example.com/app/c\"\n\ntype U c.T\n", "c/c.go": "package c\n\nimport app \"example.com/app\"\n\ntype T app.U\n"},
		"byte-order mark, CRLF":   {"reply.go": "\ufeff" + strings.ReplaceAll(intact, "\n", "\r\n")},
	} {
		t.Run(name, func(t *testing.T) {
			if others["reply.go"] == "" {
				others["reply.go"] = intact
			}
			p := load(t, Config{Skip: "out.go"}, others)
			expect(t, "the package", p.Types.Name(), "main")
			expect(t, "reply", describe(p, "reply"), intactSchema)
		})
	}
}

func TestFaultsThatARootReaches(t *testing.T) {
	p := load(t, Config{}, files{
		"a.go": `package p
import "example.com/app/gone"
type Imports struct{ F gone.T }
type Renames Missing
type Sized [missing]int
type Mood string
const Glad Mood = missing
type Growing[T any] struct{ Next *Growing[[]T] }
type Endless = Growing[int]
`,
		"b.go": "package p\ntype Cut struct {\n\tA int\n\tB int 'json:\"b\"' extra\n}\n",
		"c.go": "package p\ntype Level int\nconst (\n\tLow Level = iota\n\tHigh +\n)\n",
	})
	expectRoots(t, p, [][2]string{
		{"Imports", "error: a.go:3:22: this declaration depends on code that cannot be loaded"},
		{"Renames", "error: a.go:4:14: undefined: Missing"},
		{"Sized", "error: a.go:5:13: undefined array length missing"},
		{"Mood", "error: a.go:7:19: undefined: missing"},
		{"Endless", "error: a.go:8:29: the type arguments of Growing grow without end"},
		{"Cut", "error: b.go:4:19: syntax error in the declaration of Cut"},
		{"Level", "error: c.go:5:7: syntax error in the declaration of Low"},
		{"Lost", "error: b.go:4:19: package p has no type Lost, perhaps because of this syntax error"},
	})
}

func TestRoots(t *testing.T) {
	p := load(t, Config{}, files{
		"a.go": `package p
type Ticket struct{ Next *Ticket }
type Same = Ticket
type List []bool
type Page[T any] []T
type Flags = Page[bool]
type Chain[T any] struct{ Next *Chain[T] }
type Links = Chain[int]
func Run() {}
`,
		"a_test.go": "package p\ntype Fixture int\n",
	})
	const next = `"type":"object","properties":{"Next":{"anyOf":[{"$ref":"#`
	expectRoots(t, p, [][2]string{
		{"Ticket", `{` + next + `"},{"type":"null"}]}}}`},
		{"Same", `{` + next + `/$defs/Ticket"},{"type":"null"}]}},"$defs":{"Ticket":{` + next + `/$defs/Ticket"},{"type":"null"}]}}}}}`},
		{"Links", `{` + next + `"},{"type":"null"}]}}}`},
		{"List", `{"type":"array","items":{"type":"boolean"}}`},
		{"Flags", `{"type":"array","items":{"type":"boolean"}}`},
		{"Page", "error: a.go:5:6: Page is generic; declare an alias"},
		{"Page[int]", "error: package p has no type Page[int]; declare an alias, type Reply = Page[int]"},
		{"Run", "error: a.go:9:6: Run is not a type"},
		{"tickets", "error: package p has no type tickets; did you mean Ticket?"},
		{"Fixture", "error: package p has no type Fixture; name a type declared at its top level, outside its tests"},
	})
}

func TestImports(t *testing.T) {
	p := load(t, Config{}, files{
		"lib/internal/core/core.go": "package core\n// ID is far away.\ntype ID string\ntype Secret string\n",
		"lib/v2/lib.go": `package shop
import "example.com/app/lib/internal/core"
type ID = core.ID
type Leaks struct{ S core.Secret }
type hidden int
type Hides struct{ H hidden }
type Literal struct{ L struct{ A, b int } }
type Size string
const (Small Size = "s"; Large Size = "l"; unset Size = "?")
`,
		"dot/dot.go": "package dot\nimport \"time\"\ntype When = time.Time\n",
		"a.go": `package p
import ("example.com/app/lib/v2"; other "example.com/app/lib/v2"; . "example.com/app/dot")
type ID = shop.ID
type Sizes []other.Size
type Times []When
type Leaks = shop.Leaks
type Hides = shop.Hides
type Literal = shop.Literal
`})
	expectRoots(t, p, [][2]string{
		{"ID", `{"description":"ID is far away.","type":"string"}`},
		{"Sizes", `{"type":"array","items":{"type":"string","enum":["s","l"]}}`},
		{"Times", `{"type":"array","items":{"type":"string","format":"date-time"}}`},
		{"Leaks", "error: lib/v2/lib.go:4:20: code in package p cannot name core.Secret"},
		{"Hides", "error: lib/v2/lib.go:6:20: code in package p cannot name shop.hidden"},
		{"Literal", "error: lib/v2/lib.go:7:22: code in package p cannot name struct{A int; b int}"},
	})
}

func TestBuildConstraints(t *testing.T) {
	t.Setenv("CGO_ENABLED", "1")
	platform := runtime.GOOS + "_" + runtime.GOARCH
	p := load(t, Config{Tags: []string{"pro"}}, files{
		"plain_name.go":         "package p\ntype Plain bool\n",
		"pro.go":                "//go:build pro || trial\n\npackage p\ntype Pro bool\n",
		"free.go":               "//go:build !pro\n\npackage p\ntype Free bool\n",
		"a_" + platform + ".go": "//go:build pro\n\npackage p\ntype Native bool\n",
		"c.go":                  "package p\nimport \"C\"\ntype Beside struct{ OK bool; handle C.int }\ntype Holds struct{ N C.int }\n",
	})
	for name, want := range map[string]string{
		"Plain": "", "Missing": "", "Pro": "pro || trial", "Beside": "cgo", "Native": "pro && " + runtime.GOOS + " && " + runtime.GOARCH,
	} {
		expect(t, name, p.BuildConstraint(name), want)
	}
	expectRoots(t, p, [][2]string{
		{"Pro", `{"type":"boolean"}`},
		{"Beside", intactSchema},
		{"Holds", "error: c.go:4:22: C.int is declared in C"},
		{"Free", "error: free.go:4:6: Free is declared in a file that this build leaves out"},
	})
}

func TestWithoutCgo(t *testing.T) {
	t.Setenv("CGO_ENABLED", "0")
	p := load(t, Config{}, files{"a.go": intact, "c.go": "package main\nimport \"C\"\ntype Native bool\n"})
	expectRoots(t, p, [][2]string{
		{"reply", intactSchema},
		{"Native", "error: c.go:3:6: Native is declared in a file that this build leaves out"},
	})
}

func TestNothingToLoad(t *testing.T) {
	inModule(t, files{"empty/notes.txt": "", "broken/a.go": "module p\n", "a b/a.go": intact, "tagged/a.go": "//go:build pro\n\npackage p\n"})
	outside := t.TempDir()
	write(t, outside+"/a.go", intact)
	for dir, want := range map[string]string{
		"empty":   "no Go files to read in empty",
		"tagged":  "no Go files to read in tagged",
		"broken":  "a.go:1:1: syntax error: expected 'package'",
		"a b":     "cannot load the package in a b: malformed import path",
		"missing": "cannot load the package in missing",
		outside:   ": go: go.mod file not found",
	} {
		if _, err := Load(Config{Dir: dir}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", dir, err, want)
		}
	}
}

func TestOtherModules(t *testing.T) {
	const (
		source   = "package app\nimport \"example.com/lib\"\ntype Sizes []lib.Size\n"
		library  = "package lib\ntype Size string\nconst Small, Large Size = \"s\", \"l\"\n"
		requires = "module example.com/app\ngo 1.27\nrequire example.com/lib v1.0.0\n"
	)
	for name, layout := range map[string]files{
		"workspace": {
			"go.work": "go 1.27\nuse .\nuse \"./größe lib\"\n", "größe lib/go.mod": "module example.com/lib\ngo 1.27\n", "größe lib/lib.go": library,
		},
		"vendored": {
			"go.mod": requires, "vendor/modules.txt": "# example.com/lib v1.0.0\n## explicit; go 1.27\nexample.com/lib\n", "vendor/example.com/lib/lib.go": library,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("GOFLAGS", "")
			t.Setenv("GOWORK", "")
			layout["a.go"] = source
			expect(t, "Sizes", describe(load(t, Config{}, layout), "Sizes"), `{"type":"array","items":{"type":"string","enum":["s","l"]}}`)
		})
	}
}
