package main

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/structgen/structgen/generator"
)

// generation is the command line that writes parsers.
type generation struct {
	generator.Config
	check, version bool
}

func (g *generation) flags() *flag.FlagSet {
	flags := newFlags(&g.Config)
	addProviderFlag(flags, &g.Config)
	flags.StringVar(&g.Package, "package", "", "")
	flags.StringVar(&g.Output, "output", "", "")
	flags.BoolVar(&g.Tests, "tests", false, "")
	flags.BoolVar(&g.check, "check", false, "")
	flags.BoolVar(&g.version, "version", false, "")
	return flags
}

func runGenerate(args []string) error {
	var g generation
	dirs, err := parseFlags(g.flags(), args)
	if err != nil {
		return err
	}
	if g.version {
		return printVersion(os.Stdout)
	}
	if err := completeConfig(&g.Config, dirs); err != nil {
		return err
	}
	checkAll, err := strconv.ParseBool(cmp.Or(os.Getenv("STRUCTGEN_CHECK"), "0"))
	if err != nil {
		return usagef("STRUCTGEN_CHECK is %q; set it to 1 or 0", os.Getenv("STRUCTGEN_CHECK"))
	}
	g.Package = cmp.Or(g.Package, directivePackage(g.Config))

	g.ListDirectives = listDirectives
	output, err := generator.Generate(g.Config)
	if err != nil {
		return err
	}
	for _, warning := range output.Warnings {
		printError(os.Stderr, warning)
	}
	changes, err := plan(output.Files)
	if err != nil {
		return err
	}
	written := output.Files[0].Path
	if !g.check && !checkAll {
		if err := apply(changes); err != nil {
			return err
		}
		reportOrphans(written)
		return nil
	}
	reportStale(changes)
	if orphans := reportOrphans(written); !orphans && len(changes) == 0 {
		return nil
	}
	if checkAll && os.Getenv("GOFILE") != "" {
		reportOtherDirectives(written)
	}
	return errReported
}

// reportOtherDirectives checks the rest of the package, which go generate skips
// after a failure. What it cannot check, the next run will.
func reportOtherDirectives(checked string) {
	directives, _, _ := findConfigs(".")
	for _, cfg := range directives {
		cfg.Package = cmp.Or(cfg.Package, directivePackage(cfg))
		if output, err := generator.Generate(cfg); err == nil && output.Files[0].Path != filepath.Clean(checked) {
			changes, _ := plan(output.Files)
			reportStale(changes)
		}
	}
}

// directivePackage is the package that go generate is working on, if the output goes there.
func directivePackage(cfg generator.Config) string {
	name := strings.TrimSuffix(os.Getenv("GOPACKAGE"), "_test")
	// A script that is kept out of the build says main whatever its neighbours
	// say, and the generator can tell a real main package from its files.
	if name == "main" || len(cfg.Schemas) == 0 || filepath.Clean(cmp.Or(cfg.Dir, filepath.Dir(cfg.Output))) != "." {
		return ""
	}
	return name
}

// change is a file that is not as it should be.
type change struct {
	generator.File
	exists bool
	old    []byte
}

// plan returns the files that are stale or missing.
func plan(files []generator.File) ([]change, error) {
	var changes []change
	for _, file := range files {
		old, err := os.ReadFile(file.Path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			changes = append(changes, change{File: file})
		case err != nil:
			return nil, err
		case !generator.IsGenerated(old):
			return nil, fmt.Errorf("%s was not written by structgen; move it away, or name another file with -output", file.Path)
		case !bytes.Equal(withUnixLines(old), file.Content):
			changes = append(changes, change{file, true, old})
		}
	}
	return changes, nil
}

// withUnixLines undoes what a checkout or an editor on Windows does to a file.
func withUnixLines(content []byte) []byte {
	return bytes.ReplaceAll(bytes.TrimPrefix(content, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
}

func reportStale(changes []change) {
	for _, c := range changes {
		path := filepath.ToSlash(c.Path)
		from, state := path, "stale"
		if !c.exists {
			from, state = "/dev/null", "missing"
		}
		fmt.Print(udiff.Unified(from, path, string(withUnixLines(c.old)), string(c.Content)))
		fmt.Fprintf(os.Stderr, "%s is %s; run go generate\n", printable(c.Path), state)
	}
}
