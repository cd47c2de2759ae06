package prompt

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
)

// writer spells out the target of a reference in place, unless a name is shorter
// or the only way.
type writer struct {
	surveying bool
	targets   map[*schema.Node]*target
	named     []*schema.Node // in order of first use
	taken     map[string]bool
	variants  map[*schema.Node]bool // the objects that the root can be, if it is a union
	tagged    map[*schema.Node]bool // the parts of the objects of any union
}

type target struct {
	uses            int
	sample          string // the start of its text
	open, recursive bool
	name            string
}

// Text this long is always worth a name when it repeats.
const sampleLength = 200

// newWriter writes root once, only to learn how its definitions are used.
func newWriter(root *schema.Node) *writer {
	w := &writer{surveying: true, targets: map[*schema.Node]*target{}, taken: map[string]bool{}, tagged: map[*schema.Node]bool{}}
	w.expression(root, "", 0)
	w.surveying = false
	return w
}

func (w *writer) survey(n *schema.Node) expression {
	t := w.targets[n]
	if t == nil {
		t = &target{open: true}
		w.targets[n] = t
		e := w.expression(n, n.Name, 0)
		text := e.heading() + e.text
		t.sample, t.open = text[:min(len(text), sampleLength)], false
	}
	t.uses++
	t.recursive = t.recursive || t.open
	return expression{text: t.sample}
}

var notInName = regexp.MustCompile(`[^\pL\pN_]+`)

func (w *writer) reference(n *schema.Node, depth int) expression {
	if w.surveying {
		return w.survey(n)
	}
	t := w.targets[n]
	if t.name != "" {
		return expression{text: t.name}
	}
	// A capital keeps it apart from string, int and the like.
	base := notInName.ReplaceAllString(n.Name, "")
	if base == "" || base[0] < 'A' {
		base = "T" + base
	} else if base[0] <= 'z' {
		base = strings.ToUpper(base[:1]) + base[1:]
	}
	saved := (t.uses-1)*len(t.sample) - (t.uses+1)*len(base) - len("\ntype =")
	if !t.recursive && (t.uses == 1 || saved <= 0 && len(t.sample) < sampleLength) {
		return w.expression(n, n.Name, depth)
	}
	t.name = base
	for i := 2; w.taken[t.name]; i++ {
		t.name = base + strconv.Itoa(i)
	}
	w.taken[t.name] = true
	w.named = append(w.named, n)
	return expression{text: t.name}
}

func (w *writer) definitions() string {
	var out strings.Builder
	for i := 0; i < len(w.named); i++ { // Writing one can name more.
		n := w.named[i]
		e := w.expression(n, n.Name, 0)
		out.WriteString("\n" + e.heading() + "type " + w.targets[n].name + "=" + e.text)
	}
	return out.String()
}
