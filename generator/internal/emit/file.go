// Package emit prints a model as Go source.
package emit

import (
	"bytes"
	"fmt"
	"go/types"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"
	"golang.org/x/tools/imports"

	"github.com/structgen/structgen/generator/internal/model"
	"github.com/structgen/structgen/runtime/scan"
	"github.com/structgen/structgen/templates"
)

// Target is the file to be printed.
type Target struct {
	Header  string // comments before the package clause
	Package string
	Types   *types.Package // the package itself, if the model is bound to its types
}

var (
	scanPath    = reflect.TypeFor[scan.Reader]().PkgPath()
	runtimePath = path.Dir(scanPath)
)

type emitter struct {
	file    *jen.File
	model   *model.File
	target  Target
	imports map[string]bool // by path
	used    map[string]bool // the names of imports

	funcs       map[any]string // by type, or by the text of the function
	vars        map[string]string
	objects     map[*model.Type]string // the names of their variables
	entries     map[*model.Type]string // their names in the table
	isEntryName map[string]bool
	table       composite
	tableName   string
	pending     []func() // functions still to be written
	helpers     []helper
}

// helper is an unexported function or variable, and the type that it serves.
type helper struct {
	of   *model.Type
	code jen.Code
}

// File returns the formatted source for m.
func File(m *model.File, target Target) ([]byte, error) {
	e := &emitter{
		file: jen.NewFile(target.Package), model: m, target: target,
		imports: map[string]bool{}, used: map[string]bool{}, funcs: map[any]string{}, vars: map[string]string{},
		objects: map[*model.Type]string{}, entries: map[*model.Type]string{}, isEntryName: map[string]bool{},
		tableName: m.Names.Helper("", m.Roots[0].Name, "Table"),
	}
	// It comes first, because the compiler lists only the first errors.
	e.add(comment(templates.VersionGuard).Const().Id("_").Op("=").Add(e.scan("Version2")))
	for _, t := range m.Types {
		e.declare(t)
	}
	var specs []jen.Code
	for _, root := range m.Roots {
		spec, err := e.root(root)
		if err != nil {
			return nil, err
		}
		specs = append(specs, spec, jen.Const().Id(e.schemaText(root)).Op("=").Add(formatSchema(string(root.Document.JSON))))
	}
	for i := 0; i < len(e.pending); i++ { // Writing one can ask for more.
		e.pending[i]()
	}
	e.addHelpers()
	e.add(jen.Var().Id(e.tableName).Op("=").Add(e.schema("NewTable")).Call(e.schema("Table").Add(e.table.lines())))
	e.add(specs...)
	e.guards()

	out := bytes.NewBufferString(target.Header)
	e.file.NoFormat = true
	if err := e.file.Render(out); err != nil {
		return nil, err
	}
	// Unlike gofmt alone, this sets the standard library's imports apart.
	source, err := imports.Process("", out.Bytes(), &imports.Options{FormatOnly: true, Comments: true, TabIndent: true, TabWidth: 8})
	if err != nil {
		return nil, fmt.Errorf("structgen wrote invalid Go, which is a bug in structgen: %w", err)
	}
	return source, nil
}

// add appends declarations, each after a blank line.
func (e *emitter) add(declarations ...jen.Code) {
	for _, declaration := range declarations {
		e.file.Line()
		e.file.Add(declaration)
	}
}

// addHelpers writes the helpers in the order of their types, so that each variable stands by its decoder.
func (e *emitter) addHelpers() {
	rank := map[*model.Type]int{}
	for i, t := range e.model.Types {
		rank[t] = i - len(e.model.Types) // Types of the emitter's own making come last.
	}
	slices.SortStableFunc(e.helpers, func(a, b helper) int { return rank[a.of] - rank[b.of] })
	for _, h := range e.helpers {
		e.add(h.code)
	}
}

// qual names something in another package, under an import name that is free.
func (e *emitter) qual(importPath, packageName, name string) *jen.Statement {
	if !e.imports[importPath] {
		e.imports[importPath] = true
		alias := packageName
		for n := 2; e.used[alias] || e.model.Names.Shadows(alias) || isLocal(alias); n++ {
			alias = packageName + strconv.Itoa(n)
		}
		if e.used[alias] = true; alias == packageName {
			e.file.ImportName(importPath, alias)
		} else {
			e.file.ImportAlias(importPath, alias)
		}
	}
	return jen.Qual(importPath, name)
}

func (e *emitter) scan(name string) *jen.Statement { return e.qual(scanPath, "scan", name) }

func (e *emitter) schema(name string) *jen.Statement { return e.runtime("schema", name) }

// runtime names something in the runtime, or in its sub-package dir.
func (e *emitter) runtime(dir, name string) *jen.Statement {
	importPath := path.Join(runtimePath, dir)
	return e.qual(importPath, path.Base(importPath), name)
}

func isLocal(name string) bool {
	return strings.Contains(" r v p name item index text value variant opts data plain ", " "+name+" ")
}

// local returns a variable, renamed if it would hide one of the package's types.
func (e *emitter) local(name string) *jen.Statement {
	for e.model.Names.Shadows(name) {
		name += "_"
	}
	return jen.Id(name)
}

// comment keeps any text inside line comments.
func comment(text string) *jen.Statement {
	s := jen.Null()
	for _, line := range templates.CommentLines(text) {
		s.Comment(line).Line()
	}
	return s
}
