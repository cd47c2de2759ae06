package generator

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/structgen/structgen/generator/internal/model"
	"github.com/structgen/structgen/generator/internal/schema"
	"github.com/structgen/structgen/templates"
)

// IsGenerated reports whether structgen wrote a file, so that it may be replaced.
// The header counts even below the marker of a merge conflict.
func IsGenerated(content []byte) bool {
	content = bytes.TrimPrefix(content, []byte("\ufeff"))
	if bytes.HasPrefix(content, []byte("<<<<<<<")) {
		_, content, _ = bytes.Cut(content, []byte("\n"))
	}
	return bytes.HasPrefix(content, []byte(templates.Signature))
}

// neighbours are the Go files beside the output. They are only parsed, and need not compile.
type neighbours struct {
	model.Package
	packageName string
	files       *token.FileSet
	generated   map[string]bool // the files that structgen wrote
	// defaultOutputs has the directives without -output, by their first type.
	defaultOutputs map[string]token.Position
}

func readPackage(dir, output string) (*neighbours, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	n := &neighbours{files: token.NewFileSet(), generated: map[string]bool{}, defaultOutputs: map[string]token.Position{}, Package: model.Package{
		Declared: map[string]token.Position{}, Imports: map[string]bool{}, Validators: map[string]bool{}, Reserved: map[string]bool{},
	}}
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || filepath.Ext(name) != ".go" || name[0] == '.' || name[0] == '_' {
			continue
		}
		file, _ := parser.ParseFile(n.files, filepath.Join(dir, name), nil, parser.SkipObjectResolution|parser.ParseComments)
		switch {
		case file == nil || file.Name.Name == "" || strings.HasSuffix(file.Name.Name, "_test") || isIgnored(file):
		case name == filepath.Base(output):
			n.Former = formerNames(file)
		default:
			n.packageName = cmp.Or(n.packageName, file.Name.Name)
			n.noteNames(file)
			n.noteDirectives(file)
		}
	}
	n.releaseReserved()
	return n, nil
}

var (
	directive  = regexp.MustCompile(`^//go:generate\s.*\bstructgen\b`)
	outputFlag = regexp.MustCompile(`\s--?output[\s=]`)
	typeFlag   = regexp.MustCompile(`\s--?type[\s=]+"?([\pL\pN_,]+)`)
)

// noteDirectives reserves the roots of all directives, so that it does not matter which runs first.
func (n *neighbours) noteDirectives(file *ast.File) {
	for _, group := range file.Comments {
		for _, c := range group.List {
			if c.Pos() < file.Package && strings.HasPrefix(c.Text, templates.Signature) {
				n.generated[n.files.File(file.Package).Name()] = true
			}
			if !directive.MatchString(c.Text) {
				continue
			}
			if match := typeFlag.FindStringSubmatch(c.Text); match != nil && !outputFlag.MatchString(c.Text) {
				firstType, _, _ := strings.Cut(match[1], ",")
				n.defaultOutputs[firstType] = n.files.Position(c.Pos())
			}
			for _, match := range typeFlag.FindAllStringSubmatch(c.Text, -1) {
				for name := range strings.SplitSeq(match[1], ",") {
					n.Reserved[name] = true
				}
			}
		}
	}
}

// checkOutputCollision rejects a default output name that the directive for another type has too.
func (n *neighbours) checkOutputCollision(typeName string) error {
	for _, other := range slices.Sorted(maps.Keys(n.defaultOutputs)) {
		if file := defaultFileName(other); other != typeName && file == defaultFileName(typeName) {
			return schema.Errorf(n.defaultOutputs[other], "the parsers for %s and %s would both be written to %s; give each directive its own -output, or name both types in one", other, typeName, file)
		}
	}
	return nil
}

// releaseReserved lets a new directive have the name of a nested type in
// another's output, and those of its helpers. That one gives way when it is next generated.
func (n *neighbours) releaseReserved() {
	for name := range n.Reserved {
		_, parser := model.EntryPoints(name)
		file := n.Declared[name].Filename
		if _, isRoot := n.Declared[parser]; !isRoot && n.generated[file] {
			maps.DeleteFunc(n.Declared, func(other string, at token.Position) bool {
				return at.Filename == file && strings.Contains(strings.ToLower(other), strings.ToLower(name))
			})
		}
	}
}

// isIgnored reports whether a file is a script that is kept out of the package.
func isIgnored(file *ast.File) bool {
	for _, group := range file.Comments {
		for _, c := range group.List {
			if c.Pos() < file.Package && strings.TrimSpace(c.Text) == "//go:build ignore" {
				return true
			}
		}
	}
	return false
}

func (n *neighbours) noteNames(file *ast.File) {
	declare := func(names ...*ast.Ident) {
		for _, name := range names {
			n.Declared[name.Name] = n.files.Position(name.Pos())
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.ImportSpec:
			importPath, _ := strconv.Unquote(node.Path.Value)
			if n.Imports[path.Base(importPath)] = true; node.Name != nil {
				n.Imports[node.Name.Name] = true
			}
		case *ast.TypeSpec:
			declare(node.Name)
		case *ast.ValueSpec:
			declare(node.Names...)
		case *ast.FuncDecl:
			if node.Recv.NumFields() == 0 {
				declare(node.Name)
			} else if isValidate(node) {
				receiver := node.Recv.List[0].Type
				if pointer, ok := receiver.(*ast.StarExpr); ok {
					receiver = pointer.X
				}
				n.Validators[fmt.Sprint(receiver)] = true
			}
		default:
			return true
		}
		return false
	})
}

func isValidate(method *ast.FuncDecl) bool {
	results := method.Type.Results
	return method.Name.Name == "Validate" && method.Type.Params.NumFields() == 0 && results.NumFields() == 1 && fmt.Sprint(results.List[0].Type) == "error"
}

// name returns the name for the package clause. loaded is that of the Go types, if there are any.
func (n *neighbours) name(cfg Config, loaded string) (string, error) {
	existing := cmp.Or(loaded, n.packageName)
	dir, _ := filepath.Abs(cfg.Dir)
	name := cmp.Or(cfg.Package, existing, strings.ToLower(model.Identifier(filepath.Base(dir))))
	switch {
	case existing != "" && name != existing:
		return "", fmt.Errorf("the files in %s are in package %s, not %s; leave out -package", cfg.Dir, existing, name)
	case !token.IsIdentifier(name) || name == "_":
		return "", fmt.Errorf("%q cannot be the name of a package; give another with -package", name)
	}
	return name, nil
}

// allOf joins build constraints.
func allOf(constraints []string) (string, error) {
	if len(constraints) == 0 {
		return "", nil
	}
	joined, err := constraint.Parse("//go:build (" + strings.Join(constraints, ") && (") + ")")
	if err != nil {
		return "", err
	}
	return joined.String(), nil
}
