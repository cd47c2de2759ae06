package coerce

import (
	"slices"
	"strings"
	"unicode"

	"github.com/structgen/structgen/runtime/schema"
)

// splitWords returns the lower-case words of a name, each between spaces: " dry run " for dryRun.
func splitWords(name string) string {
	words, previous := []rune{' '}, ' '
	for _, c := range name + " " {
		isBoundary := !schema.IsWordRune(c) || unicode.IsUpper(c) && unicode.IsLower(previous) || unicode.IsDigit(c) != unicode.IsDigit(previous)
		if isBoundary && words[len(words)-1] != ' ' {
			words = append(words, ' ')
		}
		if previous = c; schema.IsWordRune(c) {
			words = append(words, unicode.ToLower(c))
		}
	}
	return string(words)
}

// joinWords returns the letters and digits of name in lower case.
func joinWords(name string) string { return strings.ReplaceAll(splitWords(name), " ", "") }

// containsWords reports whether the words of name occur consecutively in text.
func containsWords(text, name string) bool {
	words := splitWords(name)
	return words != " " && strings.Contains(splitWords(text), words)
}

// isNearMatch reports whether key contains name, or differs from it by one
// insertion, deletion, substitution or transposition, or by a plural ending.
func isNearMatch(key, name string) bool {
	const minLength = 4 // Among shorter names, most pairs are near matches.
	a, b := []rune(joinWords(key)), []rune(joinWords(name))
	if containsWords(key, name) || len(b) >= minLength && strings.Contains(string(a), string(b)) {
		return true
	}
	if len(a) > len(b) {
		a, b = b, a
	}
	if isPlural := string(b) == pluralize(string(a)); isPlural || len(b) < minLength {
		return isPlural
	}
	for len(a) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

func pluralize(word string) string {
	if stem, ok := strings.CutSuffix(word, "y"); ok && !strings.HasSuffix(stem, "e") && !strings.HasSuffix(stem, "a") {
		return stem + "ies"
	}
	if strings.HasSuffix(word, "s") || strings.HasSuffix(word, "x") || strings.HasSuffix(word, "ch") || strings.HasSuffix(word, "sh") {
		return word + "es"
	}
	return word + "s"
}

// neutralWords say nothing about the value that they label.
var neutralWords = []string{
	"result", "data", "response", "output", "answer", "value", "item", "list", "json", "object", "argument", "parameter", "tool", "call",
}

// IsNeutralName reports whether name consists only of neutral words, otherNames and their plurals.
func IsNeutralName(name string, otherNames ...string) bool {
	const maxLength = 100
	if len(name) > maxLength {
		return false
	}
	name = joinWords(name)
	var isReachable [2*maxLength + 1]bool // by the offset in name
	isReachable[0] = true
	words := slices.Clone(neutralWords)
	for _, other := range otherNames {
		words = append(words, joinWords(other))
	}
	for offset := range len(name) {
		for _, word := range words {
			if !isReachable[offset] || word == "" || word[0] != name[offset] {
				continue
			}
			for _, form := range []string{word, pluralize(word)} {
				if strings.HasPrefix(name[offset:], form) {
					isReachable[offset+len(form)] = true
				}
			}
		}
	}
	return name != "" && isReachable[len(name)]
}
