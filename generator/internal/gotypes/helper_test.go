package gotypes

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/structgen/structgen/generator/internal/schema"
)

// files are the contents of a module by path. An apostrophe stands for a back quote.
type files map[string]string

// inModule writes a module and makes it the working directory.
func inModule(t *testing.T, contents files) {
	t.Helper()
	t.Chdir(t.TempDir())
	write(t, "go.mod", "module example.com/app\n\ngo 1.27\n")
	for path, content := range contents {
		write(t, path, strings.ReplaceAll(content, "'", "`"))
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, cfg Config, contents files) *Package {
	t.Helper()
	inModule(t, contents)
	p, err := Load(cfg)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// describe returns the schema of a type, or "error: " and the error.
func describe(p *Package, name string) string {
	root, err := p.Root(name)
	if err != nil {
		return "error: " + filepath.ToSlash(err.Error())
	}
	return string(schema.NewDocument(root).JSON)
}

// expect compares a schema as a whole, and an error by its start.
func expect(t *testing.T, subject, got, want string) {
	t.Helper()
	if got != want && (!strings.HasPrefix(want, "error: ") || !strings.HasPrefix(got, want)) {
		t.Errorf("%s:\n got %s\nwant %s", subject, got, want)
	}
}

// expectRoots takes pairs of a type's name and what describes it.
func expectRoots(t *testing.T, p *Package, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		expect(t, c[0], describe(p, c[0]), c[1])
	}
}
