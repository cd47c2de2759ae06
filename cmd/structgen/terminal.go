package main

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"
)

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// colour is the parameter of an ANSI escape sequence.
type colour string

const (
	bold   colour = "1"
	red    colour = "1;31"
	yellow colour = "1;33"
)

// palette says whether to use colour.
type palette bool

func paletteFor(f *os.File) palette {
	return palette(isTerminal(f) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb")
}

func (p palette) paint(c colour, text string) string {
	if !p {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[0m"
}

// steersTerminal reports whether c could move the cursor, begin an escape
// sequence or reorder the text around it.
func steersTerminal(c rune) bool {
	return unicode.In(c, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

// printable spells out, as Go escapes, what steers a terminal or is no UTF-8.
func printable(text string) string {
	var out strings.Builder
	for text != "" {
		c, size := utf8.DecodeRuneInString(text)
		if steersTerminal(c) || c == utf8.RuneError && size == 1 {
			out.WriteString(strings.Trim(strconv.QuoteToASCII(text[:size]), `"`))
		} else {
			out.WriteRune(c)
		}
		text = text[size:]
	}
	return out.String()
}

// printableJSON is printable for a JSON text, whose meaning it keeps.
func printableJSON(text string) string {
	var out strings.Builder
	for _, c := range text {
		if c > '~' && steersTerminal(c) { // JSON has escaped the lower ones, but for its own layout.
			fmt.Fprintf(&out, `\u%04x`, c)
		} else {
			out.WriteRune(c)
		}
	}
	return out.String()
}

// printError prints an error that may have several lines, and may quote the user's files.
func printError(w io.Writer, err error) {
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintln(w, displayed(strings.TrimRight(line, "\r\n")))
	}
}
