package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	goruntime "runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/structgen/structgen/generator"
)

//go:embed internal/driver/driver.go
var driverSource []byte

// tryName names what is added to the user's package, though only in the go command's view of it.
const tryName = "structgentry"

// entrySource starts the driver. It is built as a test, because a test sees
// unexported names, and takes the place of the main function in package main.
const entrySource = `package %s

import (
	structgentrylog "log"
	structgentrytesting "testing"

	structgentry %q
)

func TestMain(*structgentrytesting.M) {
	if err := structgentry.Serve(%s); err != nil {
		structgentrylog.Fatal(err)
	}
}
`

// build compiles a package as if it held other files than it does.
type build struct {
	ctx     context.Context
	scratch string            // the only directory that is written to
	dir     string            // where the go command runs
	flags   []string          // for the go command
	env     []string          // likewise
	overlay map[string][]byte // by path from dir; nil hides a file
}

// buildParser returns the path of a program that serves the parser for cfg.
func buildParser(ctx context.Context, cfg generator.Config, scratch string) (string, error) {
	b := &build{
		ctx: ctx, scratch: scratch, overlay: map[string][]byte{},
		env: []string{"GOOS=" + goruntime.GOOS, "GOARCH=" + goruntime.GOARCH},
	}
	if len(cfg.Schemas) > 0 {
		return b.fromSchema(cfg)
	}
	return b.fromType(cfg)
}

func (b *build) fromType(cfg generator.Config) (string, error) {
	pkg, err := regenerate(cfg)
	if err != nil {
		return "", err
	}
	b.dir = cfg.Dir
	if len(pkg.tags) > 0 {
		b.flags = []string{"-tags=" + strings.Join(pkg.tags, ",")}
	}
	if !b.hasRuntime() {
		if err := b.borrowRuntime(); err != nil {
			return "", err
		}
	}
	program, err := b.compile(".", pkg.Output)
	if err != nil {
		return "", errors.Join(append(pkg.failures, err)...)
	}
	return program, nil
}

func (b *build) fromSchema(cfg generator.Config) (string, error) {
	cfg.Dir, cfg.Package = filepath.Join(b.scratch, "parser"), "parser"
	output, err := generator.Generate(cfg)
	if err != nil {
		return "", err
	}
	// A vendored tool has no source tree of its own, but the module that it runs in has the runtime.
	if _, err := b.sourceTree(); err == nil || !b.hasRuntime() {
		b.dir, b.env = b.scratch, append(b.env, "GOWORK=off")
		if _, err := b.goCommand("mod", "init", tryName); err != nil {
			return "", err
		}
		if err := b.borrowRuntime(); err != nil {
			return "", err
		}
	}
	return b.compile("./"+tryName, *output)
}

// compile builds the package in a directory below b.dir, with the files of output and the driver in it.
func (b *build) compile(pattern string, output generator.Output) (string, error) {
	entries, _ := os.ReadDir(filepath.Join(b.dir, pattern)) // The package for a schema has no directory.
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), "_test.go") {
			b.overlay[filepath.Join(pattern, entry.Name())] = nil
		}
	}
	for _, file := range output.Files {
		b.overlay[filepath.Join(pattern, filepath.Base(file.Path))] = file.Content
	}
	importPath, err := b.goWithOverlay("list", "-e", "-find", pattern)
	if err != nil {
		return "", err
	}
	b.overlay[filepath.Join(pattern, tryName, "driver.go")] = driverSource
	b.overlay[filepath.Join(pattern, tryName+"_test.go")] = fmt.Appendf(nil, entrySource, output.Package, path.Join(importPath, tryName), output.Parsers[0])
	program := filepath.Join(b.scratch, "parser.exe") // Windows needs the suffix, and nothing else minds it.
	if _, err := b.goWithOverlay("test", "-c", "-vet=off", "-ldflags=-s -w", "-o", program, pattern); err != nil {
		return "", fmt.Errorf("cannot compile the parser:\n%w", err)
	}
	return program, nil
}

func (b *build) goWithOverlay(verb string, args ...string) (string, error) {
	replace := map[string]string{}
	for name, content := range b.overlay {
		if replace[name] = ""; content != nil {
			replace[name] = filepath.Join(b.scratch, strconv.Itoa(len(replace))+"-"+filepath.Base(name))
			if err := os.WriteFile(replace[name], content, 0o600); err != nil {
				return "", err
			}
		}
	}
	index, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return "", err
	}
	indexFile := filepath.Join(b.scratch, "overlay.json")
	if err := os.WriteFile(indexFile, index, 0o600); err != nil {
		return "", err
	}
	return b.goCommand(slices.Concat([]string{verb, "-overlay=" + indexFile}, b.flags, args)...)
}

// goCommand returns the go command's output or, as the error, its complaint.
func (b *build) goCommand(args ...string) (string, error) {
	cmd := exec.CommandContext(b.ctx, "go", args...)
	cmd.Dir = b.dir
	cmd.Env = append(cmd.Environ(), append(b.env, "GOTMPDIR="+b.scratch)...)
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	output, err := cmd.Output()
	switch {
	case err != nil && complaint.Len() > 0:
		return "", errors.New(strings.TrimSpace(complaint.String()))
	case err != nil:
		return "", fmt.Errorf("try compiles the parser, and cannot run the go command: %w", err)
	}
	return strings.TrimSpace(string(output)), nil
}
