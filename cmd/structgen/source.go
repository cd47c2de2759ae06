package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	goruntime "runtime"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/structgen/structgen/runtime"
)

var (
	runtimePath = reflect.TypeFor[runtime.Error]().PkgPath()
	modulePath  = path.Dir(runtimePath)
)

// hasRuntime reports whether the module or workspace of b.dir can import the runtime as it stands.
func (b *build) hasRuntime() bool {
	dir, err := b.goCommand("list", "-find", "-f={{.Dir}}", runtimePath)
	return err == nil && dir != ""
}

// sourceTree returns the root of the source that this program was built from.
func (b *build) sourceTree() (string, error) {
	var candidates []string
	if program, err := os.Executable(); err == nil {
		if program, err = filepath.EvalSymlinks(program); err == nil {
			candidates = append(candidates, filepath.Dir(program)) // an unpacked release archive
		}
	}
	_, thisFile, _, _ := goruntime.Caller(0)
	root := filepath.Join(thisFile, "..", "..", "..") // a clone, or the module cache
	if !filepath.IsAbs(root) {
		cache, err := b.goCommand("env", "GOMODCACHE") // -trimpath has left MODULE@VERSION.
		if err != nil {
			return "", err
		}
		root = filepath.Join(cache, root)
	}
	for _, dir := range append(candidates, root) {
		if goMod, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil && modfile.ModulePath(goMod) == modulePath {
			return dir, nil
		}
	}
	return "", errors.New("cannot find the source of structgen's runtime, which try compiles; " +
		"run it in a module that requires structgen, or leave the program at the top of its unpacked release archive and link to it, " +
		"or install it again with go install from a clone that you keep")
}

// borrowRuntime has the go command read a copy of the module's go.mod that requires this program's source.
func (b *build) borrowRuntime() error {
	tree, err := b.sourceTree()
	if err != nil {
		return err
	}
	settings, err := b.goCommand("env", "GOMOD", "GOWORK")
	if err != nil {
		return err
	}
	goMod, workspace, _ := strings.Cut(settings, "\n")
	if workspace != "" && workspace != "off" {
		return fmt.Errorf("no module of the workspace %s requires structgen; run: go work use %s", workspace, tree)
	}
	copied := filepath.Join(b.scratch, "borrowed")
	if err := concatenate(copied+".mod", goMod); err != nil {
		return err
	}
	if err := concatenate(copied+".sum", filepath.Join(filepath.Dir(goMod), "go.sum"), filepath.Join(tree, "go.sum")); err != nil {
		return err
	}
	b.flags = append(b.flags, "-mod=mod", "-modfile="+copied+".mod")
	_, err = b.goCommand("mod", "edit", "-require="+modulePath+"@v0.0.0", "-replace="+modulePath+"="+tree, copied+".mod")
	return err
}

// concatenate writes the lines of those sources that exist to target.
func concatenate(target string, sources ...string) error {
	var lines []byte
	for _, source := range sources {
		content, err := os.ReadFile(source)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		lines = append(append(lines, content...), '\n')
	}
	return os.WriteFile(target, lines, 0o600)
}
