package syntax

import (
	"strings"
	"unicode"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/schema"
)

// gap describes the whitespace, commas and comments between two tokens.
type gap struct {
	commaCount, lastComma int
	hasLineBreak          bool
	endsLineWithCommas    bool // the commas are all at the end of the previous token's line
	commentFlags          Flags
}

// skipGap advances to the next token. The value before the gap is at last, which may be -1.
func (p *Parser) skipGap(last int) (g gap) {
	for p.result.Err == nil {
		end, hasLineBreak := p.source.SkipWhitespace(p.offset)
		for _, c := range []byte(p.source.Text[p.offset:end]) {
			if c > ' ' {
				p.addFix(diagnostic.FixPunctuation, p.offset, end)
				break
			}
		}
		if hasLineBreak && !g.hasLineBreak {
			g.hasLineBreak, g.endsLineWithCommas = true, g.commaCount > 0
		}
		p.offset = end
		c, size := p.source.PeekDelimiter(end)
		switch {
		case c == ',':
			g.commaCount, g.lastComma, g.endsLineWithCommas = g.commaCount+1, end, false
			p.consumeDelimiter(size)
		case !p.isComment(end):
			return g
		case g.commaCount > 0 && !g.hasLineBreak:
			g.commentFlags |= HasTrailingComment
			p.skipComment(-1)
		case g.hasLineBreak:
			g.commentFlags |= HasDetachedComment
			p.skipComment(-1)
		default:
			g.commentFlags |= HasDetachedComment
			p.skipComment(last)
		}
	}
	return g
}

// skipGapInMember skips the gap before or after a colon in the object at index.
func (p *Parser) skipGapInMember(index int) {
	g := p.skipGap(-1)
	if p.nodes[index].Flags |= g.commentFlags; g.commaCount > 0 {
		p.fail(g.lastComma, "no comma between a key and its value")
	}
}

func (p *Parser) isComment(offset int) bool {
	c := p.source.PeekByte(offset)
	return c == '#' || c == '/' && (p.source.PeekByte(offset+1) == '/' || p.source.PeekByte(offset+1) == '*')
}

// findCommentEnd returns the end of the comment at offset, and whether the input continues after it.
func (p *Parser) findCommentEnd(offset int) (end int, isTerminated bool) {
	if p.source.HasPrefix(offset, "/*") {
		end = p.source.Find(offset+2, "*/")
		return min(end+2, len(p.source.Text)), p.source.Has(end)
	}
	end = p.source.Find(offset, "\n")
	return end, p.source.Has(end)
}

// skipComment skips a comment. If it directly follows a value, that is at last, and it may be part of that value.
func (p *Parser) skipComment(last int) {
	start := p.offset
	p.offset, _ = p.findCommentEnd(start)
	p.Budget.Charge(p.offset - start)
	comment := p.source.Text[start:p.offset]
	p.addFix(diagnostic.FixComment, start, p.offset)
	operand, _, _ := strings.Cut(comment, `, "`)
	switch {
	case last < 0:
	case p.nodes[last].Kind == schema.KindNumber && !strings.ContainsFunc(operand, unicode.IsLetter):
		p.fail(start, "a number, not an expression")
	case p.nodes[last].Kind == schema.KindString && len(FindQuotes(comment, p.result.LastQuote)) > 0:
		p.fail(start, "a string with an unambiguous end")
	}
}
