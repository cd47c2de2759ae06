package syntax

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/schema"
)

func isClosingDelimiter(c rune) bool { return c == '}' || c == ']' || c == ')' }

func (p *Parser) parseContainer(index int, kind schema.Kind, closing rune, size int) {
	if !p.checkDepth() {
		return
	}
	p.nodes[index].Kind, p.result.LastQuote = kind, 0
	p.stack = append(p.stack, closing)
	p.consumeDelimiter(size)
	p.result.End = p.offset
	isDoubled := kind == schema.KindObject && p.skipDoubledBrace('{')
	for last := -1; p.result.Err == nil; {
		if !p.parseSeparator(index, last) || kind == schema.KindObject && !p.parseKey(index) {
			p.invalidateScalar(last)
			break
		}
		last = len(p.nodes)
		if p.parseValue(); kind == schema.KindArray && p.result.Err != nil {
			p.skipBrokenItem(last)
		}
	}
	if isDoubled && p.result.Err == nil {
		p.skipDoubledBrace('}')
	}
	p.stack = p.stack[:len(p.stack)-1]
}

// skipBrokenItem resumes parsing after the object at index, which has a syntax error,
// if its brackets balance and a comma follows. The later items can then be salvaged.
func (p *Parser) skipBrokenItem(index int) {
	err := p.result.Err
	if p.nodes[index].Kind != schema.KindObject || err.IsTruncated || err.isMismatch || p.Strict || p.strategy != rejectMismatch {
		return
	}
	end, isBalanced := SkipBrackets(p.source, p.result.End, err.Depth-len(p.stack), func(int) bool { return false })
	if p.Budget.Charge(end-p.result.End) && isBalanced && p.source.PeekByte(end) == ',' {
		p.offset, p.firstErr, p.result.Err = end, cmp.Or(p.firstErr, err), nil
	}
}

// SkipBrackets returns the offset at which depth open brackets are closed, in text
// that is not valid JSON. It ends early at the end of the input, or where shouldStop is true.
func SkipBrackets(source *Source, offset, depth int, shouldStop func(offset int) bool) (end int, isBalanced bool) {
	for isInString := false; source.Has(offset) && !shouldStop(offset); offset++ {
		switch c := source.Text[offset]; {
		case c == '\\' && source.Has(offset+1):
			offset++
		case c == '"' || isInString: // A string ends with its line.
			isInString = c != '\n' && isInString != (c == '"')
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			if depth--; depth <= 0 {
				return offset + 1, true
			}
		}
	}
	return offset, false
}

// invalidateScalar marks the scalar at index if the text of a syntax error may belong to it, as in 1,234.
func (p *Parser) invalidateScalar(index int) {
	if err := p.result.Err; err != nil && index >= 0 && p.nodes[index].Kind&schema.KindContainer == 0 {
		node := &p.nodes[index]
		rest := p.source.Text[node.End:max(err.Offset, int(node.End))]
		isSeparated := strings.Contains(rest, ", ") || strings.Contains(rest, "\n") || strings.HasPrefix(rest, `,"`)
		if !isSeparated && (!err.IsTruncated || !p.isVisiblyComplete(node)) {
			node.Flags |= IsIncomplete
		}
	}
}

func (p *Parser) skipDoubledBrace(brace byte) bool {
	next, _ := p.source.SkipWhitespace(p.offset)
	if p.source.PeekByte(next) != brace {
		return false
	}
	p.addFix(diagnostic.FixPunctuation, next, next+1)
	p.offset = next + 1
	return true
}

// parseSeparator reads up to the next member of the container at index, or
// through its end, and reports whether a member follows. The previous member's
// value is at last, which is -1 if there is none.
func (p *Parser) parseSeparator(index, last int) bool {
	start := p.offset
	gap := p.skipGap(last)
	c, size := p.source.PeekDelimiter(p.offset)
	for isClosingDelimiter(c) && p.skipSurplusDelimiter(c, size) && gap.commaCount == 0 {
		gap = p.skipGap(last)
		p.nodes[index].Flags |= gap.commentFlags
		c, size = p.source.PeekDelimiter(p.offset)
	}
	p.nodes[index].Flags |= gap.commentFlags
	isObject := p.nodes[index].Kind == schema.KindObject
	isEnd := size == 0 || p.isTerminator(p.offset)
	switch {
	case gap.commaCount > 0 && last < 0, gap.commaCount > 1 && !isObject && !gap.endsLineWithCommas:
		p.fail(gap.lastComma, "a value before the comma")
	case isEnd:
		p.supplyClosingDelimiter(index, last, start, gap)
	case isClosingDelimiter(c):
		if gap.commaCount > 0 {
			p.addFix(diagnostic.FixComma, gap.lastComma, gap.lastComma+1)
		}
		if gap.commentFlags != 0 {
			p.nodes[index].Flags |= HasDetachedComment
		}
		p.consumeClosingDelimiter(c, size)
	case gap.commaCount > 1:
		p.addFix(diagnostic.FixComma, gap.lastComma, gap.lastComma+1)
	case gap.commaCount == 0 && last >= 0:
		// An item of another form is more likely text that follows an unclosed array.
		isSameForm := (c == '{' || c == '[' || c == '(') == (p.nodes[last].Kind&schema.KindContainer != 0)
		if gap.commentFlags != 0 || !isObject && (!isSameForm || !gap.hasLineBreak && p.nodes[last].Kind == schema.KindNumber) {
			p.fail(p.offset, "a comma")
		}
		p.addFix(diagnostic.FixComma, start, start)
	}
	return p.result.Err == nil && !isEnd && !isClosingDelimiter(c)
}

// supplyClosingDelimiter ends the container at index, which the input leaves
// open. The gap is what follows its last member, from start on.
func (p *Parser) supplyClosingDelimiter(index, last, start int, gap gap) {
	if last < 0 || gap.commaCount > 0 || gap.commentFlags != 0 || !p.isVisiblyComplete(&p.nodes[last]) || p.Strict {
		p.fail(p.offset, "the rest of the value")
		p.result.Err.IsTruncated = true
		return
	}
	if !p.source.Has(p.offset) {
		p.nodes[index].Flags |= IsUnterminated
	}
	p.addFix(diagnostic.FixClosingDelimiter, start, start)
	p.offset, p.result.isLeftOpen = start, true
}

// isVisiblyComplete reports whether the last value before the end of the input cannot have been longer.
func (p *Parser) isVisiblyComplete(node *Node) bool {
	switch {
	case node.Kind == schema.KindNumber || node.Has(IsUnquoted):
		return p.source.Has(int(node.End))
	case node.Kind != schema.KindString:
		return true
	}
	// The last quote may have opened a quotation.
	last, _ := utf8.DecodeLastRuneInString(node.Text)
	return !p.hasInnerQuote && !unicode.IsSpace(last) && !strings.ContainsRune(",:，：、،՝፣፥﹐﹕､([{=", last)
}

// parseKey reads a key and its colon in the object at index, and reports whether a value must follow.
func (p *Parser) parseKey(index int) bool {
	keyIndex, fixCount, acceptedEnd := p.openNode(), p.fixCount, p.result.End
	key, ok := p.peekKey(p.offset)
	if !ok {
		p.fail(key.end, "a key")
	} else if key.quoteSize == 0 {
		p.addFix(diagnostic.FixUnquotedKey, p.offset, key.end)
		p.nodes[keyIndex].Text, p.nodes[keyIndex].Flags = key.text, IsUnquoted
	} else {
		p.decodeString(keyIndex, p.offset+key.quoteSize, p.offset+key.quoteSize+len(key.text), key.end)
	}
	p.offset = key.end
	p.nodes[keyIndex].Kind = schema.KindString
	p.nodes[keyIndex].Flags |= IsKey
	p.closeNode(keyIndex, fixCount)
	if p.source.PeekByte(p.offset) != ',' {
		p.skipGapInMember(index)
	}
	if c, size := p.source.PeekDelimiter(p.offset); c == ':' {
		p.consumeDelimiter(size)
	} else {
		p.fail(p.offset, "a colon after the key")
	}
	if p.result.Err != nil {
		p.nodes, p.result.End = p.nodes[:keyIndex], acceptedEnd
		return false
	}
	p.skipGapInMember(index)
	return true
}

// keyToken is a key as it is written.
type keyToken struct {
	text      string // without its quotes
	quoteSize int    // of the opening quote; 0 if it is unquoted
	end       int
}

// peekKey reads the key at offset. A key is on one line and has no unescaped quote.
func (p *Parser) peekKey(offset int) (key keyToken, ok bool) {
	quote, size := p.source.PeekRune(offset)
	if !isQuote(quote) {
		end := p.source.Skip(offset, func(c rune) bool { return isIdentifierRune(c) || c == '$' || c == '.' })
		return keyToken{p.source.Text[offset:end], 0, end}, end > offset
	}
	for end := offset + size; ; {
		end = p.skipOrdinaryBytes(end)
		c, width := p.source.PeekRune(end)
		switch {
		case width == 0 || c == '\n':
			return keyToken{end: end}, false
		case isClosingQuote(quote, c):
			return keyToken{p.source.Text[offset+size : end], size, end + width}, true
		case c == '\\' && p.source.Has(end+1):
			end++
		}
		end += width
	}
}

func isIdentifierRune(c rune) bool { return schema.IsWordRune(c) || c == '_' || c == '-' }
