package candidate

import (
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/structgen/structgen/runtime/internal/literal"
)

// The functions in this file tell tier 1 when Scan and package selection would
// find nothing of interest around a value. They may err only toward false.

// FindOnlyValue returns the offset of the value in a reply that has inert prose or nothing before it, or -1.
func FindOnlyValue(text string) int {
	start := countWhitespace(text)
	if c := literal.ByteAt(text, start); c == '{' || c == '[' || c == '"' {
		return start
	}
	end, _ := skipInertProse(text)
	if end == len(text) { // It may be a number or a literal.
		return start
	}
	if strings.HasPrefix(text, tokenlessAnalysis) {
		return -1
	}
	var startsLine bool
	offset := end
	if rest, isFence := strings.CutPrefix(text[end:], "```"); isFence {
		rest = strings.TrimPrefix(rest, "json")
		offset, startsLine = len(text)-len(rest)+countWhitespace(rest), strings.HasPrefix(rest, "\n") || strings.HasPrefix(rest, "\r\n")
	} else {
		startsLine = strings.HasSuffix(strings.TrimRight(text[:end], " \t"), "\n")
	}
	// Only an object with a member is admitted in the middle of a line.
	c := literal.ByteAt(text, offset)
	if (c == '{' || c == '[') && startsLine || c == '{' && literal.ByteAt(text, offset+1) == '"' {
		return offset
	}
	return -1
}

// IsInertSuffix reports whether text, which follows a container, cannot change its reading.
func IsInertSuffix(text string) bool {
	if text != "" && text[0] != '\n' && !strings.HasPrefix(text, "\r\n") {
		return false
	}
	text = text[countWhitespace(text):]
	if rest, isFence := strings.CutPrefix(text, "```"); isFence && (rest == "" || countWhitespace(rest) > 0) {
		text = rest
	} else if text != "" && !literal.IsLetter(text[0]) {
		return false
	}
	end, quoteCount := skipInertProse(text)
	// The search for "final" is faster, as its first letter is rarer.
	return end == len(text) && quoteCount%2 == 0 && (!strings.Contains(text, "final") || !strings.Contains(text, tokenlessFinal))
}

func countWhitespace(text string) (count int) {
	for count < len(text) && (text[count] == ' ' || text[count] == '\n' || text[count] == '\r' || text[count] == '\t') {
		count++
	}
	return count
}

// needsCheck marks the bytes of prose that can start markup, or belong to a candidate, a string or a member.
var needsCheck = [256]byte{
	'{': 1, '}': 1, '[': 1, ']': 1, '<': 1, '"': 1, '\\': 1, '`': 1, '~': 1, ':': 1, 0xe2: 1, 0xef: 1,
}

func skipOrdinaryBytes(text string, offset int) int {
	for ; offset+4 <= len(text); offset += 4 {
		four := text[offset : offset+4]
		if marks := needsCheck[four[0]] | needsCheck[four[1]]<<1 | needsCheck[four[2]]<<2 | needsCheck[four[3]]<<3; marks != 0 {
			return offset + bits.TrailingZeros8(marks)
		}
	}
	for offset < len(text) && needsCheck[text[offset]] == 0 {
		offset++
	}
	return offset
}

// skipInertProse returns the length of the inert prose that text starts with, and the number of quotes in it.
func skipInertProse(text string) (end, quoteCount int) {
	for ; end < len(text); end++ {
		if end = skipOrdinaryBytes(text, end); end == len(text) {
			break
		}
		isInert := false
		switch rest := text[end+1:]; text[end] {
		case '"':
			isInert, quoteCount = true, quoteCount+1
		case ':': // No scalar follows on this line.
			next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, " \t"))
			isInert = next == '{' || next == '\n' || next == '\r' || unicode.IsLetter(next) && !strings.ContainsRune("tfnTFN", next)
		case '`', '~':
			isInert = literal.ByteAt(rest, 0) != text[end]
		case 0xe2:
			isInert = !strings.HasPrefix(text[end:], "◁")
		}
		if !isInert {
			break
		}
	}
	return end, quoteCount
}
