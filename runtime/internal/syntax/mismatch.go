package syntax

import (
	"slices"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
)

// mismatchStrategy is a way to read a closing delimiter of the wrong type.
type mismatchStrategy uint8

const (
	rejectMismatch  mismatchStrategy = iota
	replaceMismatch                  // it stands for the expected one
	insertExpected                   // the expected one is missing before it
	skipMismatch                     // it is surplus
)

// resolveMismatch parses the value at offset with each strategy. It returns the
// only tree in which the delimiters balance, or else failure.
func (p *Parser) resolveMismatch(offset int, failure Result) Result {
	var balanced []Result
	for _, strategy := range []mismatchStrategy{replaceMismatch, insertExpected, skipMismatch} {
		result := p.parseRoot(offset, strategy)
		p.Budget.Charge(p.offset - offset)
		next, _ := p.source.SkipWhitespace(result.End)
		c, _ := p.source.PeekDelimiter(next)
		if result.Err == nil && !result.isLeftOpen && c != ',' && !isClosingDelimiter(c) && (next > result.End || c != '[' && c != '"') {
			balanced = append(balanced, result)
		}
	}
	differs := func(other Result) bool {
		return !slices.EqualFunc(balanced[0].Tree, other.Tree, func(a, b Node) bool { return a.Start == b.Start && a.Size == b.Size })
	}
	if balanced == nil || slices.ContainsFunc(balanced, differs) {
		return failure
	}
	return balanced[0]
}

// skipSurplusDelimiter skips the closing delimiter c if the strategy takes it for surplus.
func (p *Parser) skipSurplusDelimiter(c rune, size int) bool {
	if p.strategy != skipMismatch || c == p.stack[len(p.stack)-1] || p.result.Err != nil {
		return false
	}
	p.addFix(diagnostic.FixClosingDelimiter, p.offset, p.offset+size)
	p.offset += size
	return true
}

// consumeClosingDelimiter ends the innermost container at the closing delimiter c.
func (p *Parser) consumeClosingDelimiter(c rune, size int) {
	depth := len(p.stack)
	switch expected := p.stack[depth-1]; {
	case c == expected:
		p.consumeDelimiter(size)
	case c == ')' || expected == ')': // [0, 1) is an interval.
		p.fail(p.offset, string(expected))
	case p.strategy == replaceMismatch:
		p.addFix(diagnostic.FixClosingDelimiter, p.offset, p.offset+size)
		p.offset += size
	case p.strategy == insertExpected && depth > 1:
		p.addFix(diagnostic.FixClosingDelimiter, p.offset, p.offset)
	case p.result.Err == nil:
		p.fail(p.offset, string(expected))
		p.result.Err.isMismatch = true
	}
}
