// Package methodrun calls the schema methods of a user's types, in a temporary
// program that is built through an overlay and changes none of the user's files.
package methodrun

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"go/types"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"reflect"
	goruntime "runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/structgen/structgen/generator/internal/methodrun/driver"
	"github.com/structgen/structgen/runtime"
)

//go:embed driver/driver.go
var driverSource []byte

const (
	driverName = "structgenmethods"
	runTimeout = time.Minute // An init function or a method may never return.
)

// Call is a request with the type that it is for.
type Call struct {
	Receiver types.Type
	driver.Request
}

// Program is a package and the calls to make in it.
type Program struct {
	Dir              string
	Package          *types.Package
	Tags             []string          // build tags
	Parsers          map[string][]byte // first-pass generated files, by base name
	RequiredFromTags bool
	Calls            []Call
}

// Run returns one result for each of p.Calls.
func (p *Program) Run() ([]driver.Result, error) {
	// An interrupt must not end this process while there are files to remove.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	tempDir, err := os.MkdirTemp("", "structgen-methods-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(tempDir)
	if tempDir, err = filepath.Abs(tempDir); err != nil {
		return nil, err
	}
	executable, err := p.buildExecutable(ctx, tempDir)
	if err != nil {
		return nil, fmt.Errorf("the package does not build: %w", err)
	}

	var requests []driver.Request
	for _, call := range p.Calls {
		requests = append(requests, call.Request)
	}
	requestFile, resultFile := filepath.Join(tempDir, "requests.json"), filepath.Join(tempDir, "results.json")
	if err := writeJSON(requestFile, requests); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, runTimeout, fmt.Errorf("timeout after %v", runTimeout))
	defer cancel()
	if err := p.runCommand(ctx, tempDir, executable, requestFile, resultFile); err != nil {
		return nil, fmt.Errorf("the program failed: %w", err)
	}
	var results []driver.Result
	if output, err := os.ReadFile(resultFile); err != nil || json.Unmarshal(output, &results) != nil {
		return nil, errors.New("the program exited before the methods returned")
	}
	return results, nil
}

func (p *Program) buildExecutable(ctx context.Context, tempDir string) (string, error) {
	entries, err := os.ReadDir(p.Dir)
	if err != nil {
		return "", err
	}
	files := map[string][]byte{filepath.Join(driverName, "driver.go"): driverSource, driverName + "_test.go": p.formatEntry()}
	// A module that does not require the runtime calls no parser, and could not compile one.
	if p.runCommand(ctx, tempDir, "go", "list", "-find", reflect.TypeFor[runtime.Error]().PkgPath()) == nil {
		maps.Copy(files, p.Parsers)
	}
	replacements := map[string]string{}
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), "_test.go") {
			replacements[entry.Name()] = ""
		}
	}
	for name, content := range files {
		replacements[name] = filepath.Join(tempDir, strconv.Itoa(len(replacements))+"-"+filepath.Base(name))
		if err := os.WriteFile(replacements[name], content, 0o600); err != nil {
			return "", err
		}
	}
	overlay := filepath.Join(tempDir, "overlay.json")
	if err := writeJSON(overlay, struct{ Replace map[string]string }{replacements}); err != nil {
		return "", err
	}
	executable := filepath.Join(tempDir, "methods.exe") // Windows needs the suffix.
	args := []string{"test", "-c", "-vet=off", "-ldflags=-s -w", "-overlay=" + overlay, "-o", executable}
	if len(p.Tags) > 0 { // An empty flag would override the tags in GOFLAGS.
		args = append(args, "-tags="+strings.Join(p.Tags, ","))
	}
	return executable, p.runCommand(ctx, tempDir, "go", append(args, ".")...)
}

// runCommand runs a program in p.Dir. If it fails, the error has its standard error.
func (p *Program) runCommand(ctx context.Context, tempDir, name string, args ...string) error {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = p.Dir, &stderr, time.Second
	cmd.Env = append(cmd.Environ(), "GOOS="+goruntime.GOOS, "GOARCH="+goruntime.GOARCH, "GOTMPDIR="+tempDir)
	err := cmd.Run()
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	}
	return errors.New(cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
}

func writeJSON(path string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o600)
}
