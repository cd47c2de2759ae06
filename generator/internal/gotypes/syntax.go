package gotypes

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

func (p *Package) file(pos token.Pos) *ast.File { return p.files[p.fset.File(pos)] }

// enclosing returns the innermost node of type N around pos, or nil.
func enclosing[N ast.Node](p *Package, pos token.Pos) (found N) {
	if file := p.file(pos); file != nil {
		ast.Inspect(file, func(n ast.Node) bool {
			if n == nil || pos < n.Pos() || pos >= n.End() {
				return false
			}
			if match, ok := n.(N); ok {
				found = match
			}
			return true
		})
	}
	return found
}

// checkSyntax refuses a declaration that the parser had to guess at, as it may
// have lost fields or constants.
func (p *Package) checkSyntax(object types.Object) error {
	if group := enclosing[*ast.GenDecl](p, object.Pos()); group != nil {
		if fault, ok := faultIn(p.syntaxErrors, group); ok {
			return p.errorf(fault.Pos, "syntax error in the declaration of %s: %s; correct it", object.Name(), fault.Msg)
		}
	}
	return nil
}

// invalidType explains why the field or declaration at pos has no valid type.
func (p *Package) invalidType(pos token.Pos) error {
	var declaration ast.Node = enclosing[ast.Spec](p, pos)
	if field := enclosing[*ast.Field](p, pos); field != nil {
		declaration = field
	}
	if declaration != nil {
		if fault, ok := faultIn(p.typeErrors, declaration); ok {
			cause, _, _ := strings.Cut(fault.Msg, "\n")
			return p.errorf(fault.Pos, "%s; correct this declaration, which the parser depends on", cause)
		}
		for n := range ast.Preorder(declaration) {
			if selector, ok := n.(*ast.SelectorExpr); ok && types.ExprString(selector.X) == "C" {
				return p.errorf(n.Pos(), `%s is declared in C, which structgen cannot read; use Go's own types and values, or leave the field out with json:"-"`, types.ExprString(selector))
			}
		}
	}
	return p.errorf(pos, "this declaration depends on code that cannot be loaded; see what go vet reports, and run go mod tidy if an import is missing")
}

func faultIn(faults []types.Error, n ast.Node) (types.Error, bool) {
	for _, fault := range faults {
		if n.Pos() <= fault.Pos && fault.Pos <= n.End() {
			return fault, true
		}
	}
	return types.Error{}, false
}
