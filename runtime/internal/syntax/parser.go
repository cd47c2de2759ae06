// Package syntax is the error-recovering JSON parser of tier 2. It turns one
// candidate into a flat tree, and fixes quotes, escapes, commas and delimiters
// on the way:
//
//	parser := syntax.NewParser(syntax.Options{MaxDepth: 100}, &budget)
//	result := parser.Parse(&syntax.Source{Text: `{a: 'b',}`}, 0, "")
//
// It knows the schema's property names but not their types. What depends on
// those is recorded as [Flags] for package coerce.
package syntax

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/internal/limit"
	"github.com/structgen/structgen/runtime/schema"
)

// Options configure a Parser.
type Options struct {
	Keys        schema.KeySet // the property names at every depth
	MaxDepth    int
	Strict      bool // any fix is an error
	RecordFixes bool
}

// Result is the outcome of parsing one value.
type Result struct {
	Tree Tree
	// End is the offset after the value or, if Err is set, after the last token that was accepted.
	End   int
	Fixes []diagnostic.Fix // without paths
	Err   *Error
	// LastQuote is the quote that closes the value's last scalar, or 0 if that is no string.
	LastQuote rune

	isLeftOpen bool // closing delimiters were supplied at its end
}

// Error is a syntax error that cannot be fixed.
type Error struct {
	Offset      int
	Expected    string
	IsTruncated bool
	Depth       int // the number of containers that are open at Result.End

	isMismatch bool
}

// Parser parses the candidates of one reply.
type Parser struct {
	Options
	Budget *limit.Budget

	source     *Source
	terminator string
	strategy   mismatchStrategy
	offset     int
	stack      []rune // the closing delimiter of each open container
	nodes      []Node // of all candidates, so that they share allocations
	root       int    // the index in nodes of this candidate
	fixCount   int
	result     Result
	firstErr   *Error // if parsing has resumed after it

	hasInnerQuote bool // the last string had an unescaped quote
}

// NewParser returns a parser that charges its lookahead to budget.
func NewParser(options Options, budget *limit.Budget) *Parser {
	return &Parser{Options: options, Budget: budget}
}

// Parse parses the value at offset. The terminator is the closing fence or tag
// of the enclosing block, or empty.
func (p *Parser) Parse(source *Source, offset int, terminator string) Result {
	p.source, p.terminator, p.root = source, terminator, len(p.nodes)
	if !p.Strict && p.isEscapedValue(offset) {
		return p.parseEscapedValue(offset)
	}
	result := p.parseRoot(offset, rejectMismatch)
	if result.Err != nil && result.Err.isMismatch && !p.Strict {
		return p.resolveMismatch(offset, result)
	}
	return result
}

// ParseComplete parses a text that must consist of one value and whitespace.
func (p *Parser) ParseComplete(text string, offset int) Result {
	source := &Source{Text: text}
	start, _ := source.SkipWhitespace(offset)
	result := p.Parse(source, start, "")
	end, _ := source.SkipWhitespace(result.End)
	if result.Err == nil && end < len(text) {
		result.Err = &Error{Offset: end, Expected: "nothing after the value"}
	}
	return result
}

// ParseEmbedded parses JSON that was the content of the string node, and
// returns nil on an error. All nodes of the tree get the offsets of node.
func (p *Parser) ParseEmbedded(text string, node *Node, strict bool) Tree {
	p.Budget.Charge(len(text))
	embedded := NewParser(Options{Keys: p.Keys, MaxDepth: p.MaxDepth - len(p.stack), Strict: strict}, p.Budget)
	result := embedded.ParseComplete(text, 0)
	if result.Err != nil || result.Tree[0].Has(IsUnterminated) {
		return nil
	}
	for i := range result.Tree {
		n := &result.Tree[i]
		n.Start, n.End, n.Flags = node.Start, node.End, n.Flags|IsFixed
	}
	return result.Tree
}

// Snapshot returns the nodes of the candidate that is being parsed, or that was
// parsed last. Call it from Source.Wait.
func (p *Parser) Snapshot() []Node {
	if p.strategy != rejectMismatch || p.result.Err != nil || p.firstErr != nil {
		return nil
	}
	return p.nodes[p.root:]
}

func (p *Parser) parseRoot(offset int, strategy mismatchStrategy) Result {
	p.offset, p.strategy, p.root, p.result = offset, strategy, len(p.nodes), Result{End: offset}
	p.firstErr = nil
	p.parseValue()
	p.result.Tree = slices.Clip(p.nodes[p.root:])
	if p.firstErr != nil {
		p.firstErr.Depth = cmp.Or(p.result.Err, &Error{}).Depth
		p.result.Err = p.firstErr
	}
	return p.result
}

func (p *Parser) parseValue() {
	index, fixCount := p.openNode(), p.fixCount
	switch c, size := p.source.PeekDelimiter(p.offset); {
	case p.result.Err != nil: // A key always has a value node.
	case !p.Budget.Charge(0):
		p.fail(p.offset, "a reply within the limits")
	case c == '{':
		p.parseContainer(index, schema.KindObject, '}', size)
	case c == '[':
		p.parseContainer(index, schema.KindArray, ']', size)
	case c == '(':
		p.addFix(diagnostic.FixPunctuation, p.offset, p.offset+1)
		p.parseContainer(index, schema.KindArray, ')', size)
	case isQuote(c):
		p.parseString(index)
	default:
		p.parseToken(index)
	}
	p.closeNode(index, fixCount)
}

func (p *Parser) openNode() (index int) {
	if len(p.nodes) == cap(p.nodes) { // Doubling copies less than append does for a long slice.
		p.nodes = slices.Grow(p.nodes, max(len(p.nodes), min((len(p.source.Text)-p.offset)/8, 64), 1))
	}
	p.nodes = append(p.nodes, Node{Start: int32(p.offset)})
	return len(p.nodes) - 1
}

// closeNode completes the node at index. The fixCount is that when it was opened.
func (p *Parser) closeNode(index, fixCount int) {
	node := &p.nodes[index]
	node.End, node.Size = int32(p.offset), int32(len(p.nodes)-index)
	if p.fixCount > fixCount {
		node.Flags |= IsFixed
	}
	if p.result.Err != nil || p.firstErr != nil && int(node.Start) <= p.firstErr.Offset {
		node.Flags |= IsIncomplete
	}
	if p.result.Err == nil {
		p.result.End = p.offset
	}
}

// checkDepth reports whether another container may be opened.
func (p *Parser) checkDepth() bool {
	if len(p.stack) >= p.MaxDepth {
		p.Budget.Fail(fmt.Errorf("nesting depth exceeds MaxDepth=%d", p.MaxDepth))
		p.fail(p.offset, "less nesting")
	}
	return p.result.Err == nil
}

func (p *Parser) addFix(kind diagnostic.FixKind, start, end int) {
	p.fixCount++
	if p.Strict {
		p.fail(start, "valid JSON")
	} else if p.RecordFixes {
		p.result.Fixes = append(p.result.Fixes, diagnostic.Fix{Kind: kind, Start: start, End: end})
	}
}

// fail records the first error. One at the end of the input is a truncation.
func (p *Parser) fail(offset int, expected string) {
	if p.result.Err == nil {
		p.result.Err = &Error{Offset: offset, Expected: expected, Depth: len(p.stack)}
		p.result.Err.IsTruncated = !p.source.Has(offset)
	}
}

// consumeDelimiter advances past a delimiter of size bytes. A longer one than 1 is full-width.
func (p *Parser) consumeDelimiter(size int) {
	if size > 1 {
		p.addFix(diagnostic.FixPunctuation, p.offset, p.offset+size)
	}
	p.offset += size
}

// isTerminator reports whether the enclosing block's closing fence or tag is at offset.
func (p *Parser) isTerminator(offset int) bool {
	if p.terminator == "" || !p.source.HasPrefix(offset, p.terminator) {
		return false
	}
	next, _ := p.source.PeekRune(offset + len(p.terminator))
	return p.terminator[0] == '<' || !schema.IsWordRune(next) // A label makes it an opening fence.
}
