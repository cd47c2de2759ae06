package pattern

import (
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"
)

// An engine is the target of a rewrite. Neither accepts exactly the syntax of this package.
type engine int

const (
	linear       engine = iota // package regexp
	backtracking               // package regexp2
)

const (
	anyCharacter = `[\s\S]`
	noCharacter  = `[^\s\S]`
)

// rewriter translates the syntax that the engine interprets differently and copies
// the rest, so the engine itself rejects most malformed patterns.
type rewriter struct {
	engine    engine
	source    string
	remaining string
	err       error
	// unsupportedErr is separate from err, since it applies only if the pattern is well-formed.
	unsupportedErr error

	current     *group // the innermost open group
	lastTerm    term
	captures    []*group // the capturing groups so far
	allCaptures []*group // those of the entire pattern
}

func rewriteForEngine(ecma string, target engine) (string, *rewriter) {
	// What \2 means depends on the groups after it too, so a first pass lists them.
	firstPass := rewriter{engine: linear, source: ecma}
	firstPass.rewritePattern()
	r := &rewriter{engine: target, source: ecma, allCaptures: firstPass.captures}
	return r.rewritePattern(), r
}

func (r *rewriter) rewritePattern() string {
	var out strings.Builder
	r.remaining, r.current = r.source, &group{}
	for r.remaining != "" {
		out.WriteString(r.rewriteTerm())
	}
	return out.String()
}

func (r *rewriter) rewriteTerm() string {
	c := r.readCharacter()
	switch c {
	case `\`:
		return r.rewriteEscape()
	case "[":
		return r.rewriteAtom(r.rewriteClass)
	case "(":
		return r.openGroup()
	case ")":
		r.closeGroup()
	case "|":
		r.endAlternative()
		r.current.separators = append(r.current.separators, r.offset()-1)
	case "^", "$":
		return r.rewriteAnchor(c)
	case "*", "+", "?":
		r.quantify(c != "+", c != "?")
	case "{", "}", "]":
		if c == "{" {
			if bounds := r.readToken(repeatBounds); bounds != nil {
				return r.rewriteBounds(bounds)
			}
		}
		r.addTerm(term{isConsuming: true})
		return r.selectSyntax(c, `\`+c) // In Unicode mode, regexp2 rejects these unescaped.
	case ".":
		r.addTerm(term{isConsuming: true})
		if r.current.dotAll {
			return r.selectSyntax(".", anyCharacter)
		}
		return "[^" + r.formatLineTerminators() + "]"
	default:
		return r.rewriteAtom(func() string { return c })
	}
	return c
}

func (r *rewriter) offset() int { return len(r.source) - len(r.remaining) }

// readCharacter consumes one character.
func (r *rewriter) readCharacter() string {
	_, size := utf8.DecodeRuneInString(r.remaining)
	c := r.remaining[:size]
	r.remaining = r.remaining[size:]
	return c
}

func (r *rewriter) skipPrefix(prefix string) (ok bool) {
	r.remaining, ok = strings.CutPrefix(r.remaining, prefix)
	return ok
}

// readToken consumes a match of an anchored token and returns its submatches, or nil.
func (r *rewriter) readToken(token *regexp.Regexp) []string {
	match := token.FindStringSubmatch(r.remaining)
	if match != nil {
		r.remaining = r.remaining[len(match[0]):]
	}
	return match
}

func (r *rewriter) selectSyntax(forLinear, forBacktracking string) string {
	if r.engine == linear {
		return forLinear
	}
	return forBacktracking
}

func (r *rewriter) setError(message string) string {
	if r.err == nil {
		r.err = errors.New(message)
	}
	return ""
}
