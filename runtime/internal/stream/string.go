package stream

import (
	"strings"
	"unicode/utf8"

	"github.com/structgen/structgen/runtime/internal/coerce"
	"github.com/structgen/structgen/runtime/internal/literal"
)

// appendStringDelta appends a reference to the text of the string f so far.
func (s *Stream) appendStringDelta(out []byte, f *frame) (_ []byte, isChanged bool) {
	node, previous := &s.nodes[f.index], f.text.String()
	text := node.Text
	if node.Size == 0 {
		f.cursor += decodePrefix(f.text, node.Text[f.cursor:])
		text = f.text.String()
	} else if !strings.HasPrefix(text, previous) { // A later backslash has changed the reading of an earlier one.
		s.isRewrite = true
	}
	s.stages.Coercer.References = append(s.stages.Coercer.References, text)
	isChanged = len(text) > len(previous) || s.isRewrite
	return coerce.AppendMarker(out, literal.ReferenceMarker, len(s.stages.Coercer.References)-1), isChanged
}

// decodePrefix appends the complete characters and escapes at the start of raw to text, and returns their length.
func decodePrefix(text *strings.Builder, raw string) (length int) {
	for length < len(raw) && utf8.FullRuneInString(raw[length:]) {
		rest := raw[length:]
		c, size := utf8.DecodeRuneInString(rest)
		if c == '\\' {
			decoded, escapeSize := literal.DecodeEscape(rest)
			isPending := escapeSize == 0 && len(rest) < len(`\u0000`) || decoded == utf8.RuneError && len(rest) < len(`\ud83d\ude00`)
			if isPending && (len(rest) == 1 || rest[1] == 'u') {
				break
			}
			if escapeSize > 0 {
				c, size = decoded, escapeSize
			} else if rest[1] == '\'' || rest[1] == '_' {
				c, size = rune(rest[1]), 2
			}
		}
		text.WriteRune(c)
		length += size
	}
	return length
}
