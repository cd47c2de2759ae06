package main

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// position is a place in a reply. Both count from 1, and the column is in characters.
type position struct {
	Line   int `json:"line"`
	Column int `json:"column"`
}

// cursor turns rising byte offsets into positions, in one pass over the text.
type cursor struct {
	position
	text   string
	offset int
}

func newCursor(text string) *cursor { return &cursor{position{1, 1}, text, 0} }

func (c *cursor) advance(offset int) position {
	offset = shownOffset(c.text, offset)
	for _, char := range c.text[c.offset:offset] {
		if c.Column++; char == '\n' {
			c.position = position{c.Line + 1, 1}
		}
	}
	c.offset = offset
	return c.position
}

// shownOffset moves the end of the text before a final line break, after which there is no line to show.
func shownOffset(text string, offset int) int {
	return min(max(offset, 0), len(strings.TrimSuffix(text, "\n")))
}

// How many characters of a long line are shown.
const (
	excerptLength = 100
	excerptLead   = 60 // at most, before the caret
	ellipsis      = "..."
)

// excerpt returns the line of text around start, and the marker to put under
// the part up to end after indent spaces. It takes no longer on a long line.
func excerpt(text string, start, end int) (line string, indent int, marker string) {
	start = shownOffset(text, start)
	from, to, length := start, start, 0
	for ; from > 0 && text[from-1] != '\n' && length < excerptLead; length++ {
		_, size := utf8.DecodeLastRuneInString(text[:from])
		from -= size
	}
	for ; to < len(text) && text[to] != '\n' && length < excerptLength; length++ {
		_, size := utf8.DecodeRuneInString(text[to:])
		to += size
	}
	end = min(max(end, start), to)
	before, marked, after := displayed(text[from:start]), displayed(text[start:end]), displayed(text[end:to])
	if from > 0 && text[from-1] != '\n' {
		before = ellipsis + before
	}
	if to < len(text) && text[to] != '\n' {
		after += ellipsis
	}
	return before + marked + after, cells(before), "^" + strings.Repeat("~", max(cells(marked)-1, 0))
}

// displayed gives a tab a fixed width, since tab stops differ between terminals.
func displayed(text string) string { return printable(strings.ReplaceAll(text, "\t", "    ")) }

// cells returns how many columns of a terminal printable text fills.
func cells(text string) int {
	n := 0
	for _, c := range text {
		switch kind := width.LookupRune(c).Kind(); {
		case unicode.In(c, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
