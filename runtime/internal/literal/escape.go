package literal

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// ShortEscapes maps the byte after a backslash to the byte that the pair encodes, or to 0.
var ShortEscapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// DecodeEscape decodes the JSON escape that text starts with. The size is 0 if
// it is invalid. An unpaired surrogate gives U+FFFD, as in encoding/json.
func DecodeEscape(text string) (decoded rune, size int) {
	if c := ShortEscapes[ByteAt(text, 1)]; c != 0 {
		return rune(c), 2
	}
	first := decodeCodeUnit(text)
	if first < 0 {
		return 0, 0
	}
	if !utf16.IsSurrogate(first) {
		return first, 6
	}
	if decoded = utf16.DecodeRune(first, decodeCodeUnit(text[6:])); decoded != utf8.RuneError {
		return decoded, 12
	}
	return utf8.RuneError, 6
}

// decodeCodeUnit returns the value of the \uXXXX that text starts with, or -1.
func decodeCodeUnit(text string) rune {
	if len(text) >= 6 && text[:2] == `\u` {
		if unit, err := strconv.ParseUint(text[2:6], 16, 16); err == nil {
			return rune(unit)
		}
	}
	return -1
}

// ReplaceInvalidUTF8 replaces each invalid byte with U+FFFD, as encoding/json does.
func ReplaceInvalidUTF8(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return string([]rune(text))
}

// CutCommand returns the ASCII letters that follow the backslash at text[index].
func CutCommand(text string, index int) string {
	end := index + 1
	for IsLetter(ByteAt(text, end)) {
		end++
	}
	return text[index+1 : end]
}

// latexSigns are the LaTeX commands that, without their first letter, have four or more characters and are no word.
var latexSigns = []string{
	"times", "theta", "text{", "textbf", "textit", "textrm", "texttt", "therefore", "tilde", "triangle",
	"nabla", "notin", "rightarrow", "rightleftharpoons",
}

// signBits has, for each of the three bytes after a backslash, a bit for each of
// latexSigns with that byte there. The last bit stands for \b or \f before a letter.
var signBits = func() (table [3][256]uint16) {
	const controlBit = 1 << 15
	for c := range 256 {
		if table[2][c] = controlBit; IsLetter(byte(c)) {
			table[1][c] = controlBit
		}
	}
	table[0]['b'], table[0]['f'] = controlBit, controlBit
	for i, sign := range latexSigns {
		for position := range table {
			table[position][sign[position]] |= 1 << i
		}
	}
	return table
}()

// MayBeLiteralBackslash is a fast test that is true wherever [IsLiteralBackslash] is.
// It takes the byte before a backslash, and the backslash with the next three bytes in little-endian order.
func MayBeLiteralBackslash(previous byte, word uint64) bool {
	return signBits[0][byte(word>>8)]&signBits[1][byte(word>>16)]&signBits[2][byte(word>>24)] != 0 ||
		previous == ':' && byte(word>>16) != '\\'
}

// IsLiteralBackslash reports whether the valid escape at text[index] is by its
// form no escape: \b or \f before a letter, an unmistakable LaTeX command, or
// the start of a drive path.
func IsLiteralBackslash(text string, index int) bool {
	command := CutCommand(text, index)
	if len(command) > 1 && (command[0] == 'b' || command[0] == 'f') {
		return true
	}
	withArgument := text[index+1 : min(index+2+len(command), len(text))]
	return len(command) >= len("text") && (slices.Contains(latexSigns, command) || slices.Contains(latexSigns, withArgument)) || isDrivePath(text, index)
}

// IsDrive reports whether a drive letter and a colon precede text[index].
func IsDrive(text string, index int) bool {
	return ByteAt(text, index-1) == ':' && IsLetter(ByteAt(text, index-2)) && !IsPathByte(ByteAt(text, index-3))
}

// IsPathByte reports whether c can be part of a file name that has no spaces.
func IsPathByte(c byte) bool {
	return IsLetter(c) || IsDigit(c) || c >= utf8.RuneSelf || c == '_' || c == '-' || c == '.'
}

// HasFileExtension reports whether path ends in a dot and one to four lower-case letters or digits.
func HasFileExtension(path string) bool {
	stem := strings.TrimRight(path, "abcdefghijklmnopqrstuvwxyz0123456789")
	length := len(path) - len(stem)
	return length >= 1 && length <= 4 && strings.HasSuffix(stem, ".") && IsLetter(path[len(stem)])
}

// isDrivePath reports whether text[index] starts two or more non-empty segments,
// not all after \n, that fill the string or end in a file extension. Only a
// path that fills the string may have spaces.
func isDrivePath(text string, index int) bool {
	if !IsDrive(text, index) {
		return false
	}
	isBoundary := func(i int) bool { return i < 0 || i >= len(text) || text[i] == '"' }
	end, segmentCount, newlineCount := index, 0, 0
	for ByteAt(text, end) == '\\' && IsLetter(ByteAt(text, end+1)) && IsPathByte(ByteAt(text, end+2)) {
		if segmentCount++; text[end+1] == 'n' {
			newlineCount++
		}
		for end++; IsPathByte(ByteAt(text, end)); {
			end++
		}
		if segmentCount >= 2 && newlineCount < segmentCount && HasFileExtension(strings.TrimSuffix(text[index:end], ".")) {
			return true
		}
		for isBoundary(index-3) && (IsPathByte(ByteAt(text, end)) || ByteAt(text, end) == ' ') {
			end++
		}
	}
	return segmentCount >= 2 && newlineCount < segmentCount && isBoundary(index-3) && isBoundary(end)
}
