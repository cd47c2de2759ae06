package syntax

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/internal/literal"
	"github.com/structgen/structgen/runtime/schema"
)

// latexCommands are the LaTeX commands that start with n, r or t, and so like an escape.
var latexCommands = strings.Fields(`
	nabla natural ncong ne nearrow neg neq newcommand newline newpage nexists ngeq ngtr ni nleftarrow nleq nless nmid
	noindent nolimits nonumber norm normalsize not notag notin nparallel nrightarrow nsim nsubset nsubseteq nsupseteq nu nwarrow
	raisebox rangle rbrace rbrack rceil ref renewcommand rfloor rgroup rho right rightarrow rightharpoonup rightleftarrows
	rightleftharpoons rightsquigarrow rlap rm root rtimes rule rVert rvert
	tag tan tanh tau tbinom text textbf textcolor textdegree textit textnormal textrm textsc textsf textstyle textsubscript
	textsuperscript texttt tfrac therefore theta thickapprox thicksim thinspace tilde times tiny to top triangle
	triangledown triangleleft triangleq triangleright tt twoheadrightarrow`)

// backslashReading is the meaning of one backslash.
type backslashReading uint8

const (
	readAsEscape  backslashReading = iota
	readAsLiteral                  // the backslash is content
	readAsNothing                  // the backslash is dropped
	readAsError
)

// backslashContext is what the content of a string shows about its backslashes.
type backslashContext struct {
	content          string
	quote            byte
	hasLiteral       bool // some backslash is certainly content, so others may be
	hasInvalidEscape bool // other than \' and \_
	hasDrivePath     bool
	hasUnescaped     [2]bool // for each of wordEscapes
	pathEnd          int     // the end of the last run of path characters examined
	pathReading      backslashReading
}

// wordEscapes are the characters that models escape inside words, as in it\'s and snake\_case.
const wordEscapes = `'_`

// listBackslashes yields the index of each backslash that does not follow an escaping one.
func listBackslashes(content string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < len(content); i += 2 {
			skipped := strings.IndexByte(content[i:], '\\')
			if i += skipped; skipped < 0 || !yield(i) {
				return
			}
		}
	}
}

// unescape decodes content, which is at offset in the source and was opened by quote.
func (p *Parser) unescape(content string, offset int, quote byte) string {
	context := backslashContext{content: content, quote: quote}
	if !p.Strict {
		context.examine()
	}
	var decoded strings.Builder
	decoded.Grow(len(content))
	copied, isFixed := 0, false
	for i := range listBackslashes(content) {
		if i < copied { // It is the second half of a surrogate pair.
			continue
		}
		decoded.WriteString(content[copied:i])
		c, size := literal.DecodeEscape(content[i:])
		reading := context.classify(i, size > 0)
		if reading != readAsEscape && !isFixed {
			isFixed = true
			p.addFix(diagnostic.FixBackslash, offset+i, offset+min(i+2, len(content)))
		}
		switch copied = i; reading {
		case readAsEscape:
			decoded.WriteRune(c)
			copied += size
		case readAsNothing:
			copied++
		case readAsError:
			p.fail(offset+i, `a valid escape, with \\ for a backslash`)
		}
	}
	decoded.WriteString(content[copied:])
	return decoded.String()
}

func (c *backslashContext) examine() {
	for i := range listBackslashes(c.content) {
		next := literal.ByteAt(c.content, i+1)
		_, size := literal.DecodeEscape(c.content[i:])
		isInvalid := size == 0 && next != c.quote && strings.IndexByte(wordEscapes, next) < 0
		if isInvalid || size > 0 && literal.IsLiteralBackslash(c.content, i) {
			c.hasLiteral, c.hasInvalidEscape = true, c.hasInvalidEscape || isInvalid
			c.hasDrivePath = c.hasDrivePath || literal.IsDrive(c.content, i)
		}
	}
	for i := range len(wordEscapes) {
		character := wordEscapes[i : i+1]
		c.hasUnescaped[i] = strings.Count(c.content, character) > strings.Count(c.content, `\`+character)
	}
}

// classify returns the reading of the backslash at index.
func (c *backslashContext) classify(index int, isValid bool) backslashReading {
	next := literal.ByteAt(c.content, index+1)
	switch {
	case !isValid && next == c.quote:
		return readAsNothing
	case !isValid:
		return c.classifyInvalid(index, next)
	case !c.hasLiteral || !literal.IsLetter(next) || next == 'u':
		return readAsEscape
	case next == 'b' || next == 'f' || literal.IsLiteralBackslash(c.content, index):
		return readAsLiteral
	}
	if reading := c.classifyInPath(index); reading == readAsLiteral || !slices.Contains(latexCommands, literal.CutCommand(c.content, index)) {
		return reading
	}
	// A short command after a letter, or after indentation, is also a line break or tab before a word.
	before, command := c.content[:index], literal.CutCommand(c.content, index)
	previous := literal.ByteAt(before, index-1)
	isIndented := strings.HasSuffix(before, `\n`) || strings.HasSuffix(before, `\t`)
	if next == 't' && isIndented && len(command) <= 4 || next == 'n' && command != "neq" && index > 0 && strings.IndexByte(" $({[=+-", previous) < 0 {
		return readAsError
	}
	return readAsLiteral
}

func (c *backslashContext) classifyInvalid(index int, next byte) backslashReading {
	rest := c.content[min(index+2, len(c.content)):]
	hexCount := len(rest[:min(len(rest), 8)]) - len(strings.TrimLeft(rest[:min(len(rest), 8)], "0123456789abcdefABCDEF"))
	if i := strings.IndexByte(wordEscapes, next); i >= 0 {
		previous, _ := utf8.DecodeLastRuneInString(c.content[:index])
		following, _ := utf8.DecodeRuneInString(rest)
		if c.hasInvalidEscape || c.hasUnescaped[i] || !schema.IsWordRune(previous) || !schema.IsWordRune(following) {
			return readAsError
		}
		return readAsNothing
	}
	isForeign := next == 'x' && hexCount >= 2 || next == 'U' && hexCount == 8 ||
		next == 'u' && (hexCount > 0 || strings.HasPrefix(rest, "{")) || next == '\n' || next == '\r'
	if isForeign {
		return readAsError
	}
	return readAsLiteral
}

// classifyInPath returns the reading of the valid escape at index, from the run of path characters around it.
func (c *backslashContext) classifyInPath(index int) backslashReading {
	content := c.content
	isInRun := func(b byte) bool { return literal.IsPathByte(b) || b == '\\' }
	if index >= c.pathEnd {
		start, end := index, index
		for start > c.pathEnd && isInRun(content[start-1]) {
			start--
		}
		for isInRun(literal.ByteAt(content, end)) {
			end++
		}
		c.pathEnd, c.pathReading = end, c.classifyPath(start, end)
	}
	previous, following := literal.ByteAt(content, index-1), literal.ByteAt(content, index+2)
	isSegment := literal.IsPathByte(following) && (literal.IsPathByte(previous) || literal.IsDrive(content, index))
	startsSentence := content[index+1] == 'n' && following-'A' < 26
	switch {
	case c.pathReading == readAsLiteral && (!isSegment || startsSentence):
		return readAsError
	case !isSegment || startsSentence:
		return readAsEscape
	case c.pathReading == readAsEscape && literal.IsDrive(content, index): // It may be a path of one segment.
		return readAsError
	}
	return c.pathReading
}

// classifyPath returns the reading of the escapes in the run content[start:end].
func (c *backslashContext) classifyPath(start, end int) backslashReading {
	run, hasLiteral := c.content[start:end], false
	for i := range listBackslashes(run) {
		_, size := literal.DecodeEscape(run[i:])
		hasLiteral = hasLiteral || size == 0 && literal.IsPathByte(literal.ByteAt(run, i+1)) || literal.IsLiteralBackslash(c.content, start+i)
	}
	isRooted := literal.IsDrive(c.content, start) || strings.HasPrefix(run, `.\`) || strings.HasPrefix(run, `..\`)
	switch {
	case c.hasDrivePath && literal.IsDrive(c.content, 2) && run[0]-'A' < 26: // As in C:\Program Files\new.
		return readAsLiteral
	case hasLiteral && (isRooted || run[0] != '\\' && literal.HasFileExtension(run)):
		return readAsLiteral
	case hasLiteral && run[0] != '\\' || c.hasDrivePath:
		return readAsError // It may be a relative path, or the rest of one that has a space.
	}
	return readAsEscape
}
