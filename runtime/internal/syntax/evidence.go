package syntax

import (
	"strings"

	"github.com/structgen/structgen/runtime/internal/literal"
	"github.com/structgen/structgen/runtime/schema"
)

// evidence is how strongly the text after a quote says that the quote ends its
// string. In valid JSON, the first unescaped quote has at least weak evidence.
type evidence uint8

const (
	noEvidence     evidence = iota
	weakEvidence            // the containers can continue this way, but so can a quotation
	strongEvidence          // only the containers can
)

// findEvidence examines the text at offset, which follows a quote of s.
func (p *Parser) findEvidence(s *openString, offset int) evidence {
	next, hasLineBreak := p.source.SkipWhitespace(offset)
	c, size := p.source.PeekDelimiter(next)
	switch {
	case size == 0:
		return strongEvidence
	case len(p.stack) == 0:
		return toEvidence(s.innerCount == 0 && (next > offset || !schema.IsWordRune(c)), weakEvidence)
	case c == ',':
		return p.findEvidenceAfterComma(s, offset, next+size)
	case isClosingDelimiter(c):
		return p.findEvidenceAtClosingDelimiter(s, next)
	case p.isTerminator(next): // If the string has a fence of its own, this may close that.
		p.Budget.Charge(offset - s.start)
		return toEvidence(!strings.Contains(p.source.Text[s.start:offset], p.terminator), strongEvidence)
	case p.isComment(next):
		if s.isInQuotation || next == offset && p.looksOpening(s, offset) {
			return noEvidence
		}
		return p.findCommentEvidence(next)
	case p.isInArray(): // The comma may be missing.
		return toEvidence(isQuote(c) && (hasLineBreak || next > offset && s.innerCount == 0 && !p.looksOpening(s, offset)), weakEvidence)
	}
	found := p.findKeyEvidence(s, next)
	return toEvidence(found == strongEvidence || hasLineBreak && !p.looksOpening(s, offset), found)
}

// findCommentEvidence examines the comment at offset. One that runs to the end of the input is content.
func (p *Parser) findCommentEvidence(offset int) evidence {
	end, isTerminated := p.findCommentEnd(offset)
	p.Budget.Charge(end - offset)
	return toEvidence(isTerminated, weakEvidence)
}

func toEvidence(condition bool, found evidence) evidence {
	if condition {
		return found
	}
	return noEvidence
}

// looksOpening reports whether the quote that ends at offset follows whitespace or an operator.
func (p *Parser) looksOpening(s *openString, offset int) bool {
	return offset-1 > s.start && canOpenQuotation(p.source.Text[s.start:offset-1], ' ')
}

// findEvidenceAfterComma examines the text at offset. The quote before the comma ends at quoteEnd.
func (p *Parser) findEvidenceAfterComma(s *openString, quoteEnd, offset int) evidence {
	next, hasLineBreak := p.source.SkipWhitespace(p.source.Skip(offset, func(c rune) bool { return c == ',' }))
	switch c, size := p.source.PeekDelimiter(next); {
	case hasLineBreak || size == 0:
		return strongEvidence
	case isClosingDelimiter(c):
		return p.findEvidenceAtClosingDelimiter(s, next)
	case p.isComment(next) && !p.isInArray():
		return p.findCommentEvidence(next)
	case p.isInArray():
		startsValue := isQuote(c) || strings.ContainsRune("{[-0123456789", c) ||
			p.source.HasPrefix(next, "true") || p.source.HasPrefix(next, "false") || p.source.HasPrefix(next, "null")
		return toEvidence(startsValue || !s.isInQuotation && !p.looksOpening(s, quoteEnd), weakEvidence)
	}
	return p.findKeyEvidence(s, next)
}

// findKeyEvidence examines whether a key and a colon are at offset.
func (p *Parser) findKeyEvidence(s *openString, offset int) evidence {
	key, ok := p.peekKey(offset)
	p.Budget.Charge(key.end - offset)
	next, _ := p.source.SkipWhitespace(key.end)
	c, size := p.source.PeekDelimiter(next)
	switch {
	case size == 0:
		return toEvidence(s.innerCount == 0 && (!ok || key.quoteSize > 0), weakEvidence)
	case !ok || c != ':':
		return noEvidence
	case key.quoteSize == 0: // In prose, any word can precede a colon.
		isSchemaKey, isSameStyle := p.Keys.Has(key.text), p.nodes[len(p.nodes)-2].Has(IsUnquoted)
		if isSchemaKey && isSameStyle && s.innerCount == 0 && p.source.Text[offset-1] <= ' ' {
			return strongEvidence
		}
		return toEvidence(isSchemaKey || isSameStyle, weakEvidence)
	case p.Keys.Has(key.text):
		return strongEvidence
	}
	isName := !strings.ContainsFunc(key.text, func(c rune) bool { return !isIdentifierRune(c) && c != ' ' && c != '.' })
	return toEvidence(s.innerCount == 0 || isName && strings.ContainsFunc(key.text, schema.IsWordRune), weakEvidence)
}

// findEvidenceAtClosingDelimiter examines the run of closing delimiters at offset, and what follows it.
func (p *Parser) findEvidenceAtClosingDelimiter(s *openString, offset int) evidence {
	start, depth, hasLineBreak := offset, len(p.stack), false
	c, size := p.source.PeekDelimiter(offset)
	if c != p.stack[depth-1] && (c == ')' || s.isInQuotation) {
		return noEvidence
	}
	for ; isClosingDelimiter(c); c, size = p.source.PeekDelimiter(offset) {
		if depth--; depth == 0 && s.innerCount == 0 && !p.looksOpening(s, start) {
			return weakEvidence // A stream need not wait for the text after the root.
		}
		offset, hasLineBreak = p.source.SkipWhitespace(offset + size)
	}
	p.Budget.Charge(offset - start)
	switch {
	case size == 0:
		return strongEvidence
	case hasLineBreak: // The delimiters may close brackets in the content.
		return toEvidence(!s.isInQuotation || s.bracketDepth <= 0, strongEvidence)
	case depth <= 0: // A quote or an escape continues the string, as in sep = "}".
		isContent := c == s.quote && literal.ByteAt(p.source.Text, offset-1) != ' ' || c == '\\'
		return toEvidence(!isContent, weakEvidence)
	case c == ',':
		next, _ := p.source.SkipWhitespace(offset + size)
		return toEvidence(p.source.PeekByte(next) != '\\', weakEvidence)
	}
	if p.stack[depth-1] == '}' && p.findKeyEvidence(s, offset) == strongEvidence { // The comma is missing.
		return strongEvidence
	}
	return toEvidence(c == '{' || c == '[' || p.isComment(offset) || p.isTerminator(offset), weakEvidence)
}
