package main

import (
	"os"
	"strings"
	"testing"

	"github.com/structgen/structgen/cmd/structgen/internal/driver"
	"github.com/structgen/structgen/runtime"
)

func TestExcerpt(t *testing.T) {
	repeat := strings.Repeat
	for name, c := range map[string]struct {
		before, marked, after string
		at                    position
		line                  string
		indent, cells         int
	}{
		"empty":           {"", "", "", position{1, 1}, "", 0, 1},
		"middle line":     {"a\nb ", "cd", " e\nf", position{2, 3}, "b cd e", 2, 2},
		"several lines":   {"", "ab\ncd", "", position{1, 1}, "ab", 0, 2},
		"line break":      {"ab", "\n", "c", position{1, 3}, "ab", 2, 1},
		"after last line": {"ab\n", "", "", position{1, 3}, "ab", 2, 1},
		"tabs":            {"\t\t", "a", "", position{1, 3}, "        a", 8, 1},
		"wide":            {"任😀，", "务", "", position{1, 4}, "任😀，务", 6, 2},
		"combining":       {"e\u0301", "a", "", position{1, 3}, "e\u0301a", 1, 1},
		"control":         {"\x1b\xff\r", "\u202e", "", position{1, 4}, `\x1b\xff\r\u202e`, 10, 6},
		"long": {
			repeat("é", 5000), repeat("a", 5000), "", position{1, 5001},
			"..." + repeat("é", 60) + repeat("a", 40) + "...", 63, 40,
		},
	} {
		t.Run(name, func(t *testing.T) {
			text, start := c.before+c.marked+c.after, len(c.before)
			wantEqual(t, newCursor(text).advance(start), c.at)
			line, indent, marker := excerpt(text, start, start+len(c.marked))
			wantEqual(t, line, c.line)
			wantEqual(t, indent, c.indent)
			wantEqual(t, marker, "^"+repeat("~", c.cells-1))
		})
	}
}

func TestColour(t *testing.T) {
	report := newReplyReport("f", "x", driver.Result{Fixes: []runtime.Fix{{Kind: runtime.FixComment, End: 1}}})
	var out strings.Builder
	report.writeDiagnostics(&out, "x", true)
	wantEqual(t, out.String(), "\x1b[1mf:1:1:\x1b[0m \x1b[1;33mfixed:\x1b[0m comment [comment]\n   1 | x\n     | \x1b[1;33m^\x1b[0m\n")
}

func TestPaletteOfATerminal(t *testing.T) {
	terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil || !isTerminal(terminal) {
		t.Skip("no pseudo-terminal to be had")
	}
	defer terminal.Close()
	for _, c := range []struct {
		noColor, term string
		want          palette
	}{{"", "xterm", true}, {"1", "xterm", false}, {"", "dumb", false}} {
		t.Setenv("NO_COLOR", c.noColor)
		t.Setenv("TERM", c.term)
		wantEqual(t, paletteFor(terminal), c.want)
	}
}
