package generator

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"strconv"
	"strings"

	"github.com/structgen/structgen/generator/internal/model"
)

// formerNames reads the names out of the output that is about to be replaced.
func formerNames(file *ast.File) map[model.Use]bool {
	f := former{uses: map[model.Use]bool{}, unions: map[string]string{}}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.TypeSpec:
			f.noteType(node)
		case *ast.ValueSpec:
			if node.Type != nil && len(node.Values) == 1 {
				f.uses[model.Use{Owner: fmt.Sprint(node.Type), Key: constantIn(node.Values[0]), Name: node.Names[0].Name}] = true
			}
		}
	}
	for _, declaration := range file.Decls {
		if method, ok := declaration.(*ast.FuncDecl); ok && method.Recv.NumFields() == 1 {
			f.noteParts(f.unions[method.Name.Name], "", method.Recv.List[0].Type)
		}
	}
	return f.uses
}

type former struct {
	uses   map[model.Use]bool
	unions map[string]string // by the method that marks their variants
}

func (f former) noteType(spec *ast.TypeSpec) {
	owner := spec.Name.Name
	switch t := spec.Type.(type) {
	case *ast.StructType:
		for _, field := range t.Fields.List {
			key, _, _ := strings.Cut(reflect.StructTag(stringIn(field.Tag)).Get("json"), ",")
			for _, name := range field.Names {
				f.uses[model.Use{Owner: owner, Key: key, Name: name.Name}] = true
			}
			f.noteParts(owner, key, field.Type)
		}
	case *ast.InterfaceType:
		for _, method := range t.Methods.List {
			for _, name := range method.Names {
				f.unions[name.Name] = owner
			}
		}
	default:
		f.noteParts(owner, "", t)
	}
}

func (f former) noteParts(owner, key string, t ast.Expr) {
	for node := range ast.Preorder(t) {
		if name, ok := node.(*ast.Ident); ok {
			f.uses[model.Use{Owner: owner, Key: key, Name: name.Name, IsType: true}] = true
		}
	}
}

// constantIn returns the value of a string, or an integer as it is written.
func constantIn(expression ast.Expr) string {
	if literal, _ := expression.(*ast.BasicLit); literal != nil && literal.Kind == token.STRING {
		return stringIn(literal)
	}
	return types.ExprString(expression)
}

// stringIn returns the value of a string literal, or "".
func stringIn(expression ast.Expr) (value string) {
	if literal, _ := expression.(*ast.BasicLit); literal != nil {
		value, _ = strconv.Unquote(literal.Value)
	}
	return value
}
