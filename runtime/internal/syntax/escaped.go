package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/internal/literal"
)

// isEscapedValue reports whether the container at offset starts like {\"key\".
func (p *Parser) isEscapedValue(offset int) bool {
	const maxPrefixLength = 64
	if c := p.source.PeekByte(offset); c != '{' && c != '[' {
		return false
	}
	for end := offset + maxPrefixLength; offset < end; offset++ {
		if p.source.HasPrefix(offset, `\n`) || p.source.HasPrefix(offset, `\t`) {
			offset++
		} else if strings.IndexByte("{[ \t\r\n", p.source.PeekByte(offset)) < 0 {
			break
		}
	}
	return p.source.HasPrefix(offset, `\"`)
}

// parseEscapedValue parses a container that was escaped once too often.
func (p *Parser) parseEscapedValue(start int) Result {
	var decoded []byte
	end := start
	for depth, isInString, isEscaped := 0, false, false; p.source.Has(end) && (depth > 0 || end == start); {
		c, size := p.source.PeekRune(end)
		if c == '\\' {
			p.source.Has(end + len(`\ud83d\ude00`))
			if c, size = literal.DecodeEscape(p.source.Text[end:]); size == 0 {
				break
			}
		}
		switch {
		case c == '"' && !isEscaped:
			isInString = !isInString
		case isInString:
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		}
		decoded, end, isEscaped = utf8.AppendRune(decoded, c), end+size, c == '\\' && !isEscaped
	}
	tree := p.ParseEmbedded(string(decoded), &Node{Start: int32(start), End: int32(end)}, false)
	if tree == nil {
		return p.parseRoot(start, rejectMismatch)
	}
	return Result{Tree: tree, End: end, Fixes: []diagnostic.Fix{{Kind: diagnostic.FixStringified, Start: start, End: end}}}
}
