package scan

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf8"

	"github.com/structgen/structgen/runtime/internal/literal"
)

// blockSize is the number of bytes whose special ones fit a 64-bit mask.
const blockSize = 64

// block has room after blockSize bytes, so that a copy of a fixed size can start at any of them.
// A block of input starts with the byte before those that are decoded.
type block [2*blockSize + 32]byte

// markHalfBlock returns a bit for each special byte among the first 32 of b, and the OR of their words.
func markHalfBlock(b *[32]byte) (marks, union uint64) {
	const gatherHighBits = 0x0002040810204081
	le := binary.LittleEndian
	w0, w1, w2, w3 := le.Uint64(b[0:]), le.Uint64(b[8:]), le.Uint64(b[16:]), le.Uint64(b[24:])
	marks = markSpecialBytes(w0)*gatherHighBits>>56 | markSpecialBytes(w1)*gatherHighBits>>56<<8 |
		markSpecialBytes(w2)*gatherHighBits>>56<<16 | markSpecialBytes(w3)*gatherHighBits>>56<<24
	return marks, w0 | w1 | w2 | w3
}

// unescape reads the string whose content starts at offset. It also returns the OR of at least its bytes.
// Finding a block's escapes at once, and copying a fixed size after each, avoids mispredicted branches.
func (r *Reader) unescape(offset int) (content string, union uint64) {
	for buffer := r.buffer[:0]; ; {
		input := &r.padded
		if rest := r.text[offset-1:]; len(rest) >= len(input) {
			input = (*block)([]byte(rest[:len(input)])) // It is only read, so the compiler makes no copy.
		} else {
			r.padded[copy(r.padded[:], rest)] = 0 // A control character ends the string.
		}
		low, lowUnion := markHalfBlock((*[32]byte)(input[1:]))
		high, highUnion := markHalfBlock((*[32]byte)(input[33:]))
		buffer, union = slices.Grow(buffer, len(input)), union|lowUnion|highUnion
		consumed, written := unescapeBlock((*block)(buffer[len(buffer):cap(buffer)]), input, low|high<<32)
		if buffer, offset = buffer[:len(buffer)+written], offset+consumed; consumed >= blockSize {
			continue
		}
		if input[1+consumed] == '"' {
			r.buffer, r.offset = buffer, offset+1
			return string(buffer), union
		}
		decoded, size := r.decodeEscape(offset)
		if size == 0 {
			r.Fail()
			return "", 0
		}
		buffer, offset = utf8.AppendRune(buffer, decoded), offset+size
	}
}

// unescapeBlock decodes input into output, up to the first of marks that is no common escape.
func unescapeBlock(output, input *block, marks uint64) (consumed, written int) {
	const mask = blockSize - 1 // Indexing with it needs no bounds check.
	const oddBits = 0xaaaaaaaaaaaaaaaa
	marks &= ((marks<<1 | oddBits) - marks) ^ oddBits // In a run of marks, every second one is escaped.
	// The second half goes where the escapes of the first will leave it, so that no later copy need be longer.
	copyHalfBlock(output, 32-bits.OnesCount32(uint32(marks)), input, 32)
	copyHalfBlock(output, 0, input, 0)
	size, escapeCount := blockSize+int(marks>>mask), 0
	for ; marks != 0; marks &= marks - 1 {
		index := bits.TrailingZeros64(marks) & mask
		word := binary.LittleEndian.Uint64(input[index:])
		c := literal.ShortEscapes[byte(word>>16)]
		if byte(word>>8) != '\\' || c == 0 || literal.MayBeLiteralBackslash(byte(word), word>>8) {
			return index, index - escapeCount
		}
		copyHalfBlock(output, index-escapeCount, input, index+1)
		output[(index-escapeCount)&mask], escapeCount = c, escapeCount+1
	}
	return size, size - escapeCount
}

// copyHalfBlock copies 32 bytes between indexes below 128. The compiler would call memmove for more than 16 at once.
func copyHalfBlock(output *block, to int, input *block, from int) {
	target, source := (*[32]byte)(output[to&127:]), (*[32]byte)(input[from&127+1:])
	*(*[16]byte)(target[:]) = [16]byte(source[:])
	*(*[16]byte)(target[16:]) = [16]byte(source[16:])
}

// decodeEscape returns size 0 unless an escape is at offset that tier 2 would read as one too.
func (r *Reader) decodeEscape(offset int) (decoded rune, size int) {
	if literal.ByteAt(r.text, offset) != '\\' || !r.isTrusted && literal.IsLiteralBackslash(r.text, offset) {
		return 0, 0
	}
	return literal.DecodeEscape(r.text[offset:])
}
