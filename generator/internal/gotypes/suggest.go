package gotypes

import (
	"slices"
	"strings"
)

// similar returns the candidates that word may be a misspelling of, nearest first.
func similar(word string, candidates []string) []string {
	limit := min(2, len(word)/3)
	near := slices.DeleteFunc(slices.Clone(candidates), func(c string) bool { return distance(word, c) > limit })
	slices.SortStableFunc(near, func(a, b string) int { return distance(word, a) - distance(word, b) })
	return near
}

// distance counts the edits between two words, ignoring case.
func distance(from, to string) int {
	a, b := []rune(strings.ToLower(from)), []rune(strings.ToLower(to))
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// isShuffled reports whether word has the letters of want, in any order and case.
func isShuffled(word, want string) bool {
	sorted := func(s string) []rune { return slices.Sorted(slices.Values([]rune(s))) }
	return slices.Equal(sorted(strings.ToLower(word)), sorted(want))
}
