package gotypes

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"

	"golang.org/x/tools/go/packages"
)

// source is a parsed package. Which packages to parse is decided before type
// checking, by following names from one declaration to the next.
type source struct {
	listed *packages.Package
	files  []*ast.File
	// unreached has, by name, the declarations still to follow. A group of
	// constants is under every name in it, so that a type leads to its values.
	unreached map[string][]ast.Node
	followed  map[ast.Node]bool
	typeNames []string
}

func (p *Package) source(listed *packages.Package) *source {
	if src := p.sources[listed]; src != nil {
		return src
	}
	src := &source{listed: listed, unreached: map[string][]ast.Node{}, followed: map[ast.Node]bool{}}
	p.sources[listed] = src
	// Parsing in order of name makes the order of positions the source order.
	for _, path := range slices.Sorted(slices.Values(listed.GoFiles)) {
		if file := p.parse(path); file != nil {
			src.files = append(src.files, file)
			src.index(file)
		}
	}
	return src
}

func (s *source) index(file *ast.File) {
	for _, decl := range file.Decls {
		group, ok := decl.(*ast.GenDecl)
		switch method, _ := decl.(*ast.FuncDecl); {
		case method != nil && method.Recv.NumFields() == 1 && method.Name.Name == "Validate":
			// The types in its signature decide how it is called.
			for _, name := range localNames(method.Recv.List[0].Type) {
				s.unreached[name] = append(s.unreached[name], method.Type.Params)
				if method.Type.Results != nil {
					s.unreached[name] = append(s.unreached[name], method.Type.Results)
				}
			}
		case ok && group.Tok == token.TYPE:
			for _, spec := range group.Specs {
				name := spec.(*ast.TypeSpec).Name.Name
				s.typeNames = append(s.typeNames, name)
				s.unreached[name] = append(s.unreached[name], spec)
			}
		case ok && group.Tok == token.CONST:
			for _, name := range localNames(group) {
				s.unreached[name] = append(s.unreached[name], group)
			}
		}
	}
}

// localNames lists the names in n that may be declared in n's own package.
func localNames(n ast.Node) []string {
	var names []string
	ast.Inspect(n, func(n ast.Node) bool {
		if name, ok := n.(*ast.Ident); ok && name.Name != "iota" && name.Name != "_" {
			names = append(names, name.Name)
		}
		_, qualified := n.(*ast.SelectorExpr)
		return !qualified
	})
	slices.Sort(names)
	return slices.Compact(names)
}

func (p *Package) reachAllTypes(src *source) {
	names := src.typeNames
	src.typeNames = nil
	for _, name := range names {
		p.reach(src, name)
	}
}

func (p *Package) reach(src *source, name string) {
	declarations := src.unreached[name]
	delete(src.unreached, name)
	for _, declaration := range declarations {
		if !src.followed[declaration] {
			src.followed[declaration] = true
			p.follow(src, declaration)
		}
	}
}

// follow reaches the declarations that decoding a value of n can depend on.
func (p *Package) follow(src *source, n ast.Node) {
	ast.Inspect(n, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			p.reach(src, n.Name)
			for _, imported := range p.imported(src, n, ".") {
				p.reach(imported, n.Name)
			}
		case *ast.SelectorExpr:
			for _, imported := range p.qualifier(src, n) {
				p.reach(imported, n.Sel.Name)
			}
			return false
		case *ast.StructType:
			p.followFields(src, n.Fields.List)
			return false
		case *ast.InterfaceType:
			if n.Methods.NumFields() > 0 && src.listed.Module != nil {
				p.reachAllTypes(src) // Any of them may be a variant.
				p.resolve(src, n)
			}
		case *ast.FuncType, *ast.ChanType:
			return false
		}
		return true
	})
}

func (p *Package) followFields(src *source, fields []*ast.Field) {
	if !slices.ContainsFunc(fields, mayBeDecoded) {
		return
	}
	for _, field := range fields {
		if mayBeDecoded(field) {
			p.follow(src, field.Type)
		}
		p.resolve(src, field.Type) // Generated code may have to spell the whole struct.
	}
}

func mayBeDecoded(field *ast.Field) bool {
	return field.Names == nil || slices.ContainsFunc(field.Names, (*ast.Ident).IsExported)
}

// resolve parses the packages that n names, which gives its types an identity,
// but does not follow what they are made of.
func (p *Package) resolve(src *source, n ast.Node) {
	for n := range ast.Preorder(n) {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			p.qualifier(src, selector)
		}
	}
}

func (p *Package) qualifier(src *source, selector *ast.SelectorExpr) []*source {
	name, ok := selector.X.(*ast.Ident)
	if !ok {
		return nil
	}
	return p.imported(src, name, name.Name)
}

// imported parses the packages that the file holding n imports under a name.
func (p *Package) imported(src *source, n ast.Node, name string) []*source {
	var found []*source
	for _, spec := range p.file(n.Pos()).Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		listed := src.listed.Imports[path]
		if listed != nil && (spec.Name == nil && listed.Name == name || spec.Name != nil && spec.Name.Name == name) {
			found = append(found, p.source(listed))
		}
	}
	return found
}
