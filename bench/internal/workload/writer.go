package workload

import (
	"bytes"
	"encoding/json/jsontext"
	"math/rand/v2"
	"slices"
	"strings"
)

// node is a JSON value that keeps the order of its keys and the spelling of its numbers.
type node struct {
	kind     jsontext.Kind
	key      string // in the parent, if that is an object
	text     string // of a scalar
	children []node
}

func readTree(data []byte) node { return readNode(jsontext.NewDecoder(bytes.NewReader(data)), "") }

func readNode(d *jsontext.Decoder, key string) node {
	token := must(d.ReadToken())
	n := node{kind: token.Kind(), key: key, text: token.String()}
	if n.kind != '{' && n.kind != '[' {
		return n
	}
	for d.PeekKind() != '}' && d.PeekKind() != ']' {
		if key = ""; n.kind == '{' {
			key = must(d.ReadToken()).String()
		}
		n.children = append(n.children, readNode(d, key))
	}
	must(d.ReadToken())
	return n
}

// defect is a mistake that a model keeps up through a whole reply.
type defect uint

const (
	trailingCommas defect = 1 << iota
	singleQuotes
	bareKeys
	comments
	pythonLiterals
	rawLineBreaks
	innerQuotes
	defectCount = iota
)

var python = map[string]string{"true": "True", "false": "False", "null": "None"}

type writer struct {
	out      strings.Builder
	random   *rand.Rand
	form     Form
	indented bool
	defects  defect
}

func (w *writer) has(d defect) bool { return w.defects&d != 0 }

func (w *writer) document(root node) string {
	w.out.Reset()
	w.value(root, 0)
	return strings.Clone(w.out.String()) // without the builder's spare room
}

func (w *writer) value(n node, depth int) {
	switch {
	case n.kind == '{':
		w.container(n, depth, '}')
	case n.kind == '[':
		w.container(n, depth, ']')
	case n.kind == '"':
		w.quoted(n.text)
	case n.kind != '0' && w.has(pythonLiterals):
		w.out.WriteString(python[n.text])
	default:
		w.out.WriteString(n.text)
	}
}

func (w *writer) container(n node, depth int, closingDelimiter byte) {
	isObject, children := n.kind == '{', slices.Clone(n.children)
	switch {
	case isObject && w.form == Shuffled:
		w.random.Shuffle(len(children), func(i, j int) { children[i], children[j] = children[j], children[i] })
	case isObject && w.form == Reversed:
		slices.Reverse(children)
	}
	w.out.WriteByte(byte(n.kind))
	for i, child := range children {
		w.newLine(depth + 1)
		if isObject {
			w.key(child.key)
		}
		w.value(child, depth+1)
		if i < len(children)-1 || w.has(trailingCommas) {
			w.out.WriteByte(',')
		}
		// After the last member, a comment may stand for absent ones, which is an error.
		if isObject && i < len(children)-1 && w.has(comments) && w.random.IntN(5) == 0 {
			w.out.WriteString(" // " + Words(w.random, 2, 5))
		}
	}
	w.newLine(depth)
	w.out.WriteByte(closingDelimiter)
}

func (w *writer) newLine(depth int) {
	if w.indented {
		w.out.WriteString("\n" + strings.Repeat("  ", depth))
	}
}

func (w *writer) key(key string) {
	if w.has(bareKeys) {
		w.out.WriteString(key)
	} else {
		w.quoted(key)
	}
	w.out.WriteByte(':')
	if w.indented {
		w.out.WriteByte(' ')
	}
}

func (w *writer) quoted(text string) {
	quote := '"'
	if w.has(singleQuotes) {
		quote = '\''
	}
	// In source code, unescaped quotes leave the end of the string in doubt.
	bareQuotes := w.has(innerQuotes) && !strings.Contains(text, "{")
	w.out.WriteRune(quote)
	for _, c := range text {
		switch {
		case c == '\\', c == quote && !bareQuotes:
			w.out.WriteString(`\` + string(c))
		case c == '\n' && !w.has(rawLineBreaks):
			w.out.WriteString(`\n`)
		case c == '\t' && !w.has(rawLineBreaks):
			w.out.WriteString(`\t`)
		default:
			w.out.WriteRune(c)
		}
	}
	w.out.WriteRune(quote)
}
