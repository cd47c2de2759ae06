package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/structgen/structgen/generator"
)

// reportOrphans names the generated files beside output whose Go types are gone,
// and reports whether there are any. It keeps quiet about a package that it cannot read.
func reportOrphans(output string) (found bool) {
	dir := filepath.Dir(output)
	directives, files, _ := findConfigs(dir)
	directives = append(directives, generator.Config{Output: filepath.Clean(output)})
	files = slices.DeleteFunc(files, func(file generator.Config) bool {
		return len(file.Schemas) > 0 || slices.ContainsFunc(directives, func(d generator.Config) bool { return rewrites(d, file) })
	})
	if len(files) == 0 {
		return false
	}
	declared, err := declaredTypes(dir)
	if err != nil {
		return false
	}
	for _, file := range files {
		if i := slices.IndexFunc(file.Types, func(name string) bool { return !declared[name] }); i >= 0 {
			fmt.Fprintf(os.Stderr, "%s is for the type %s, which no longer exists; delete the file\n", printable(file.Output), printable(file.Types[i]))
			found = true
		}
	}
	return found
}

// rewrites reports whether a command writes the file, or the one that it tests.
func rewrites(command, file generator.Config) bool {
	if command.Output == "" { // It is named after the first type.
		return len(command.Types) > 0 && command.Types[0] == file.Types[0]
	}
	return command.Output == file.Output || strings.TrimSuffix(command.Output, ".go")+"_test.go" == file.Output
}

func declaredTypes(dir string) (map[string]bool, error) {
	names, err := goFiles(dir)
	if err != nil {
		return nil, err
	}
	declared := map[string]bool{}
	for _, name := range names {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for _, decl := range file.Decls {
			if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.TYPE {
				for _, spec := range group.Specs {
					declared[spec.(*ast.TypeSpec).Name.Name] = true
				}
			}
		}
	}
	return declared, nil
}
