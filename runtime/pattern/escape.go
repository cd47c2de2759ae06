package pattern

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// What can follow a backslash.
var (
	groupNumber    = regexp.MustCompile(`^[1-9]\d*`)
	groupReference = regexp.MustCompile(`^k<([\pL\pN_$]+)>`)
	surrogatePair  = regexp.MustCompile(`^u((?i)D[89AB][\dA-F]{2})\\u((?i)D[C-F][\dA-F]{2})`)
	unicodeEscape  = regexp.MustCompile(`^u(?:([[:xdigit:]]{4})|\{([[:xdigit:]]+)\})`)
	hexEscape      = regexp.MustCompile(`^x(?:([[:xdigit:]]{2})|\{([[:xdigit:]]+)\})`)
	octalEscape    = regexp.MustCompile(`^(?:[0-3][0-7]{0,2}|[4-7][0-7]?)`)
	controlEscape  = regexp.MustCompile(`^c[A-Za-z]`)
	propertyEscape = regexp.MustCompile(`^([pP])(?:\{(\^?)([\w=]+)\}|([A-Z]))`)
)

// rewriteEscape rewrites what follows a backslash outside a class.
func (r *rewriter) rewriteEscape() string {
	switch {
	case r.skipPrefix("s"):
		return r.rewriteAtom(func() string { return r.selectSyntax("["+whitespace+"]", `\s`) })
	case r.skipPrefix("S"):
		return r.rewriteAtom(func() string { return r.selectSyntax("[^"+whitespace+"]", `\S`) })
	case r.skipPrefix("b"):
		return r.rewriteWordBoundary(`\b`)
	case r.skipPrefix("B"):
		return r.rewriteWordBoundary(`\B`)
	case r.skipPrefix("A"):
		r.addTerm(term{})
		return `\A`
	case r.skipPrefix("z"), r.skipPrefix("Z"):
		r.addTerm(term{})
		return `\z`
	case r.skipPrefix("Q"):
		var literal string
		literal, r.remaining, _ = strings.Cut(r.remaining, `\E`)
		var atoms strings.Builder
		for _, c := range literal {
			atoms.WriteString(r.rewriteAtom(func() string { return r.formatCodePoint(c) }))
		}
		return r.selectSyntax(`\Q`+literal+`\E`, atoms.String())
	}
	if name := r.readToken(groupReference); name != nil {
		return r.rewriteBackreference(r.findCaptures(name[1])...)
	}
	digits := groupNumber.FindString(r.remaining)
	if n, err := strconv.Atoi(digits); err == nil && n <= len(r.allCaptures) {
		r.skipPrefix(digits)
		return r.rewriteBackreference(n)
	}
	return r.rewriteAtom(func() string { return r.rewriteCharacterEscape(false).text })
}

// rewriteCharacterEscape rewrites the escapes that mean the same in and out of a class.
func (r *rewriter) rewriteCharacterEscape(inClass bool) member {
	if m := r.readToken(propertyEscape); m != nil {
		return member{r.rewriteProperty(m[0], m[3]+m[4], (m[1] == "P") != (m[2] == "^"), inClass), true}
	}
	if m := r.readToken(surrogatePair); m != nil {
		return member{text: r.formatCodePoint(utf16.DecodeRune(r.parseCodePoint(m[1], 16), r.parseCodePoint(m[2], 16)))}
	}
	if m := r.readToken(unicodeEscape); m != nil {
		return member{text: r.formatCodePoint(r.parseCodePoint(m[1]+m[2], 16))}
	}
	if m := r.readToken(hexEscape); m != nil {
		return member{text: r.selectSyntax(`\`+m[0], r.formatCodePoint(r.parseCodePoint(m[1]+m[2], 16)))}
	}
	if m := r.readToken(octalEscape); m != nil {
		if r.engine == linear && (m[0] == "0" || len(m[0]) == 3) {
			return member{text: `\` + m[0]}
		}
		return member{text: r.formatCodePoint(r.parseCodePoint(m[0], 8))}
	}
	if m := r.readToken(controlEscape); m != nil {
		return member{text: r.formatCodePoint(rune(m[0][1] % 32))}
	}
	switch c := r.readCharacter(); {
	case c == "":
		return member{text: r.setError("trailing backslash")}
	case strings.Contains("dDwW", c):
		return member{`\` + c, true}
	case strings.Contains("afnrtv_", c), len(c) == 1 && !asciiWord.MatchString(c):
		return member{text: r.selectSyntax(`\`+c, r.formatCodePoint(decodeEscape(c)))}
	case c == "p", c == "P":
		return member{text: r.setError(`malformed \` + c)}
	default:
		return member{text: c}
	}
}

// decodeEscape returns the character that a backslash before c denotes. regexp2 needs
// it as a number, since it does not let \- start or end a range.
func decodeEscape(c string) rune {
	if i := strings.Index("afnrtv", c); i >= 0 {
		return rune("\a\f\n\r\t\v"[i])
	}
	return rune(c[0])
}

func (r *rewriter) parseCodePoint(digits string, base int) rune {
	n, err := strconv.ParseInt(digits, base, 32)
	if err != nil || n > unicode.MaxRune {
		r.setError("no character has the number " + digits)
	}
	return rune(n)
}

func (r *rewriter) formatCodePoint(c rune) string {
	return fmt.Sprintf(r.selectSyntax(`\x{%02X}`, `\u{%02X}`), c)
}
