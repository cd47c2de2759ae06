package generator_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/structgen/structgen/generator"
)

var (
	modulePath   = path.Dir(reflect.TypeFor[generator.Config]().PkgPath())
	moduleDir, _ = filepath.Abs("..")
)

// request and answer are the two sides of testdata/driver.
type request struct {
	Package, Parser, Text string
	Options               []string
}

type answer struct {
	Value  string // as encoding/json writes it
	Reread string // Value after json.Unmarshal and json.Marshal, or their error
	Error  string
	Broken string // a panic, or a value that does not marshal
}

// driver links many generated packages into one program, since a build for each
// would take minutes. An overlay makes them part of this module, which stays untouched.
type driver struct {
	t       *testing.T
	temp    string
	overlay map[string]string
	tags    []string
	imports []string
	entries []string
}

func newDriver(t *testing.T) *driver {
	return &driver{t: t, temp: t.TempDir(), overlay: map[string]string{}}
}

// put makes a file appear at a path relative to the module.
func (d *driver) put(name string, content []byte) {
	actual := filepath.Join(d.temp, fmt.Sprint(len(d.overlay), "-", path.Base(name)))
	writeFile(d.t, actual, content)
	d.overlay[filepath.Join(moduleDir, name)] = actual
}

var mainClause = regexp.MustCompile(`(?m)^package main\b`)

// add links the package whose files are in dir, as if it were at home in the module.
func (d *driver) add(dir, home, name string, parsers []string) {
	const importable = "package program"
	files, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	for _, file := range files {
		d.put(path.Join(home, filepath.Base(file)), mainClause.ReplaceAll(readFile(d.t, file), []byte(importable)))
	}
	export := mainClause.ReplaceAllString("package "+name, importable) + "\nvar ParsersForDriver = map[string]any{\n"
	for _, parser := range parsers {
		export += fmt.Sprintf("%q: %s,\n", parser, parser)
	}
	d.put(path.Join(home, "for_driver.go"), []byte(export+"}\n"))
	alias := fmt.Sprint("p", len(d.imports))
	d.imports = append(d.imports, fmt.Sprintf("import %s %q\n", alias, path.Join(modulePath, home)))
	d.entries = append(d.entries, fmt.Sprintf("packages[%q] = %s.ParsersForDriver\n", path.Base(home), alias))
}

func (d *driver) run(requests []request) []answer {
	const home = "generator/testdata/driver"
	d.put(home+"/packages.go", []byte("package main\n"+strings.Join(d.imports, "")+"func init() {\n"+strings.Join(d.entries, "")+"}\n"))
	overlay, program := filepath.Join(d.temp, "overlay.json"), filepath.Join(d.temp, "driver.exe")
	writeFile(d.t, overlay, marshal(d.t, map[string]any{"Replace": d.overlay}))
	run(d.t, nil, "go", "build", "-buildvcs=false", "-ldflags=-s -w", "-tags", strings.Join(d.tags, ","), "-overlay", overlay, "-o", program, "./"+home)

	var input []byte
	for _, q := range requests {
		input = append(input, marshal(d.t, q)...)
	}
	output := json.NewDecoder(bytes.NewReader(run(d.t, input, program)))
	answers := make([]answer, len(requests))
	for i := range answers {
		if err := output.Decode(&answers[i]); err != nil {
			d.t.Fatal(err)
		}
	}
	return answers
}

// run runs a program in the module's directory.
func run(t testing.TB, stdin []byte, program string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.Command(program, args...)
	command.Dir, command.Stdin, command.Stderr = moduleDir, bytes.NewReader(stdin), &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%.6000s", filepath.Base(program), err, stderr.String())
	}
	return output
}

func readFile(t testing.TB, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func writeFile(t testing.TB, name string, content []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, content, 0o644); err != nil {
		t.Fatal(err)
	}
}

func marshal(t testing.TB, value any) []byte {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// decode keeps the digits of numbers.
func decode(t testing.TB, text string) (value any) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}
