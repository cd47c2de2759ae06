package pattern

import (
	"regexp/syntax"
	"strings"
	"unicode"
)

func (r *rewriter) formatLineTerminators() string {
	return `\n\r` + r.formatCodePoint(0x2028) + r.formatCodePoint(0x2029)
}

// rewriteAnchor rewrites "^" or "$". In multiline mode, both engines end a line only at LF.
func (r *rewriter) rewriteAnchor(anchor string) string {
	r.addTerm(term{})
	switch {
	case !r.current.multiline:
		return anchor
	case r.engine == linear:
		return r.setError("a multiline anchor needs lookaround")
	case anchor == "^":
		return "(?<![^" + r.formatLineTerminators() + "])"
	}
	return "(?![^" + r.formatLineTerminators() + "])"
}

// rewriteWordBoundary rewrites \b or \B. Where case is ignored, U+017F and U+212A are word characters.
func (r *rewriter) rewriteWordBoundary(escape string) string {
	const word = `[0-9A-Z_a-z\u{17F}\u{212A}]`
	r.addTerm(term{})
	switch {
	case !r.current.ignoreCase:
		return escape
	case r.engine == linear:
		return r.setError("a case-insensitive word boundary needs lookaround")
	case escape == `\b`:
		return "(?:(?<=" + word + ")(?!" + word + ")|(?<!" + word + ")(?=" + word + "))"
	}
	return "(?:(?<=" + word + ")(?=" + word + ")|(?<!" + word + ")(?!" + word + "))"
}

// rewriteAtom rewrites one character or class with rewrite. Package regexp folds case as
// ECMA-262 does and regexp2 does not, so the latter gets the ranges that the former computes.
func (r *rewriter) rewriteAtom(rewrite func() string) string {
	r.addTerm(term{isConsuming: true})
	if r.engine == linear || !r.current.ignoreCase {
		return rewrite()
	}
	r.engine = linear
	atom := rewrite()
	r.engine = backtracking
	return r.foldCase(atom)
}

// foldCase returns a class of the characters that atom, in the syntax of package regexp, matches in any case.
func (r *rewriter) foldCase(atom string) string {
	parsed, err := syntax.Parse(atom, syntax.Perl|syntax.FoldCase)
	if err != nil {
		return r.setError(err.Error())
	}
	var out strings.Builder
	switch parsed.Op {
	case syntax.OpAnyChar:
		return anyCharacter
	case syntax.OpAnyCharNotNL:
		return `[^\n]`
	case syntax.OpLiteral:
		first := parsed.Rune[0]
		out.WriteString(r.formatCodePoint(first))
		for c := unicode.SimpleFold(first); c != first; c = unicode.SimpleFold(c) {
			out.WriteString(r.formatCodePoint(c))
		}
	default:
		for i := 0; i < len(parsed.Rune); i += 2 {
			out.WriteString(r.formatCodePoint(parsed.Rune[i]) + "-" + r.formatCodePoint(parsed.Rune[i+1]))
		}
	}
	if out.Len() == 0 {
		return noCharacter
	}
	return "[" + out.String() + "]"
}
