package main

import (
	"os"
	"testing"
)

// The program in testdata/methods compares what its parsers accept with what the methods declare.
func TestSchemaAndValidateMethodsAreEnforced(t *testing.T) {
	t.Parallel()
	p, tempDir := newModule(t, files{"broken_test.go": "package main\nvar _ = undefined"}), t.TempDir()
	must(t, os.CopyFS(p.dir, os.DirFS("testdata/methods")))
	p = p.withEnv("TMPDIR=" + tempDir)

	checkUnchanged := p.freeze()
	wantContains(t, p.structgen(0, "schema -type reply").stdout, "Good enough")
	checkUnchanged()
	wantEqual(t, p.structgen(0, "-type reply").stderr, "")
	wantEqual(t, p.structgen(0, "-type checked").stderr, "")
	wantEqual(t, p.goTool(0, "run .").stdout, "")

	// The other directive's file no longer compiles.
	p.edit("validate.go", "type checked struct {", "type checked struct {\n\tAdded *int")
	p.structgen(0, "-type reply -check")
	wantContains(t, p.withInput(`{"grade": "pass"}`).structgen(0, "try -type reply").stdout, `"pass"`)

	entries, err := os.ReadDir(tempDir)
	must(t, err)
	wantEqual(t, len(entries), 0)
}

func TestFailedSchemaMethodStopsGeneration(t *testing.T) {
	t.Parallel()
	const declarations = `package app
import "os"
var _ = os.Exit
type Schema struct{ Type string 'json:"type"' }
type Code string
type Reply struct{ Code Code }
type Ignoring struct{ Code Code 'structgen:"ignore-schema-method"' }
func (Code) JSONSchema() *Schema `
	for body, cause := range map[string]string{
		`{ return undefined }`:                "undefined: undefined",
		`{ panic("no registry") }`:            "panic: no registry",
		`{ return nil }`:                      "it returned nil",
		`{ os.Exit(3); return nil }`:          "exit status 3",
		`{ os.Exit(0); return nil }`:          "exited before the methods returned",
		`{ return &Schema{Type: "integer"} }`: "Code cannot be decoded from a JSON integer",
	} {
		p, tempDir := newModule(t, files{"app.go": declarations + body}), t.TempDir()
		p = p.withEnv("TMPDIR=" + tempDir)
		checkUnchanged := p.freeze()
		wantContains(t, p.structgen(1, "-type Reply").stderr, "app.go:8:13: ", cause, "ignore-schema-method")
		checkUnchanged()
		entries, err := os.ReadDir(tempDir)
		must(t, err)
		wantEqual(t, len(entries), 0)
		p.structgen(0, "-type Ignoring") // It builds nothing, so the method's body does not matter.
	}
}

func TestImportedSchemaMethodRunsWithoutTheRuntime(t *testing.T) {
	t.Parallel()
	p := newDirectory(t, files{
		"go.mod": "module example.com/app\n\ngo 1.27\n",
		"app.go": "package app\nimport \"example.com/app/pages\"\ntype Reply struct{ Page pages.Page[int] }",
		"pages/page.go": `package pages
type Page[T any] struct{ Items []T }
func (Page[T]) GetFieldDocString(name string) string { return "About " + name }`,
	})
	wantContains(t, p.structgen(0, "schema -type Reply").stdout, "About Items")
}
