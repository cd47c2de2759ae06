package gotypes

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/structgen/structgen/generator/internal/schema"
)

// Root returns the schema of the named type. Roots share the nodes of the
// types that they have in common.
func (p *Package) Root(name string) (*schema.Node, error) {
	if root := p.roots[name]; root != nil {
		return root, nil
	}
	object, ok := p.Types.Scope().Lookup(name).(*types.TypeName)
	if !ok {
		return nil, p.unknownType(name)
	}
	if isGeneric(object.Type()) {
		return nil, p.errorf(object.Pos(), "%s is generic; declare an alias with type arguments, such as type Reply = %[1]s[string], and name the alias", name)
	}
	root, err := p.node(object.Type(), site{pos: object.Pos()})
	isFinal := p.pendingCalls == nil // A schema method may yet give a root its schema, or a variant its const.
	if err == nil && isFinal {
		err = p.checkRootDecoded(root, object.Pos())
	}
	for _, union := range p.unchecked {
		if err == nil && isFinal {
			err = p.checkVariants(union)
		}
	}
	if p.unchecked = nil; err != nil {
		p.shapes = nil
		clear(p.variantDefinitions)
		p.definitions = typeutil.Map{} // Some are half built.
		return nil, err
	}
	p.bindResultSchemas()
	isInline := root.Ref == nil
	root = resolved(root)
	if root.Name != name {
		// The first alias of an instance lends it a name. Any other name is taken.
		if token.IsIdentifier(root.Name) {
			renamed := *root
			root = &renamed
		}
		root.Name, root.Pos = name, p.position(object.Pos())
		if doc := p.doc(object); doc != "" && object.IsAlias() {
			root.Description = doc
		}
	}
	if isInline {
		p.addNotes(root)
	}
	p.roots[name] = root
	return root, nil
}

func (p *Package) unknownType(name string) error {
	scope := p.Types.Scope()
	if object := scope.Lookup(name); object != nil {
		return p.errorf(object.Pos(), "%s is not a type; name a type", name)
	}
	if pos := p.excludedDeclaration(name); pos.IsValid() {
		return p.errorf(pos, "%s is declared in a file that this build leaves out; give the file's build tags with -tags, or set GOOS, GOARCH or CGO_ENABLED to suit it", name)
	}
	declared := slices.DeleteFunc(scope.Names(), func(name string) bool {
		_, isType := scope.Lookup(name).(*types.TypeName)
		return !isType
	})
	remedy := "name a type declared at its top level, outside its tests"
	if near := similar(name, declared); len(near) > 0 {
		remedy = "did you mean " + strings.Join(near[:min(3, len(near))], " or ") + "?"
	} else if strings.ContainsAny(name, "[.") {
		remedy = "declare an alias, type Reply = " + name + ", and name the alias"
	} else if len(p.syntaxErrors) > 0 {
		fault := p.syntaxErrors[0]
		return p.errorf(fault.Pos, "package %s has no type %s, perhaps because of this syntax error: %s; correct it", p.Types.Name(), name, fault.Msg)
	}
	return p.errorf(token.NoPos, "package %s has no type %s; %s", p.Types.Name(), name, remedy)
}

func (p *Package) excludedDeclaration(name string) token.Pos {
	for _, path := range p.excluded {
		file, _ := parser.ParseFile(p.fset, path, nil, parser.SkipObjectResolution)
		if file == nil {
			continue
		}
		for n := range ast.Preorder(file) {
			if spec, ok := n.(*ast.TypeSpec); ok && spec.Name.Name == name {
				return spec.Pos()
			}
		}
	}
	return token.NoPos
}

// isGeneric reports whether t still lacks its type arguments.
func isGeneric(t types.Type) bool {
	generic, ok := t.(interface {
		TypeParams() *types.TypeParamList
		TypeArgs() *types.TypeList
	})
	return ok && generic.TypeParams().Len() > generic.TypeArgs().Len()
}
