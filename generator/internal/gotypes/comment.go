package gotypes

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// doc returns the description in the comments above and after a field, type or constant.
func (p *Package) doc(object types.Object) string {
	if p.options.IgnoreComments {
		return ""
	}
	var above, after *ast.CommentGroup
	if field := enclosing[*ast.Field](p, object.Pos()); field != nil {
		if above, after = field.Doc, field.Comment; p.hasSectionHeading(field, object.Name()) {
			above = nil
		}
	} else if spec := enclosing[*ast.TypeSpec](p, object.Pos()); spec != nil {
		above, after = spec.Doc, spec.Comment
	} else if spec := enclosing[*ast.ValueSpec](p, object.Pos()); spec != nil {
		above, after = spec.Doc, spec.Comment
	}
	_, isField := object.(*types.Var)
	if group := enclosing[*ast.GenDecl](p, object.Pos()); !isField && group != nil && !group.Lparen.IsValid() {
		above = group.Doc
	}
	// A trailing comment can only be about its own line. One above may be about several.
	leading, trailing := extractProse(above, object.Pkg()), extractProse(after, object.Pkg())
	if trailing == "" || strings.HasSuffix(leading, ".") || strings.HasPrefix(leading, object.Name()+" ") {
		return leading
	}
	return trailing
}

var titleLine = regexp.MustCompile(`^\p{Lu}[\pL-]*( [\pL&/-]+){0,2}:?\n$`)

// hasSectionHeading reports whether the comment above field is a short title that does not mention
// it, over one of the struct's blank-line-separated groups of otherwise undocumented fields.
func (p *Package) hasSectionHeading(field *ast.Field, name string) bool {
	title := field.Doc.Text()
	if !titleLine.MatchString(title) || slices.ContainsFunc(strings.Fields(strings.ToLower(title)), func(word string) bool {
		return strings.Contains(strings.ToLower(name), strings.TrimSuffix(word, ":"))
	}) {
		return false
	}
	siblings := enclosing[*ast.FieldList](p, field.Pos()).List
	startsGroup := func(i int) bool {
		start := siblings[i].Pos()
		if siblings[i].Doc != nil {
			start = siblings[i].Doc.Pos()
		}
		return i == 0 || p.fset.Position(start).Line > p.fset.Position(siblings[i-1].End()).Line+1
	}
	groupCount := 0
	for i := range siblings {
		if startsGroup(i) {
			groupCount++
		}
	}
	i := slices.Index(siblings, field)
	return groupCount > 1 && startsGroup(i) && i+1 < len(siblings) && !startsGroup(i+1) && siblings[i+1].Doc == nil
}

var (
	// directiveLine matches an instruction to a tool: +marker, #marker or tool:verb.
	directiveLine = regexp.MustCompile(`^([+#][a-z][\w.-]+([:=]|$| [A-Z]+\d| --)|nolint\b|[a-z]+:[a-z][\w:.,-]*($|\s))`)
	// headingLine matches a rule of punctuation, with or without a title in it.
	headingLine = regexp.MustCompile(`^([-=*#~_/+─━═—]{3,}|[-=#─━═—]{2} .* [-=#─━═—]{2}$|MARK: )`)
	// noteStart matches go/doc's MARKER(uid) notes, and the conventional markers without a uid.
	noteStart = regexp.MustCompile(`(^|[.;] +|// *)([A-Z]{3,}\([\w@#./-]+\):|(TODO|FIXME|XXX|HACK)([:(]|$)|(TODO|FIXME) |(?i:todo|fixme):)`)
	// trailingDirective matches a directive after prose on the same line.
	trailingDirective = regexp.MustCompile(`\s*(// ?(nolint\b|[a-z]+:[a-z]|#[a-z])|#nosec\b).*`)
	quotedTag         = regexp.MustCompile("^\\w+ +[\\w.*\\[\\]{}]+ +`?\\w+:\"")
)

// extractProse returns a comment without the lines that are for tools or maintainers.
func extractProse(comment *ast.CommentGroup, pkg *types.Package) string {
	var kept []string
	lines := strings.Split(comment.Text(), "\n")
	isRule := func(i int) bool {
		return i >= 0 && i < len(lines) && headingLine.MatchString(lines[i]) && !strings.ContainsFunc(lines[i], unicode.IsLetter)
	}
	isInNote := false
	for i, line := range lines {
		text := strings.TrimSpace(line)
		isInNote = isInNote && text != ""
		if isInNote || directiveLine.MatchString(text) || headingLine.MatchString(text) || isRule(i-1) && isRule(i+1) || isCode(text, pkg) {
			continue
		}
		if match := noteStart.FindStringSubmatchIndex(text); match != nil {
			line, isInNote = strings.TrimRight(text[:match[3]], " /;"), true
		}
		if line = trailingDirective.ReplaceAllString(line, ""); line != "" || text == "" {
			kept = append(kept, line)
		}
	}
	return strings.TrimSpace(strings.Join(kept, "\n"))
}

// isCode reports whether line is a field or a constant that was commented out.
// Two words of prose also parse as a field, so its type must be one.
func isCode(line string, pkg *types.Package) bool {
	if quotedTag.MatchString(line) {
		return true
	}
	if file, err := parser.ParseFile(token.NewFileSet(), "", "package p; const "+line, 0); err == nil && len(file.Decls) == 1 {
		specs := file.Decls[0].(*ast.GenDecl).Specs
		if len(specs) == 1 && specs[0].(*ast.ValueSpec).Values != nil {
			return isType(specs[0].(*ast.ValueSpec).Type, pkg)
		}
	}
	parsed, _ := parser.ParseExpr("struct{" + line + "\n}")
	literal, ok := parsed.(*ast.StructType)
	if !ok || len(literal.Fields.List) != 1 || len(literal.Fields.List[0].Names) != 1 || literal.End() != token.Pos(len("struct{"+line+"\n}")+1) {
		return false
	}
	field := literal.Fields.List[0]
	if name, isName := field.Type.(*ast.Ident); isName && !strings.Contains(line, "//") {
		// "Search string" and "Shipping Address" are prose more often than code.
		return name.Name != "string" && name.Name != "error" && types.Universe.Lookup(name.Name) != nil && isType(name, pkg) && field.Names[0].IsExported()
	}
	return isType(field.Type, pkg)
}

func isType(expression ast.Expr, pkg *types.Package) bool {
	switch expression := expression.(type) {
	case *ast.Ident:
		_, object := pkg.Scope().LookupParent(expression.Name, token.NoPos)
		_, isTypeName := object.(*types.TypeName)
		return isTypeName
	case *ast.SelectorExpr:
		return expression.Sel.IsExported()
	case *ast.StarExpr, *ast.ArrayType, *ast.MapType, *ast.InterfaceType:
		return true
	}
	return false
}
