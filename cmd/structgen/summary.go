package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/structgen/structgen/cmd/structgen/internal/driver"
	"github.com/structgen/structgen/runtime"
)

// maxRows is how many of the commonest a table shows. -json has them all.
const maxRows = 10

// summary is the account of a log, and what -json prints for it.
type summary struct {
	Replies int     `json:"replies"`
	Clean   int     `json:"clean"`
	Mended  int     `json:"mended"`
	Failed  int     `json:"failed"`
	Skipped int     `json:"skipped"` // lines that hold no reply
	Fixes   ranking `json:"fixes"`   // of the mended replies, by kind
	Causes  ranking `json:"causes"`  // of the failed replies
	Paths   ranking `json:"paths"`   // at which replies break the schema
}

func (s *summary) add(at place, result driver.Result) {
	s.Replies++
	switch statusOf(result) {
	case clean:
		s.Clean++
	case mended:
		s.Mended++
		for _, fix := range result.Fixes {
			s.Fixes.note(string(fix.Kind), foldIndexes(fix.Path), s.Replies, at)
		}
	case failed:
		s.Failed++
		s.Causes.note(result.Cause, "", s.Replies, at)
		// Where a reply breaks off says nothing about the field that it breaks off in.
		if result.Cause == string(runtime.SchemaInvalid) {
			for _, v := range result.Violations {
				s.Paths.note(foldIndexes(v.Path), v.Expected, s.Replies, at)
			}
		}
	}
}

// foldIndexes makes the paths of all the items of a list one: /risks/*.
func foldIndexes(pointer string) string {
	steps := strings.Split(pointer, "/")
	for i, step := range steps {
		if step != "" && strings.Trim(step, "0123456789") == "" {
			steps[i] = "*"
		}
	}
	return strings.Join(steps, "/")
}

// ranking counts the replies in which each name occurs and, below each, those with each detail.
type ranking map[string]*tally

type tally struct {
	name    string
	replies int
	latest  int // the number of the reply counted last, so that each counts once
	first   place
	details ranking
}

func (r *ranking) note(name, detail string, reply int, at place) {
	r.count(name, reply, at).details.count(detail, reply, at)
}

func (r *ranking) count(name string, reply int, at place) *tally {
	if *r == nil {
		*r = ranking{}
	}
	t := (*r)[name]
	if t == nil {
		t = &tally{name: name, first: at}
		(*r)[name] = t
	}
	if t.latest != reply {
		t.latest = reply
		t.replies++
	}
	return t
}

func (r *ranking) sorted() []*tally {
	return slices.SortedFunc(maps.Values(*r), func(a, b *tally) int {
		return cmp.Or(cmp.Compare(b.replies, a.replies), cmp.Compare(a.name, b.name))
	})
}

// row is a name of a ranking, with its commonest detail and the first reply to have that.
type row struct {
	Name    string `json:"name"`
	Replies int    `json:"replies"`
	Mostly  string `json:"mostly"`
	Example place  `json:"example"`
}

func (r *ranking) rows() []row {
	rows := []row{}
	for _, t := range r.sorted() {
		detail := t.details.sorted()[0]
		rows = append(rows, row{t.name, t.replies, detail.name, detail.first})
	}
	return rows
}

func (r *ranking) MarshalJSON() ([]byte, error) { return json.Marshal(r.rows()) }

func (s *summary) writeTables(w io.Writer) error {
	counted := func(name string, replies int) []string {
		return []string{name, strconv.Itoa(replies), fmt.Sprintf("%.1f%%", 100*float64(replies)/float64(s.Replies))}
	}
	outcomes := [][]string{{"outcome", "replies", "share"}, counted("clean", s.Clean), counted("mended", s.Mended), counted("failed", s.Failed)}
	if s.Skipped > 0 {
		outcomes = append(outcomes, []string{"skipped lines", strconv.Itoa(s.Skipped)})
	}
	tables := []string{align(outcomes)}
	for _, section := range []struct {
		name, detail string
		rows         []row
	}{
		{"fix", "mostly at", s.Fixes.rows()},
		{"failure", "", s.Causes.rows()},
		{"failing path", "mostly expected", s.Paths.rows()},
	} {
		if len(section.rows) == 0 {
			continue
		}
		table := [][]string{{section.name, "replies", "share", "example", section.detail}}
		for _, r := range section.rows[:min(len(section.rows), maxRows)] {
			line := append(counted(cell(r.Name), r.Replies), printable(r.Example.String()))
			if section.detail != "" {
				line = append(line, cell(r.Mostly))
			}
			table = append(table, line)
		}
		text := align(table)
		if more := len(section.rows) - maxRows; more > 0 {
			text += fmt.Sprintf("and %d more; -json lists them\n", more)
		}
		tables = append(tables, text)
	}
	_, err := io.WriteString(w, strings.Join(tables, "\n"))
	return err
}

func cell(text string) string { return printable(runtime.Preview(cmp.Or(text, "(root)"), excerptLead)) }

// align lays out a table whose second and third columns are numbers.
// text/tabwriter would take a wide character for a narrow one.
func align(table [][]string) string {
	widths := make([]int, len(table[0]))
	for _, line := range table {
		for i, text := range line {
			widths[i] = max(widths[i], cells(text))
		}
	}
	var out strings.Builder
	for _, line := range table {
		padded := make([]string, len(line))
		for i, text := range line {
			padding := strings.Repeat(" ", widths[i]-cells(text))
			if padded[i] = text + padding; i == 1 || i == 2 {
				padded[i] = padding + text
			}
		}
		out.WriteString(strings.TrimRight(strings.Join(padded, "  "), " ") + "\n")
	}
	return out.String()
}
