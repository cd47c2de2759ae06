package pipeline_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/structgen/structgen/generator"
	"github.com/structgen/structgen/runtime/internal/verify"
)

// The replies in these files and their values are model-written and model-labelled.
func TestReportedCases(t *testing.T) {
	for _, name := range []string{"reported.jsonl", "reported-2.jsonl"} {
		t.Run(name, func(t *testing.T) { runCases(t, filepath.Join("testdata", name)) })
	}
}

func TestRealCases(t *testing.T) {
	shared := os.Getenv("STRUCTGEN_SHARED")
	if shared == "" {
		t.Skip("STRUCTGEN_SHARED is not set")
	}
	for _, name := range []string{"real.jsonl", "real-2.jsonl"} {
		t.Run(name, func(t *testing.T) { runCases(t, filepath.Join(shared, "cases", name)) })
	}
}

// runCases generates a parser for each schema of a case file, and runs them in a program of their own.
func runCases(t *testing.T, path string) {
	t.Parallel()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	_, schemas, err := verify.ReadCases(path)
	must(err)
	dir, parsers := t.TempDir(), ""
	write := func(name, content string) string {
		must(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
		return filepath.Join(dir, name)
	}
	config := generator.Config{Dir: dir, Package: "main"}
	for i, schema := range schemas {
		name := fmt.Sprintf("Root%03d", i)
		config.Schemas, config.Types = append(config.Schemas, write(name+".json", schema)), append(config.Types, name)
		parsers += "verify.Erase(" + name + "Parser),"
	}
	output, err := generator.Generate(config)
	must(err)
	program := fmt.Sprintf("package main\nimport %q\nfunc main() { verify.Main(%s) }", reflect.TypeFor[verify.Case]().PkgPath(), parsers)
	overlay := verify.JSON(map[string]map[string]string{"Replace": {
		"internal/cases/main.go": write("main.go", program),
		"internal/cases/gen.go":  write("gen.go", string(output.Files[0].Content)),
	}})
	out, err := exec.Command("go", "run", "-overlay", write("overlay.json", overlay), "./internal/cases", path).CombinedOutput()
	if t.Log(strings.TrimSpace(string(out))); err != nil {
		t.Fatal(err)
	}
}
