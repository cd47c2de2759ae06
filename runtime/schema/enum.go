package schema

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Enum is a set of strings.
type Enum struct {
	Values []string

	names        nameIndex
	bySignature  [64]uint8 // the index of one of the values with each signature
	allowsPrefix bool
}

// In a value of at most this many characters, case is significant: mW is not MW.
const maxCaseSensitiveLength = 3

// NewEnum returns the set of values.
func NewEnum(values ...string) *Enum {
	e := &Enum{Values: values}
	for i, value := range values {
		e.bySignature[computeSignature(value)] = uint8(i)
		e.names.addExact(value, i)
		e.names.addInexact(value, i)
	}
	return e
}

// computeSignature is a cheap hash that tells the values of most enums apart.
func computeSignature(text string) int {
	if text == "" {
		return 0
	}
	return (int(text[0]) + 3*int(text[len(text)-1]) + 7*len(text)) & 63
}

// AddAlias makes alias match value, and returns e.
func (e *Enum) AddAlias(alias, value string) *Enum {
	e.names.addInexact(alias, e.names.exact[value])
	return e
}

// AllowPrefix makes "C. Brittleness" match the value "C", and returns e.
func (e *Enum) AllowPrefix() *Enum {
	e.allowsPrefix = true
	return e
}

// FindExact returns the index of text in e.Values, or -1.
func (e *Enum) FindExact(text string) int {
	// Unlike a linear search, this has no branch that depends on the value.
	if index := int(e.bySignature[computeSignature(text)]); index < len(e.Values) && e.Values[index] == text {
		return index
	}
	if index, ok := e.names.exact[text]; ok {
		return index
	}
	return -1
}

// Find returns the index of the only value that text stands for, or -1.
func (e *Enum) Find(text string) int {
	if index := e.FindExact(text); index >= 0 {
		return index
	}
	text = strings.TrimSpace(text)
	index, isExact := e.names.find(text)
	if index < 0 {
		return e.findPrefix(text)
	}
	value := e.Values[index]
	isCaseSensitive := utf8.RuneCountInString(value) <= maxCaseSensitiveLength && strings.ContainsFunc(value, unicode.IsUpper)
	if !isExact && isCaseSensitive && NormalizeName(text) == NormalizeName(value) {
		return -1
	}
	return index
}

// findPrefix matches a text that starts with the label of one value and has no label of another.
func (e *Enum) findPrefix(text string) int {
	if !e.allowsPrefix {
		return -1
	}
	found := -1
	for position, word := range strings.Fields(text) {
		label := strings.TrimRight(strings.TrimPrefix(word, "("), ".):")
		index := e.FindExact(label)
		if label == word {
			index = -1
		}
		if position == 0 {
			found = index
		} else if index >= 0 && index != found {
			return -1
		}
	}
	return found
}
