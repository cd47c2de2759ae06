package scan

import "math/bits"

// These functions examine eight bytes at a time.

const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

// loadWord returns the first eight bytes of text, in little-endian order. It compiles to one load.
func loadWord(text string) uint64 {
	_ = text[7]
	return uint64(text[0]) | uint64(text[1])<<8 | uint64(text[2])<<16 | uint64(text[3])<<24 |
		uint64(text[4])<<32 | uint64(text[5])<<40 | uint64(text[6])<<48 | uint64(text[7])<<56
}

// markSpecialBytes sets the high bit of each quote, backslash and control character in word.
func markSpecialBytes(word uint64) uint64 {
	ascii := word &^ highBits
	// Flipping bit 1 puts the quote directly after the control characters.
	return ^(((ascii^lowBits*2)+lowBits*(0x80-0x21))&((ascii^lowBits*'\\')+lowBits*0x7f) | word) & highBits
}

// markFirstSpecialByte is a faster markSpecialBytes, of whose result only the high bits up to the first set one are valid.
func markFirstSpecialByte(word uint64) uint64 {
	return (((word ^ lowBits*2) - lowBits*0x21) | ((word ^ lowBits*'\\') - lowBits)) &^ word
}

// skipWhitespace returns the offset of the next byte that is not JSON whitespace.
func skipWhitespace(text string, offset int) int {
	for uint(offset) < uint(len(text)) && isWhitespace[text[offset]] {
		offset++
	}
	return offset
}

var isWhitespace = [256]bool{' ': true, '\n': true, '\t': true, '\r': true}

// skipIndentation is skipWhitespace for where a line break and spaces are likely.
func skipIndentation(text string, offset int) int {
	if offset+16 <= len(text) && text[offset] == '\n' {
		count := bits.TrailingZeros64(loadWord(text[offset:offset+8])^(lowBits*' '^' '^'\n')) / 8
		offset += count + count/8*(bits.TrailingZeros64(loadWord(text[offset+8:offset+16])^lowBits*' ')/8)
	}
	return skipWhitespace(text, offset)
}

func (r *Reader) skipWhitespace() { r.offset = skipWhitespace(r.text, r.offset) }
