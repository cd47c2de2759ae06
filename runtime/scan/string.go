package scan

import (
	"encoding/base64"
	"math/bits"

	"github.com/structgen/structgen/runtime/internal/literal"
	"github.com/structgen/structgen/runtime/schema"
)

// ReadString reads a string, which shares the reply's memory unless it has an escape.
func ReadString[T ~string](r *Reader, v *T) { *v = T(r.readString()) }

func (r *Reader) readString() (content string) {
	text, start := r.text, r.offset+1
	if literal.ByteAt(text, start-1) != '"' {
		return r.readStringReference()
	}
	var union uint64 // The OR of at least the content's bytes.
	rest := text[start:]
	for ; len(rest) >= 16; rest = rest[16:] {
		first, second := loadWord(rest), loadWord(rest[8:])
		low, high := markFirstSpecialByte(first), markFirstSpecialByte(second)
		if union |= first | second; (low|high)&highBits != 0 {
			count := bits.TrailingZeros64(low&highBits) / 8
			rest = rest[count+count/8*(bits.TrailingZeros64(high&highBits)/8):] // This avoids a branch on the word.
			break
		}
	}
	for ; rest != "" && rest[0] != '"' && rest[0] >= ' ' && rest[0] != '\\'; rest = rest[1:] {
		union |= uint64(rest[0])
	}
	end := len(text) - len(rest)
	if literal.ByteAt(text, end) == '"' {
		content, r.offset = text[start:end], end+1
	} else {
		content, union = r.unescape(start)
	}
	if union&highBits != 0 && !isValidUTF8(content) {
		content = literal.ReplaceInvalidUTF8(content)
	}
	if content != "" && content[0] == '<' && content[len(content)-1] == '>' { // It may be an unfilled template.
		r.RequireTrusted()
	}
	return content
}

func (r *Reader) readStringReference() string {
	if index := r.readMarker(literal.ReferenceMarker); index >= 0 {
		return r.references[index].(string)
	}
	r.Fail()
	return ""
}

// ReadEnum reads one of the strings of enum.
func ReadEnum[T ~string](r *Reader, v *T, enum *schema.Enum) {
	if index := enum.FindExact(r.readString()); index >= 0 {
		*v = T(enum.Values[index])
	} else {
		r.Fail()
	}
}

// ReadFormatted reads a string, and stores what parse makes of it.
func ReadFormatted[T any](r *Reader, v *T, parse func(string) (T, bool)) {
	var ok bool
	if *v, ok = parse(r.readString()); !ok {
		r.Fail()
	}
}

// ReadBase64 reads a string in base64.
func ReadBase64[S ~[]E, E ~byte](r *Reader, v *S) {
	decoded, err := base64.StdEncoding.DecodeString(r.readString())
	if err != nil {
		r.Fail()
	}
	*v = make(S, len(decoded))
	for i, b := range decoded {
		(*v)[i] = E(b)
	}
}

// ReadQuoted reads a value that is written inside a string, as the json option ",string" has it.
func ReadQuoted[T any](r *Reader, v *T, decode func(*Reader, *T)) {
	content := r.readString()
	r.readSubstitute(content, func() { decode(r, v) })
}

// readSubstitute calls read with text in the place of the reply. It fails unless read consumes all of text.
func (r *Reader) readSubstitute(text string, read func()) {
	if r.isFailed {
		return
	}
	reply, offset := r.text, r.offset
	r.text, r.offset = text, 0
	read()
	isComplete := !r.isFailed && r.offset == len(text)
	if r.text, r.offset = reply, offset; !isComplete {
		r.Fail()
	}
}
