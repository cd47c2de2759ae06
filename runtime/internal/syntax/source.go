package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Source is the text of a reply, which may still be arriving. Its methods block
// until the bytes that they need are there, so one parser serves both cases.
type Source struct {
	Text string
	// Wait extends Text, or reports false at the end of the input. It is nil if Text is complete.
	Wait func() bool
}

// Has reports whether offset is before the end of the input.
func (s *Source) Has(offset int) bool { return offset < len(s.Text) || s.waitFor(offset) }

func (s *Source) waitFor(offset int) bool {
	for offset >= len(s.Text) {
		if s.Wait == nil || !s.Wait() {
			return false
		}
	}
	return true
}

// PeekByte returns the byte at offset, or 0 at the end of the input.
func (s *Source) PeekByte(offset int) byte {
	if s.Has(offset) {
		return s.Text[offset]
	}
	return 0
}

// PeekRune returns the rune at offset and its size, which is 0 at the end of the input.
func (s *Source) PeekRune(offset int) (rune, int) {
	if !s.Has(offset) {
		return 0, 0
	}
	for s.Text[offset] >= utf8.RuneSelf && !utf8.FullRuneInString(s.Text[offset:]) {
		if !s.Has(len(s.Text)) {
			break
		}
	}
	return utf8.DecodeRuneInString(s.Text[offset:])
}

// HasPrefix reports whether prefix is at offset. It waits for no byte after a mismatch.
func (s *Source) HasPrefix(offset int, prefix string) bool {
	for i := range len(prefix) {
		if s.PeekByte(offset+i) != prefix[i] {
			return false
		}
	}
	return true
}

// Skip returns the offset of the first rune from offset on for which match is false.
func (s *Source) Skip(offset int, match func(rune) bool) int {
	for {
		c, size := s.PeekRune(offset)
		if size == 0 || !match(c) {
			return offset
		}
		offset += size
	}
}

// SkipWhitespace skips Unicode spaces, and reports whether they include a line break.
func (s *Source) SkipWhitespace(offset int) (end int, hasLineBreak bool) {
	for {
		switch c := s.PeekByte(offset); {
		case c == ' ' || c == '\t' || c == '\r' || c == '\n':
			hasLineBreak = hasLineBreak || c == '\n'
			offset++
		case c < utf8.RuneSelf:
			return offset, hasLineBreak
		default:
			if end = s.Skip(offset, isNonASCIISpace); end == offset {
				return offset, hasLineBreak
			}
			offset = end
		}
	}
}

// Find returns the offset of the first substring from offset on, or that of the end of the input.
func (s *Source) Find(offset int, substring string) int {
	for {
		if i := strings.Index(s.Text[offset:], substring); i >= 0 {
			return offset + i
		}
		if offset = max(offset, len(s.Text)-len(substring)+1); !s.Has(len(s.Text)) {
			return len(s.Text)
		}
	}
}

// PeekDelimiter is PeekRune with full-width punctuation mapped to ASCII.
func (s *Source) PeekDelimiter(offset int) (rune, int) {
	if offset < len(s.Text) && s.Text[offset] < utf8.RuneSelf {
		return rune(s.Text[offset]), 1
	}
	c, size := s.PeekRune(offset)
	if strings.ContainsRune("，：｛｝［］", c) {
		c -= '，' - ','
	}
	return c, size
}

func isNonASCIISpace(c rune) bool {
	return c >= utf8.RuneSelf && (unicode.IsSpace(c) || c == '\u200b' || c == '\ufeff')
}
