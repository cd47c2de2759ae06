package pattern

import (
	"regexp"
	"regexp/syntax"
	"strings"
)

// ECMAScript's \s includes Unicode whitespace. These are class contents for
// package regexp, which cannot nest a negated class.
const (
	whitespace    = `\s\v\p{Z}\x{FEFF}`
	nonWhitespace = `\x00-\x08\x0E-\x1F!-\x9F\xA1-\x{167F}\x{1681}-\x{1FFF}\x{200B}-\x{2027}\x{202A}-\x{202E}` +
		`\x{2030}-\x{205E}\x{2060}-\x{2FFF}\x{3001}-\x{FEFE}\x{FF00}-\x{10FFFF}`
)

// A member of a class is one character or a set of them.
type member struct {
	text  string
	isSet bool
}

var posixClass = regexp.MustCompile(`^\[:\^?[a-z]+:\]`)

// rewriteClass rewrites what follows a "[".
func (r *rewriter) rewriteClass() string {
	for _, same := range []string{`\s\S]`, `\S\s]`} {
		if r.skipPrefix(same) {
			return "[" + same
		}
	}
	if r.skipPrefix("]") {
		return noCharacter
	}
	if r.skipPrefix("^]") {
		return anyCharacter
	}
	var out strings.Builder
	out.WriteString("[")
	if r.skipPrefix("^") {
		out.WriteString("^")
	}
	// A dash next to a set is a literal. After one, the engines pair up members
	// differently from ECMAScript, so later dashes are escaped.
	escapeDash := r.engine == backtracking
	dash := r.selectSyntax(`\-`, r.formatCodePoint('-'))
	write := func(m member) {
		if m.text == "-" && escapeDash {
			m.text = dash
		}
		out.WriteString(m.text)
	}
	for !r.skipPrefix("]") {
		if r.remaining == "" {
			return r.setError("missing ]")
		}
		low := r.rewriteMember()
		write(low)
		if strings.HasPrefix(r.remaining, "-]") || !r.skipPrefix("-") {
			continue
		}
		high := r.rewriteMember()
		if high.isSet || low.isSet && (escapeDash || low.text == whitespace || low.text == nonWhitespace) {
			out.WriteString(dash)
		} else {
			out.WriteString("-")
		}
		escapeDash = escapeDash || low.isSet || high.isSet
		write(high)
	}
	return out.String() + "]"
}

func (r *rewriter) rewriteMember() member {
	if name := r.readToken(posixClass); name != nil {
		return member{r.selectSyntax(name[0], r.expandPOSIXClass(name[0])), true}
	}
	switch {
	case r.skipPrefix(`\b`):
		return member{text: r.formatCodePoint('\b')}
	case r.skipPrefix(`\s`):
		return member{r.selectSyntax(whitespace, `\s`), true}
	case r.skipPrefix(`\S`):
		return member{r.selectSyntax(nonWhitespace, `\S`), true}
	case r.skipPrefix(`\`):
		return r.rewriteCharacterEscape(true)
	case r.skipPrefix("["):
		if strings.HasPrefix(r.remaining, ":") {
			return member{text: `\[`}
		}
		return member{text: "["}
	}
	return member{text: r.readCharacter()}
}

// expandPOSIXClass returns the ranges of a class such as [:alpha:], which ECMAScript lacks.
func (r *rewriter) expandPOSIXClass(name string) string {
	class, err := syntax.Parse("["+name+"]", syntax.Perl)
	if err != nil {
		return r.setError("unknown character class " + name)
	}
	var out strings.Builder
	for i := 0; i < len(class.Rune); i += 2 {
		out.WriteString(r.formatCodePoint(class.Rune[i]) + "-" + r.formatCodePoint(class.Rune[i+1]))
	}
	return out.String()
}
