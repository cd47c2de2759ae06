package generator_test

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/structgen/structgen/generator"
)

// regenerate runs one directive as the command does, and returns the output.
func regenerate(t *testing.T, cfg generator.Config) []byte {
	t.Helper()
	output, err := generator.Generate(cfg)
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, output.Files[0].Path, output.Files[0].Content)
	return output.Files[0].Content
}

// declarations lists the fields, constants and union variants of a file, as users spell them.
func declarations(t *testing.T, source []byte) (all []string) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.TypeSpec:
			if fields, ok := node.Type.(*ast.StructType); ok {
				for _, f := range fields.Fields.List {
					all = append(all, node.Name.Name+"."+f.Names[0].Name+" "+types.ExprString(f.Type)+" "+f.Tag.Value)
				}
			}
		case *ast.ValueSpec:
			if node.Type != nil {
				all = append(all, node.Names[0].Name+" = "+types.ExprString(node.Values[0]))
			}
		case *ast.FuncDecl:
			if strings.HasPrefix(node.Name.Name, "is") {
				all = append(all, types.ExprString(node.Recv.List[0].Type)+"."+node.Name.Name)
			}
		}
	}
	return all
}

func TestAdditionsRenameNothing(t *testing.T) {
	const inner = `{properties: {n: {type: integer}}}`
	// In each schema, the text between « and » is added. It comes first, and would like a name that is in use.
	for name, schema := range map[string]string{
		"field":               `properties: {«a_b: {type: string},» aB: {type: integer}}`,
		"field with odd key":  `properties: {«a b: {type: string},» "a,b": {type: integer}}`,
		"extra properties":    `{additionalProperties: true, properties: {«extra: {type: string},» a: {type: integer}}}`,
		"nested type":         `properties: {«user_name: {enum: [x, y]},» user: {properties: {name: ` + inner + `}}}`,
		"item":                `properties: {«line: {enum: [x, y]},» lines: {type: array, items: ` + inner + `}}`,
		"definition":          `{properties: {«a: {$ref: "#/$defs/RootUser"},» user: ` + inner + `}, $defs: {RootUser: {enum: [x, y]}}}`,
		"second definition":   `{properties: {«a: {$ref: "#/$defs/user"},» b: {$ref: "#/$defs/User"}}, $defs: {user: {enum: [x, y]}, User: ` + inner + `}}`,
		"enum value":          `properties: {a: {enum: [«"Yes",» "yes", "no"]}}`,
		"integer":             `properties: {a: {oneOf: [«{const: 5, title: Low},» {const: -1, title: low}, {const: 2}]}}`,
		"word among codes":    `properties: {a: {enum: [«HIGH,» LOW, MID]}}`,
		"type like constant":  `properties: {«status_code: ` + inner + `,» status: {enum: [code, text]}}`,
		"key of a variant":    `anyOf: [{properties: {«z: {},» a: {}}}, {properties: {b: {}}}]`,
		"reference to a part": `properties: {a: ` + inner + `, «b: {$ref: "#/properties/a"}»}`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			cfg := generator.Config{Schemas: []string{"root.yaml"}, Package: "p"}
			head, rest, _ := strings.Cut(schema, "«")
			addition, tail, _ := strings.Cut(rest, "»")
			writeFile(t, "root.yaml", []byte(head+tail))
			before := declarations(t, regenerate(t, cfg))
			writeFile(t, "root.yaml", []byte(head+addition+tail))
			source := regenerate(t, cfg)
			after := declarations(t, source)
			if gone := slices.DeleteFunc(slices.Clone(before), func(d string) bool { return slices.Contains(after, d) }); len(gone) > 0 || len(after) <= len(before) {
				t.Errorf("%q became %q", before, after)
			}
			if err := typeCheck(t, source); err != nil {
				t.Error(err)
			}
			if !bytes.Equal(regenerate(t, cfg), source) {
				t.Error("a second run differs")
			}
		})
	}
}

func TestNamesReadWell(t *testing.T) {
	for schema, want := range map[string]string{
		`enum: [LOW, HIGH, IN_PROGRESS]`:                        `RootLow = "LOW"; RootHigh = "HIGH"; RootInProgress = "IN_PROGRESS"`,
		`properties: {a: {enum: [-1, 2.0]}}`:                    `Root.A RootA`,
		`{enum: [1, 2], x-enum-varnames: [RootLow, VERY_HIGH]}`: `RootLow = 1; RootVeryHigh = 2`,
		`{enum: [1, null, 2], x-enumNames: [low, none, ""]}`:    `RootLow = 1; Root2 = 2`,
		`{enum: [1, 2], x-enumNames: [low]}`:                    `Root1 = 1; Root2 = 2`,
		`oneOf: [{const: 0, title: Not set}, {const: 7}]`:       `RootNotSet = 0; Root7 = 7`,
		`{type: integer, enum: [1, 18446744073709551615]}`:      `Root1 = 1; Root18446744073709551615 = 18446744073709551615`,
		`enum: [-1, 2.0]`:          `RootMinus1 = -1; Root2 = 2`,
		`enum: [SE, EUR]`:          `RootSE = "SE"; RootEUR = "EUR"`,
		`properties: {IS_NEW: {}}`: `Root.IsNew any`,
		`properties: {children: {type: array, items: {enum: [a, b]}}}`:             `Root.Children []RootChild`,
		`anyOf: [{const: 1}, {const: 2.5}, {type: boolean}]`:                       `RootNumber.isRoot; RootBool.isRoot`,
		`anyOf: [{type: integer}, {type: number}, {type: boolean}]`:                `RootInt.isRoot; RootNumber.isRoot; RootBool.isRoot`,
		`anyOf: [{type: object}, {properties: {a: {}}, required: [a]}]`:            `RootMap.isRoot`,
		`{title: "Page[User]", properties: {a: {}}}`:                               `PageUser.A any`,
		`{$ref: "#/definitions/Form", definitions: {Form: {properties: {a: {}}}}}`: `Form.A any`,
	} {
		t.Chdir(t.TempDir())
		writeFile(t, "root.yaml", []byte(schema))
		source := regenerate(t, generator.Config{Schemas: []string{"root.yaml"}, Package: "p"})
		if got := strings.Join(declarations(t, source), "; "); !strings.HasPrefix(got, want) {
			t.Errorf("%s gives %s, want %s", schema, got, want)
		}
	}
}

// inCopyOf makes a copy of a golden case, without its output, the working directory.
func inCopyOf(t *testing.T, name string) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(goldenDir(name))); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	for file := range generatedFiles(t, ".") {
		if err := os.Remove(file); err != nil {
			t.Fatal(err)
		}
	}
}

// checkSettled fails unless the package compiles and no directive would change its file.
func checkSettled(t *testing.T) {
	t.Helper()
	files := generatedFiles(t, ".")
	if err := typeCheck(t, slices.Collect(maps.Values(files))...); err != nil {
		t.Error(err)
	}
	for _, cfg := range directives(t) {
		regenerate(t, cfg)
	}
	if !maps.EqualFunc(files, generatedFiles(t, "."), bytes.Equal) {
		t.Error("a second run differs")
	}
}

func TestDirectivesInAnyOrder(t *testing.T) {
	for _, order := range []string{"012", "021", "102", "120", "201", "210"} {
		t.Run(order, func(t *testing.T) {
			inCopyOf(t, "directives")
			configs := directives(t)
			for _, digit := range order {
				regenerate(t, configs[digit-'0'])
			}
			checkSettled(t)
		})
	}
}

func TestNewDirectiveTakesTheNameOfANestedType(t *testing.T) {
	inCopyOf(t, "directives")
	for range 2 {
		for _, cfg := range directives(t) {
			regenerate(t, cfg)
		}
		writeFile(t, "first.go", []byte("package golden\n\n//go:generate go tool structgen -schema item.yaml -type OrderLine\n"))
	}
	checkSettled(t)
}

// The golden test runs beside the expected output, whose names it would inherit.
func TestGoldenFromScratch(t *testing.T) {
	cases, _ := filepath.Glob(goldenDir("*/generate.go"))
	for _, file := range cases {
		name := filepath.Base(filepath.Dir(file))
		want := generatedFiles(t, goldenDir(name))
		if len(want) == 0 || strings.HasPrefix(name, "go-") {
			continue
		}
		t.Run(name, func(t *testing.T) {
			inCopyOf(t, name)
			for _, cfg := range directives(t) {
				regenerate(t, cfg)
			}
			for file, got := range generatedFiles(t, ".") {
				if !bytes.Equal(got, bytes.ReplaceAll(want[file], []byte("\r\n"), []byte("\n"))) {
					t.Errorf("%s differs; remove it, and run with -update", file)
				}
			}
		})
	}
}
