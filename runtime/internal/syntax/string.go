package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/internal/literal"
	"github.com/structgen/structgen/runtime/schema"
)

func isQuote(c rune) bool {
	return c == '"' || c == '\'' || c == '`' || c == '“' || c == '”' || c == '„' || c == '‘' || c == '’'
}

// isClosingQuote reports whether c can close a string that opening opened.
func isClosingQuote(opening, c rune) bool {
	switch opening {
	case '“', '”', '„':
		return c == '“' || c == '”' || c == '"'
	case '‘', '’':
		return c == '‘' || c == '’'
	}
	return c == opening
}

// FindQuotes returns the offsets of quote in text, except for apostrophes inside words.
func FindQuotes(text string, quote rune) (offsets []int) {
	for i, c := range text {
		if c == quote && quote != 0 {
			previous, _ := utf8.DecodeLastRuneInString(text[:i])
			next, _ := utf8.DecodeRuneInString(text[i+utf8.RuneLen(c):])
			if !isApostrophe(previous, c, next) {
				offsets = append(offsets, i)
			}
		}
	}
	return offsets
}

func isApostrophe(previous, c, next rune) bool {
	return (c == '\'' || c == '’') && schema.IsWordRune(previous) && schema.IsWordRune(next)
}

// isSpecialByte marks the bytes that can end a string or start an escape. 0xe2 starts a curly quote.
var isSpecialByte = [256]bool{'"': true, '\'': true, '`': true, '\\': true, '\n': true, 0xe2: true}

// skipOrdinaryBytes returns the offset of the next special byte, or of the end of the text that has arrived.
func (p *Parser) skipOrdinaryBytes(offset int) int {
	text := p.source.Text
	for offset < len(text) && !isSpecialByte[text[offset]] {
		offset++
	}
	return offset
}

func (p *Parser) parseString(index int) {
	p.nodes[index].Kind = schema.KindString
	quote, size := p.source.PeekRune(p.offset)
	if triple := `"""`; !p.Strict && (p.source.HasPrefix(p.offset, triple) || p.source.HasPrefix(p.offset, `'''`)) &&
		rune(p.source.PeekByte(p.offset+len(triple))) != quote {
		size = len(triple)
	}
	s := openString{quote: quote, start: p.offset + size, isTriple: size == 3 && quote < utf8.RuneSelf}
	s.segmentStart = s.start
	for offset := s.start; p.result.Err == nil; {
		offset = p.skipOrdinaryBytes(offset)
		p.nodes[index].Text = p.source.Text[s.start:offset] // For a snapshot.
		c, width := p.source.PeekRune(offset)
		switch {
		case width == 0 || c == '\n' && p.Strict || p.Budget.Err != nil:
			p.Budget.Charge(offset - s.start)
			p.failUnterminated(&s, offset)
		case c == '\\' && p.source.Has(offset+1):
			width++
		case isQuote(c):
			if end := p.classifyQuote(&s, offset, c, width); end > 0 {
				p.finishString(index, &s, offset, end)
				return
			}
		}
		offset += width
	}
	p.offset = p.result.Err.Offset
}

// failUnterminated reports a string that has no end before offset. If the reply
// ends like a complete one, the string did end, and was followed by an expression.
func (p *Parser) failUnterminated(s *openString, offset int) {
	text := strings.TrimRight(p.source.Text[:offset], "` \t\r\n")
	if s.innerCount > 0 && isClosingDelimiter(rune(text[len(text)-1])) && !p.looksOpening(s, s.firstInner+1) {
		next, _ := p.source.SkipWhitespace(s.firstInner + 1)
		p.fail(next, "a comma or a closing delimiter after the string")
	}
	p.fail(offset, "the rest of the string")
}

// finishString completes the string whose closing quote is source[contentEnd:end].
func (p *Parser) finishString(index int, s *openString, contentEnd, end int) {
	if p.hasInnerQuote = s.innerCount > 0; p.hasInnerQuote {
		p.addFix(diagnostic.FixInnerQuote, s.firstInner, s.lastInner+1)
		if p.hasAmbiguousEnd(s, contentEnd) {
			p.nodes[index].Flags |= HasAmbiguousEnd
		}
	}
	p.decodeString(index, s.start, contentEnd, end)
	p.result.LastQuote, _ = utf8.DecodeLastRuneInString(p.source.Text[:end])
	p.offset = end
}

// decodeString sets the text of the node at index, whose content is source[start:contentEnd].
func (p *Parser) decodeString(index, start, contentEnd, end int) {
	content := p.source.Text[start:contentEnd]
	quote := p.source.Text[p.offset]
	if quote != '"' || start-p.offset > 1 || end-contentEnd > 1 {
		p.addFix(diagnostic.FixQuoteStyle, p.offset, end)
	}
	for i := range len(content) {
		if content[i] < ' ' {
			p.addFix(diagnostic.FixControl, start+i, start+i+1)
			break
		}
	}
	if strings.IndexByte(content, '\\') >= 0 {
		content = p.unescape(content, start, quote)
	}
	p.nodes[index].Text = literal.ReplaceInvalidUTF8(content)
}
