package generator

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/structgen/structgen/generator/internal/gotypes"
	"github.com/structgen/structgen/generator/internal/methodrun"
)

// runSchemaMethods replaces the first-pass roots of j with those that have the results of their schema methods.
func (j *job) runSchemaMethods(pkg *gotypes.Package) error {
	parsers, err := j.generateFirstPass()
	if err != nil {
		return err
	}
	program := &methodrun.Program{
		Dir: j.Dir, Package: pkg.Types, Tags: j.Tags, Parsers: parsers,
		RequiredFromTags: j.RequiredFromTags, Calls: pkg.PendingCalls(),
	}
	results, err := program.Run()
	if err != nil {
		return pkg.WrapRunError(err)
	}
	pkg.SetResults(results)
	if err := j.loadRoots(pkg); err != nil {
		return err
	}
	if pkg.PendingCalls() != nil {
		return pkg.WrapRunError(errors.New("only the result of another schema method leads to it"))
	}
	return nil
}

// generateFirstPass returns the generated files of the package by base name, without the results
// of schema methods. A stale or missing file of any directive would keep the package from compiling.
func (j *job) generateFirstPass() (map[string][]byte, error) {
	var configs []Config
	if j.ListDirectives != nil {
		configs = j.ListDirectives(j.Dir)
	}
	parsers := map[string][]byte{}
	var parserNames []string
	for _, cfg := range configs {
		if strings.HasSuffix(cfg.Output, "_test.go") {
			continue
		}
		cfg.Tags, cfg.isFirstPass = slices.Concat(cfg.Tags, j.Tags), true
		// A directive that fails reports its own error. Its file stays as it is.
		if output, err := Generate(cfg); err == nil && parsers[filepath.Base(output.Files[0].Path)] == nil {
			parsers[filepath.Base(output.Files[0].Path)] = output.Files[0].Content
			parserNames = append(parserNames, output.Parsers...)
		}
	}
	// The commands schema and try may name a type whose parser is in another directive's file.
	if parsers[filepath.Base(j.Output)] != nil || slices.ContainsFunc(j.Types, func(name string) bool {
		return slices.Contains(parserNames, name+"Parser")
	}) {
		return parsers, nil
	}
	own := j.Config
	own.Provider, own.isFirstPass = "", true
	output, err := Generate(own)
	if err != nil {
		return nil, err
	}
	parsers[filepath.Base(j.Output)] = output.Files[0].Content
	return parsers, nil
}
