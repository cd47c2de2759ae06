package gotypes

import (
	"go/ast"
	"go/build"
	"go/build/constraint"
	"io"
	"path/filepath"
	"slices"
	"strings"
)

// BuildConstraint returns the //go:build expression under which the named type
// is declared, with what its file's name and use of cgo imply, or "" if there is none.
func (p *Package) BuildConstraint(name string) string {
	object := p.Types.Scope().Lookup(name)
	if object == nil {
		return ""
	}
	file := p.file(object.Pos())
	var all constraint.Expr
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if comment.Pos() < file.Package && constraint.IsGoBuild(comment.Text) {
				all, _ = constraint.Parse(comment.Text) // The go command leaves out a file where this fails.
			}
		}
	}
	implied := platformTags(filepath.Base(p.fset.File(object.Pos()).Name()))
	if slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` }) {
		implied = append(implied, "cgo")
	}
	for _, tag := range implied {
		if all == nil {
			all = &constraint.TagExpr{Tag: tag}
		} else {
			all = &constraint.AndExpr{X: all, Y: &constraint.TagExpr{Tag: tag}}
		}
	}
	if all == nil {
		return ""
	}
	return all.String()
}

// platformTags returns the GOOS and GOARCH that a file's name ends in. They are
// the fewest trailing words that go/build needs to accept the name, which
// spares us a copy of its list of platforms.
func platformTags(filename string) []string {
	context := build.Context{OpenFile: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("package p")), nil
	}}
	stem, _, _ := strings.Cut(filename, ".")
	words := strings.Split(stem, "_")
	for first := len(words); first > 0; first-- {
		context.BuildTags = words[first:]
		if matches, _ := context.MatchFile("", filename); matches {
			break
		}
	}
	return context.BuildTags
}
