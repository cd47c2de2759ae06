package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/structgen/structgen/runtime/schema"
)

// openString is the state of a string whose end has not been found yet. An
// inner quote is an unescaped one that belongs to the content. Inner quotes
// pair up into quotations.
type openString struct {
	quote        rune
	start        int // of the content
	isTriple     bool
	segmentStart int // the offset after the last inner quote

	innerCount, firstInner, lastInner int

	isInQuotation  bool
	isLastUnpaired bool // the last inner quote neither opened nor closed one
	bracketDepth   int  // of the content outside quotations
	hasPassedEnd   bool // an inner quote could also have been the end
	isAmbiguous    bool
}

// classifyQuote returns the offset after the quote c if it closes s, and 0 if it is content.
func (p *Parser) classifyQuote(s *openString, offset int, c rune, width int) (end int) {
	end = offset + width
	switch {
	case p.Strict:
		if c == s.quote {
			return end
		}
		return 0
	case s.isTriple:
		if p.source.HasPrefix(offset, p.source.Text[s.start-3:s.start]) && p.findEvidence(s, offset+3) > noEvidence {
			return offset + 3
		}
		p.rejectConsumedKey(s, offset, end)
		s.segmentStart = end
		return 0
	case c == '”' && s.quote == '"' && p.isMistypedEnd(s, offset, end):
		return end
	case !isClosingQuote(s.quote, c):
		return 0
	}
	previous, _ := utf8.DecodeLastRuneInString(p.source.Text[s.start:offset])
	next, _ := p.source.PeekRune(end)
	if isApostrophe(previous, c, next) {
		return 0
	}
	if previous == '|' && next == '|' && strings.HasSuffix(p.source.Text[:offset], "<|") {
		p.fail(offset, "a string without template tokens")
	}
	evidence := p.findEvidence(s, end)
	if evidence == strongEvidence || evidence == weakEvidence && !s.isInQuotation {
		return end
	}
	p.rejectConsumedKey(s, offset, end)
	p.addInnerQuote(s, offset, end, evidence == weakEvidence)
	return 0
}

// isMistypedEnd reports whether a curly quote, with no opening one before it, ends a member's line.
func (p *Parser) isMistypedEnd(s *openString, offset, end int) bool {
	if p.source.PeekByte(end) == ',' {
		end++
	}
	next, hasLineBreak := p.source.SkipWhitespace(end)
	if !hasLineBreak || p.source.PeekByte(next) != '}' && p.findKeyEvidence(s, next) != strongEvidence {
		return false
	}
	p.Budget.Charge(offset - s.start)
	return !strings.Contains(p.source.Text[s.start:offset], "“")
}

// rejectConsumedKey fails if the inner quote source[offset:end] closes one of the schema's keys.
func (p *Parser) rejectConsumedKey(s *openString, offset, end int) {
	next, _ := p.source.SkipWhitespace(end)
	if c, _ := p.source.PeekDelimiter(next); c != ':' {
		return
	}
	segment := p.source.Text[s.segmentStart:offset]
	lastWord := segment[len(strings.TrimRightFunc(segment, isIdentifierRune)):]
	if p.Keys.Has(segment) || p.Keys.Has(lastWord) {
		p.Budget.Charge(offset - s.start)
		p.fail(s.start-1, "a string with an unambiguous end")
	}
}

// addInnerQuote records the inner quote source[offset:end], which opens or closes a quotation, or neither.
func (p *Parser) addInnerQuote(s *openString, offset, end int, couldBeEnd bool) {
	segment := p.source.Text[s.segmentStart:offset]
	previous, _ := utf8.DecodeLastRuneInString(segment)
	next, _ := p.source.PeekRune(end)
	wasInQuotation := s.isInQuotation
	if wasInQuotation {
		isBetweenItems := p.isInArray() && s.bracketDepth <= 0 &&
			(couldBeEnd || canStartText(next) && !strings.ContainsFunc(segment, schema.IsWordRune))
		looksOpening := previous == ' ' && schema.IsWordRune(next)
		isDoubled := segment == "" && schema.IsWordRune(next) && schema.IsWordRune(rune(p.source.Text[s.lastInner-1])) // As SQL escapes it.
		s.isAmbiguous = s.isAmbiguous || isBetweenItems || isDoubled || s.hasPassedEnd && looksOpening
		s.isInQuotation, s.hasPassedEnd = false, s.hasPassedEnd || couldBeEnd
	} else {
		for _, c := range []byte(segment) {
			if c == '(' || c == '[' || c == '{' {
				s.bracketDepth++
			} else if isClosingDelimiter(rune(c)) {
				s.bracketDepth--
			}
		}
		// An unpaired quote, a comma and another quote are two strings, of which the second is damaged.
		s.isAmbiguous = s.isAmbiguous || s.isLastUnpaired && isComma(segment)
		isCharacterLiteral := previous == next && (next == '\'' || next == '`')
		s.isInQuotation = !isCharacterLiteral && canOpenQuotation(p.source.Text[s.start:offset], next)
	}
	if s.isLastUnpaired = !wasInQuotation && !s.isInQuotation; s.innerCount == 0 {
		s.firstInner = offset
	}
	s.innerCount, s.lastInner, s.segmentStart = s.innerCount+1, offset, end
	// Between two quotes, a plus sign and a raw line break are a concatenation.
	if operator := strings.TrimSpace(segment); s.innerCount > 1 && operator == "+" && strings.Contains(segment, "\n") {
		s.isAmbiguous = true
	}
}

// canOpenQuotation reports whether a quote between before and next looks like an opening one, unlike that of 12" pan.
func canOpenQuotation(before string, next rune) bool {
	previous, _ := utf8.DecodeLastRuneInString(before)
	switch {
	case before == "", unicode.IsSpace(previous), strings.ContainsRune("([{<=:,+|&'`", previous),
		strings.HasSuffix(before, `\n`), strings.HasSuffix(before, `\t`):
		return true
	case unicode.IsDigit(previous):
		return false
	}
	return canStartText(next)
}

func isComma(text string) bool {
	text = strings.TrimSpace(text)
	return text == "," || text == "，"
}

func canStartText(c rune) bool {
	return schema.IsWordRune(c) || isQuote(c) || unicode.Is(unicode.Ps, c)
}

// hasAmbiguousEnd reports whether a string with inner quotes has a second reading.
func (p *Parser) hasAmbiguousEnd(s *openString, contentEnd int) bool {
	text := p.source.Text
	if s.isAmbiguous || s.isLastUnpaired && isComma(text[s.segmentStart:contentEnd]) {
		return true
	}
	if s.isInQuotation {
		// The last quote may close the quotation, unless other quotes enclose that, as in '"a'.
		enclosing := text[s.lastInner-1]
		return s.hasPassedEnd || enclosing != '\'' && enclosing != '`' || s.lastInner == s.start ||
			strings.IndexByte(text[s.lastInner:contentEnd], enclosing) < 0
	}
	// Quotes that directly follow a word at the very end may be surplus closing ones.
	previous, _ := utf8.DecodeLastRuneInString(text[s.start:s.firstInner])
	if unicode.IsLetter(previous) && strings.Trim(text[s.firstInner:contentEnd], " "+string(s.quote)) == "" {
		return true
	}
	if s.innerCount < 2 {
		return false
	}
	between := text[s.firstInner+1 : s.lastInner]
	operands := strings.TrimSpace(between)
	isFollowedByWord := schema.IsWordRune(rune(text[s.segmentStart]))
	if between == "+" || operands == "" { // As in: the "+" sign.
		return between != "" && isFollowedByWord
	}
	return operands[0] == '+' && operands[len(operands)-1] == '+'
}

func (p *Parser) isInArray() bool { return len(p.stack) > 0 && p.stack[len(p.stack)-1] != '}' }
