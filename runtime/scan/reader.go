// Package scan has the primitives of tier 1, from which generated decoders are
// built. It is for generated code only, and its API can change in any release.
//
// A decoder reads and validates valid JSON, and has no diagnostics: it
// succeeds or fails. On a failure, tier 2 parses the reply, and then passes its
// result to the same decoder as trusted JSON, for which the checks are skipped.
//
//	func decodeSpan(r *scan.Reader, v *Span) {
//		for name := range r.ReadProperties(spanObject) {
//			switch name {
//			case "from":
//				scan.ReadInt(r, &v.From)
//				r.Check(v.From >= 0)
//			}
//		}
//	}
package scan

import (
	"errors"

	"github.com/structgen/structgen/runtime/internal/literal"
)

// Version2 is named by each generated file, so that one for another version of this package does not compile.
const Version2 = 2

// Reader reads one JSON value. After a failure, every read fails at once.
type Reader struct {
	text           string
	offset         int // always at the start of a token
	remainingDepth int
	numberStart    int // of the last number
	lookaheadBytes int64
	buffer         []byte // for a string with escapes
	padded         block  // for the end of the text in such a string
	isFailed       bool

	isTrusted  bool
	isMerging  bool // the current member had a merge marker
	references []any
	err        error // from an unmarshaler
}

// Decode decodes and validates the value at text[offset] into v, which must be
// zero. It returns the offset after the value, or -1. It reuses r's memory.
func Decode[T any](r *Reader, text string, offset, maxDepth int, v *T, decode func(*Reader, *T)) (end int) {
	const maxRetainedBuffer = 256 << 10
	r.text, r.offset, r.remainingDepth, r.lookaheadBytes, r.isFailed = text, offset, maxDepth, 0, false
	decode(r, v)
	if r.text, r.err = "", nil; cap(r.buffer) > maxRetainedBuffer {
		r.buffer = nil
	}
	if r.isFailed {
		return -1
	}
	return r.offset
}

var errKeyCollision = errors.New("two keys decode to the same Go value")

// DecodeTrusted merges JSON from tier 2, which can have markers that refer to references, into v.
func DecodeTrusted[T any](text string, references []any, v *T, decode func(*Reader, *T)) error {
	r := &Reader{text: text, remainingDepth: len(text), isTrusted: true, references: references}
	if decode(r, v); r.isFailed && r.err == nil {
		return errKeyCollision // Tier 2 checks everything else.
	}
	return r.err
}

// Fail ends the decoding.
func (r *Reader) Fail() { r.isFailed, r.offset = true, len(r.text) }

// RequireTrusted leaves a value to tier 2, because only that implements its constraints.
func (r *Reader) RequireTrusted() { r.Check(false) }

func (r *Reader) peekByte() byte { return literal.ByteAt(r.text, r.offset) }

// consumeByte advances past c, and reports whether it is next.
func (r *Reader) consumeByte(c byte) bool {
	if r.peekByte() != c {
		return false
	}
	r.offset++
	return true
}

// consumeToken advances past token, and reports whether it is next.
func (r *Reader) consumeToken(token string) bool {
	if rest := r.text[r.offset:]; len(rest) < len(token) || rest[:len(token)] != token {
		return false
	}
	r.offset += len(token)
	return true
}

// readMarker returns the index in the given marker, or -1 if that is not next.
func (r *Reader) readMarker(marker byte) int {
	if !r.isTrusted || !r.consumeByte(marker) {
		return -1
	}
	index := r.readUint()
	r.offset++
	return int(index)
}

// ReadNull reports whether null is next, and advances past it.
func (r *Reader) ReadNull() bool { return r.peekByte() == 'n' && r.consumeToken("null") }

// ReadBool reads true or false.
func ReadBool[T ~bool](r *Reader, v *T) {
	// A branch on the value would be mispredicted.
	isTrue := r.peekByte() == 't'
	token := "false"
	if isTrue {
		token = "true"
	}
	rest := r.text[r.offset:]
	if len(rest) < len(token) || rest[len(token)-1] != 'e' || rest[0] != token[0] || rest[1] != token[1] || rest[2] != token[2] || rest[3] != token[3] {
		r.Fail()
		return
	}
	*v, r.offset = T(isTrue), r.offset+len(token)
}

// Allocate returns *pointer, which it first points at a new value if it is nil.
func Allocate[P ~*T, T any](pointer *P) *T {
	if *pointer == nil {
		*pointer = new(T)
	}
	return *pointer
}
