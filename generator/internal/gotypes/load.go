// Package gotypes loads a Go package from source and turns its types into
// schema graphs that are bound to those types. It never compiles or runs the
// package: it lists the schema methods to call, and takes their results.
package gotypes

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/structgen/structgen/generator/internal/schema"
)

// Config says which package to load.
type Config struct {
	Dir  string
	Skip string   // path of the output file about to be overwritten, which is left out
	Tags []string // build tags
	Options
}

// Options change how declarations are read.
type Options struct {
	RequiredFromTags bool // a field is required only if a tag says so
	Closed           bool // every struct rejects unknown keys
	IgnoreComments   bool // comments are not descriptions
}

// Package is a loaded package.
type Package struct {
	// Types has every declaration of the package. Types that no reply can
	// reach, such as those in function signatures, may be invalid.
	Types *types.Package

	options      Options
	warnings     []error
	fset         *token.FileSet
	workDir      string
	excluded     []string // the package's files that build constraints leave out
	sources      map[*packages.Package]*source
	files        map[*token.File]*ast.File
	standard     map[*types.Package]bool
	syntaxErrors []types.Error
	typeErrors   []types.Error

	definitions typeutil.Map   // of *schema.Node
	unchecked   []*schema.Node // unions, whose variants may still be half built
	shapes      []*schema.Node // of types that decode themselves, whose tags may not all be applied yet
	roots       map[string]*schema.Node

	calls              map[string]*methodCall
	pendingCalls       []*methodCall
	variantDefinitions map[variantKey]*schema.Node
}

// Load reads the package in cfg.Dir. Faults in its code are reported later,
// and only if a root reaches them.
func Load(cfg Config) (*Package, error) {
	workDir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	listed, err := list(cfg)
	if err != nil {
		return nil, err
	}
	p := &Package{
		fset:     token.NewFileSet(),
		options:  cfg.Options,
		workDir:  workDir,
		excluded: listed.IgnoredFiles,
		sources:  map[*packages.Package]*source{},
		files:    map[*token.File]*ast.File{},
		standard: map[*types.Package]bool{},
		roots:    map[string]*schema.Node{},
		calls:    map[string]*methodCall{},

		variantDefinitions: map[variantKey]*schema.Node{},
	}
	home := p.source(listed)
	if len(home.files) == 0 && len(p.syntaxErrors) > 0 {
		return nil, p.errorf(p.syntaxErrors[0].Pos, "syntax error: %s; correct it", p.syntaxErrors[0].Msg)
	}
	if len(home.files) == 0 && len(listed.Errors) > 0 && hasSourceLeft(cfg, listed) {
		return nil, fmt.Errorf("cannot load the package in %s: %s", filepath.Clean(cfg.Dir), listed.Errors[0].Msg)
	}
	if len(home.files) == 0 {
		return nil, fmt.Errorf("no Go files to read in %s; name the directory of the package that declares the type, and any build tags it needs", filepath.Clean(cfg.Dir))
	}
	p.reachAllTypes(home)
	p.Types = p.check(listed)
	return p, nil
}

// hasSourceLeft reports whether the directory has Go files that no build constraint explains away.
func hasSourceLeft(cfg Config, listed *packages.Package) bool {
	entries, _ := os.ReadDir(filepath.Clean(cfg.Dir))
	return len(listed.IgnoredFiles) == 0 && slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return filepath.Ext(entry.Name()) == ".go" })
}

// list asks the go command for file names only. Asking for types would compile
// every dependency, which takes half a minute with a cold build cache.
func list(cfg Config) (*packages.Package, error) {
	query := &packages.Config{
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule,
		Dir:  cfg.Dir,
	}
	if len(cfg.Tags) > 0 { // An empty flag would override the tags in GOFLAGS.
		query.BuildFlags = []string{"-tags=" + strings.Join(cfg.Tags, ",")}
	}
	listed, err := packages.Load(query, ".")
	if err != nil {
		_, cause, _ := strings.Cut(err.Error(), "stderr: ") // What the go command said, if it ran.
		return nil, fmt.Errorf("cannot load the package in %s: %s", filepath.Clean(cfg.Dir), strings.TrimSpace(cmp.Or(cause, err.Error())))
	}
	if len(listed) == 0 {
		return nil, fmt.Errorf("%s is not in a Go module; run go mod init", filepath.Clean(cfg.Dir))
	}
	if output, err := os.Stat(cfg.Skip); err == nil {
		listed[0].GoFiles = slices.DeleteFunc(listed[0].GoFiles, func(path string) bool {
			file, err := os.Stat(path)
			return err == nil && os.SameFile(file, output)
		})
	}
	return listed[0], nil
}

// parse returns what can be read of a file, or nil if it has no package clause.
func (p *Package) parse(path string) *ast.File {
	const mode = parser.ParseComments | parser.AllErrors | parser.SkipObjectResolution
	file, err := parser.ParseFile(p.fset, path, nil, mode)
	if file == nil {
		return nil
	}
	tokens := p.fset.File(file.FileStart)
	var faults scanner.ErrorList
	errors.As(err, &faults)
	for _, fault := range faults {
		p.syntaxErrors = append(p.syntaxErrors, types.Error{Pos: tokens.Pos(fault.Pos.Offset), Msg: fault.Msg})
	}
	if file.Name.Name == "" {
		return nil
	}
	p.files[tokens] = file
	return file
}

// check type-checks a package that was parsed. Any other is left empty, so
// that the types taken from it are invalid, at no cost.
func (p *Package) check(listed *packages.Package) *types.Package {
	if listed.Types != nil {
		return listed.Types
	}
	listed.Types = types.NewPackage(listed.PkgPath, listed.Name)
	p.standard[listed.Types] = listed.Module == nil
	src := p.sources[listed]
	if src == nil || len(src.files) == 0 {
		listed.Types.MarkComplete()
		return listed.Types
	}
	listed.Types.SetName(src.files[0].Name.Name) // The go command may have taken it from stale output.
	config := &types.Config{
		IgnoreFuncBodies: true,
		FakeImportC:      true,
		Importer: importer(func(path string) (*types.Package, error) {
			if path == "unsafe" {
				return types.Unsafe, nil
			}
			if imported := listed.Imports[path]; imported != nil && imported.Name != "" {
				return p.check(imported), nil
			}
			return nil, errors.New("not found")
		}),
		Error: func(err error) {
			var fault types.Error
			if errors.As(err, &fault) {
				p.typeErrors = append(p.typeErrors, fault)
			}
		},
	}
	_ = types.NewChecker(config, p.fset, listed.Types, nil).Files(src.files) // Error has seen them all.
	return listed.Types
}

type importer func(path string) (*types.Package, error)

func (f importer) Import(path string) (*types.Package, error) { return f(path) }

func (p *Package) position(pos token.Pos) token.Position {
	position := p.fset.Position(pos)
	if relative, err := filepath.Rel(p.workDir, position.Filename); err == nil {
		position.Filename = relative
	}
	return position
}

func (p *Package) errorf(pos token.Pos, format string, args ...any) error {
	return schema.Errorf(p.position(pos), format, args...)
}
