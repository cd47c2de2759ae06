// Package runtime is what the parsers that structgen generates run on.
//
// For a type Ticket, the generator writes a function and a variable:
//
//	ticket, err := ParseTicket(reply)                // find, fix, decode and validate
//	ticket, err = TicketParser.Ask(ctx, model, task) // request, parse and repair
//
// Everything else is a method of [Parser]. A failure gives the zero value and
// an [*Error], which holds the evidence.
//
// Strings in a returned value may share memory with the reply, and so keep it alive.
package runtime

import (
	"encoding/json"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/structgen/structgen/runtime/internal/candidate"
	"github.com/structgen/structgen/runtime/internal/pipeline"
	"github.com/structgen/structgen/runtime/scan"
	"github.com/structgen/structgen/runtime/schema"
)

// Parser gets values of type T out of replies. It is safe for concurrent use.
type Parser[T any] struct {
	spec     schema.Spec
	decode   func(*scan.Reader, *T)
	getRoot  func() *pipeline.Root
	decoders sync.Pool // of *decoder[T]
}

// NewParser is for generated code.
func NewParser[T any](decode func(*scan.Reader, *T), spec schema.Spec) *Parser[T] {
	p := &Parser[T]{spec: spec, decode: decode}
	p.getRoot = sync.OnceValue(func() *pipeline.Root { return pipeline.NewRoot(&p.spec) })
	return p
}

// Schema returns the JSON Schema of T: self-contained, in draft 2020-12.
func (p *Parser[T]) Schema() json.RawMessage { return json.RawMessage(p.spec.Schema) }

// RequiredKeys returns the top-level keys that a reply must have, in source order.
func (p *Parser[T]) RequiredKeys() []string { return slices.Clone(p.spec.Required) }

// LineageFields returns the top-level keys that identify where a value came
// from, in source order. Repair never changes or invents their values.
func (p *Parser[T]) LineageFields() []string { return slices.Clone(p.spec.Lineage) }

// Parse finds the JSON in text, fixes it, decodes it and validates it.
func (p *Parser[T]) Parse(text string, opts ...Option) (value T, err error) {
	if len(opts) == 0 && len(text) <= DefaultMaxBytes && p.decodeValid(text, DefaultMaxDepth, &value) {
		return value, nil
	}
	c := p.newCall(opts)
	c.skipsTier1 = len(opts) == 0 // It has just failed.
	return c.takeValue(c.parseCompletion(Completion{Text: text}))
}

// decoder is the state of tier 1. It is pooled, since what is passed to a function value escapes to the heap.
type decoder[T any] struct {
	reader scan.Reader
	value  T
}

// decodeValid is tier 1. If text has one valid value and only inert text around it, it stores that in *v.
func (p *Parser[T]) decodeValid(text string, maxDepth int, v *T) (ok bool) {
	start := candidate.FindOnlyValue(text)
	if start < 0 {
		return false
	}
	d, _ := p.decoders.Get().(*decoder[T])
	if d == nil {
		d = new(decoder[T])
	}
	if end := scan.Decode(&d.reader, text, start, maxDepth, &d.value, p.decode); end == len(text) {
		ok = true
	} else if end >= 0 {
		isContainer := text[start] == '{' || text[start] == '['
		ok = isContainer && candidate.IsInertSuffix(text[end:]) || strings.Trim(text[end:], " \t\r\n") == ""
	}
	if ok {
		*v = d.value
	}
	d.value = *new(T)
	p.decoders.Put(d)
	return ok
}

// Report is all that there is to say about one reply.
type Report[T any] struct {
	Value T     // zero unless Err is nil
	Err   error // what Parse returns
	// Salvaged is zero unless Err is set. It has the items and fields that
	// were complete and valid, and need not satisfy the schema.
	Salvaged   T
	Fixes      []Fix
	Violations []Violation // all of them, where the evidence has ten
}

// Explain is Parse with a full report.
func (p *Parser[T]) Explain(text string, opts ...Option) Report[T] {
	c := p.newCall(opts)
	c.Explain = true
	var report Report[T]
	report.Value, report.Err = c.takeValue(c.parseCompletion(Completion{Text: text}))
	if c.result != nil {
		report.Fixes, report.Violations = c.redactFixes(c.result.Fixes), c.redactViolations(c.result.Violations, text)
		if report.Err != nil && c.decodeResult() == nil {
			report.Salvaged = c.value
		}
	}
	return report
}

// All yields every value in a reply that holds several, such as JSON Lines or
// repeated tool calls, and an error for each that fails. A reply with none
// yields one error. The limits apply to each value.
func (p *Parser[T]) All(text string, opts ...Option) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		c := p.newCall(opts)
		c.parseRecords(text, func(err error) bool { return yield(c.takeValue(err)) })
	}
}

// call is a session with the value that it decodes into.
type call[T any] struct {
	session
	parser *Parser[T]
	value  T
}

func (p *Parser[T]) newCall(opts []Option) *call[T] {
	c := &call[T]{parser: p}
	c.spec, c.getRoot, c.target = &p.spec, p.getRoot, c
	c.configure(opts)
	return c
}

// takeValue returns the decoded value or, if err is not nil, the zero value.
func (c *call[T]) takeValue(err error) (value T, _ error) {
	if err == nil {
		value = c.value
	}
	return value, err
}

func (c *call[T]) decodeValid(text string) bool {
	return c.parser.decodeValid(text, c.MaxDepth, &c.value)
}

func (c *call[T]) decodeResult() error {
	c.value = *new(T)
	text, references := c.result.Encode()
	if text == "" {
		return nil
	}
	return scan.DecodeTrusted(text, references, &c.value, c.parser.decode)
}

func (c *call[T]) acceptsCheck(check any) bool {
	own, _ := check.(func(T) error)
	return own != nil
}

func (c *call[T]) runCheck(check any) error { return check.(func(T) error)(c.value) }
