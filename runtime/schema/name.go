package schema

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// nameIndex maps property names or enum values to their indexes.
type nameIndex struct {
	exact, normalized map[string]int
}

func (n *nameIndex) addExact(name string, index int) {
	if n.exact == nil {
		n.exact, n.normalized = map[string]int{}, map[string]int{}
	}
	n.exact[name] = index
}

func (n *nameIndex) addInexact(name string, index int) {
	name = NormalizeName(name)
	if other, ok := n.normalized[name]; ok && other != index {
		index = -1 // The name is ambiguous.
	}
	n.normalized[name] = index
}

func (n *nameIndex) find(name string) (index int, isExact bool) {
	if index, ok := n.exact[name]; ok {
		return index, true
	}
	if len(n.normalized) > 0 {
		if index, ok := n.normalized[NormalizeName(name)]; ok {
			return index, false
		}
	}
	return -1, false
}

// NormalizeName removes case, surrounding whitespace and the separators between
// words. A separator at either end (A-) or between digits (1.5) is significant.
func NormalizeName(name string) string {
	const separators = " _-."
	name = strings.ToLower(strings.TrimSpace(name))
	if !strings.ContainsAny(name, separators) {
		return name
	}
	var normalized strings.Builder
	for start := strings.IndexAny(name, separators); start >= 0; start = strings.IndexAny(name, separators) {
		rest := strings.TrimLeft(name[start:], separators)
		previous, _ := utf8.DecodeLastRuneInString(name[:start])
		next, _ := utf8.DecodeRuneInString(rest)
		if !IsWordRune(previous) || !IsWordRune(next) || unicode.IsDigit(previous) && unicode.IsDigit(next) {
			start = len(name) - len(rest)
		}
		normalized.WriteString(name[:start])
		name = rest
	}
	return normalized.String() + name
}

// IsWordRune reports whether c is a letter or a digit of any script.
func IsWordRune(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// KeySet counts property names by their [NormalizeName].
type KeySet map[string]int

// Add adds names to s.
func (s KeySet) Add(names ...string) {
	for _, name := range names {
		s[NormalizeName(name)]++
	}
}

// Has reports whether key names a property in s.
func (s KeySet) Has(key string) bool { return len(s) > 0 && s[NormalizeName(key)] > 0 }
