package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// table is printed as Markdown, padded so that it also reads well in a terminal.
type table struct {
	name    string // of its marker in the page
	caption string
	header  []string
	labels  int // how many columns on the left hold no figures
	rows    [][]string
}

const missing = "–"

// add leaves out a row in which nothing was measured.
func (t *table) add(row ...string) {
	if len(row) == t.labels || slices.ContainsFunc(row[t.labels:], func(text string) bool { return text != missing }) {
		t.rows = append(t.rows, row)
	}
}

func (t table) markdown() string {
	rule := make([]string, len(t.header))
	lines := slices.Concat([][]string{t.header, rule}, t.rows)
	out := make([]string, len(lines))
	for column := range t.header {
		width := len("---")
		for _, line := range lines {
			width = max(width, utf8.RuneCountInString(line[column]))
		}
		format := "| %*s "
		rule[column] = strings.Repeat("-", width-1) + ":"
		if column < t.labels {
			format, rule[column] = "| %-*s ", strings.Repeat("-", width)
		}
		for i, line := range lines {
			out[i] += fmt.Sprintf(format, width, line[column])
		}
	}
	return t.caption + "\n\n" + strings.Join(out, "|\n") + "|\n"
}

// number keeps about three digits.
func number(value float64, unit string) string {
	switch {
	case math.IsNaN(value):
		return missing
	case value < 10:
		return fmt.Sprintf("%.2f%s", value, unit)
	case value < 100:
		return fmt.Sprintf("%.1f%s", value, unit)
	}
	return fmt.Sprintf("%.0f%s", value, unit)
}

func times(ratio float64) string { return number(ratio, "×") }

func duration(nanoseconds float64) string {
	for _, unit := range []string{" ns", " µs", " ms"} {
		if nanoseconds < 1000 {
			return number(nanoseconds, unit)
		}
		nanoseconds /= 1000
	}
	return number(nanoseconds, " s")
}

// tenths hides the odd allocation that refills a pool after a collection.
func tenths(allocations float64) float64 { return math.Round(allocations*10) / 10 }

func count(allocations float64) string {
	if allocations < 100 {
		return fmt.Sprint(tenths(allocations))
	}
	return number(allocations, "")
}
