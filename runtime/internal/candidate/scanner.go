package candidate

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/internal/limit"
	"github.com/structgen/structgen/runtime/internal/literal"
	"github.com/structgen/structgen/runtime/internal/syntax"
	"github.com/structgen/structgen/runtime/schema"
)

// Options configure a Scanner.
type Options struct {
	MaxCandidates int
	IsAnswerTag   func(name string) bool
	// Records makes damage end with its line, and applies the limits to each line.
	Records bool
}

// Scanner scans one reply.
type Scanner struct {
	Options
	Source *syntax.Source
	Parser *syntax.Parser

	items          []item
	proseStart     int
	candidateCount int
	hasAttempt     bool       // a candidate so far is more than brackets in a sentence
	current        *Candidate // being parsed, or parsed last
	fence          string     // the backticks or tildes of the open fence
	closingTag     string     // of the last opening tag
	blockEnd       int        // of the last block that is scanned although it is reasoning or code
	isInReasoning  bool       // that block is reasoning
	hasChannel     bool
	reasoningEnd   int // of the last closing marker that had no opening one
	openReasoning  Span

	// These are used with Records.
	hasRecordLine       bool
	lineEnd, nextRecord int
	lineBudget          limit.Budget
}

// startsItem marks the bytes that can start anything but prose. The last two start ◁, a byte-order mark and ｛.
var startsItem = [256]bool{'{': true, '[': true, '"': true, '<': true, '`': true, '~': true, '\\': true, 'a': true, 0xe2: true, 0xef: true}

// Scan reads the source to its end, or until the parser's budget has an error.
func (s *Scanner) Scan() *Reply {
	s.hasRecordLine = s.Records && hasRecordLine(s.Source.Text)
	offset := s.skipTokenlessAnalysis()
	for s.Source.Has(offset) && s.Parser.Budget.Err == nil {
		end := offset
		if startsItem[s.Source.Text[offset]] {
			end = s.scanItem(offset)
		}
		offset = max(end, offset+1)
	}
	s.flushProse(len(s.Source.Text))
	reply := newReply(s.Source.Text, s.items)
	reply.OpenReasoning = s.openReasoning
	return reply
}

// Current returns the candidate that the parser's snapshot belongs to, unless it cannot be the answer.
func (s *Scanner) Current() *Candidate {
	if s.current == nil || s.current.IsInReasoning {
		return nil
	}
	// An array of scalars in a sentence is likely a citation.
	if nodes := s.Parser.Snapshot(); len(nodes) > 1 && nodes[0].Kind == schema.KindArray && nodes[1].Kind&schema.KindContainer == 0 && !s.current.startsClause {
		return nil
	}
	return s.current
}

// scanItem returns the end of the item at offset, or offset if it is prose.
func (s *Scanner) scanItem(offset int) int {
	switch c, size := s.Source.PeekDelimiter(offset); c {
	case '\\': // LaTeX's \[ and \{.
		return offset + 2
	case '\ufeff':
		return s.addItem(tokenItem, offset, offset+size)
	case '`', '~':
		return s.scanFence(offset)
	case '"':
		return s.scanString(offset)
	case '{', '[', '<', '◁', 'a':
		if m := s.readMarkup(offset); m.end > offset {
			return s.scanMarkup(offset, m)
		}
		if c == '{' || c == '[' {
			return s.addCandidate(s.parseCandidate(offset))
		}
	}
	return offset
}

func (s *Scanner) flushProse(end int) {
	prose := s.Source.Text[min(s.proseStart, end):end]
	if trimmed := strings.TrimSpace(prose); trimmed != "" {
		start := s.proseStart + strings.Index(prose, trimmed)
		s.items = append(s.items, item{Span: Span{start, start + len(trimmed)}})
	}
	s.proseStart = max(s.proseStart, end)
}

func (s *Scanner) addItem(kind itemKind, start, end int) int {
	s.flushProse(start)
	s.items, s.proseStart = append(s.items, item{Span: Span{start, end}, kind: kind}), end
	return end
}

func (s *Scanner) addCandidate(c *Candidate) int {
	if s.candidateCount++; s.candidateCount > s.MaxCandidates && !s.Records {
		s.Parser.Budget.Fail(fmt.Errorf("candidate count exceeds MaxCandidates=%d", s.MaxCandidates))
	}
	s.hasAttempt = s.hasAttempt || c.HasStructure() || !literal.IsLetter(literal.ByteAt(s.Source.Text, c.Start+1)) && c.startsClause
	s.addItem(valueItem, c.Start, c.End)
	s.items[len(s.items)-1].candidate = c
	// Surplus closing delimiters are no prose.
	if end := s.Source.Skip(c.End, func(r rune) bool { return r == '}' || r == ']' }); end > c.End && c.Syntax.Err == nil {
		c.Syntax.Fixes = append(c.Syntax.Fixes, diagnostic.Fix{Kind: diagnostic.FixClosingDelimiter, Start: c.End, End: end})
		s.proseStart = end
	}
	return s.proseStart
}

func (s *Scanner) beginCandidate(offset int) *Candidate {
	s.current = &Candidate{Start: offset, IsFenced: s.fence != "", IsInReasoning: s.isInReasoning && offset < s.blockEnd}
	before := strings.TrimRight(s.Source.Text[:offset], " \t\ufeff")
	s.current.startsClause = before == "" || strings.IndexByte("\n:`>", before[len(before)-1]) >= 0
	return s.current
}

func (s *Scanner) parseCandidate(offset int) *Candidate {
	c := s.beginCandidate(offset)
	if s.Records {
		s.parseRecord(c)
	} else {
		s.parseIn(s.Source, c)
	}
	return c
}

func (s *Scanner) parseIn(source *syntax.Source, c *Candidate) {
	terminator := s.closingTag
	if s.fence != "" || terminator == "" {
		terminator = "```"
	}
	c.Syntax = s.Parser.Parse(source, c.Start, terminator)
	if c.End = c.Syntax.End; c.Syntax.Err != nil {
		s.Parser.Budget.Charge(c.Syntax.Err.Offset - c.End)
		c.End, c.IsUnbalanced = s.findCandidateEnd(source, c)
	}
}

// findCandidateEnd counts brackets from the last valid token of c. If they do
// not balance, c ends with its paragraph, or with that token if it is likely prose.
func (s *Scanner) findCandidateEnd(source *syntax.Source, c *Candidate) (end int, isUnbalanced bool) {
	start, depth, hasStructure := max(c.Syntax.End, c.Start+1), c.Syntax.Err.Depth, c.HasStructure()
	if depth == 0 {
		return start, false
	}
	paragraphEnd := 0
	end, isBalanced := syntax.SkipBrackets(source, start, depth, func(offset int) bool {
		if paragraphEnd == 0 && source.Text[offset] == '\n' && strings.IndexByte("{[\r\n", source.PeekByte(offset+1)) >= 0 {
			paragraphEnd = offset
		}
		// In prose, a parenthesis closes the interval [0, 1).
		return !hasStructure && (paragraphEnd > 0 || source.Text[offset] == ')') || s.endsCandidate(offset)
	})
	s.Parser.Budget.Charge(end - start)
	switch {
	case isBalanced:
		return end, false
	case !hasStructure:
		return start, true
	}
	return cmp.Or(paragraphEnd, end), true
}

// endsCandidate reports whether a fence, or the end of reasoning that had no opening marker, is at offset.
func (s *Scanner) endsCandidate(offset int) bool {
	if s.Source.Text[offset] == '`' {
		return s.Source.Text[offset-1] == '\n' && s.Source.HasPrefix(offset, "```")
	}
	m := s.readMarkup(offset)
	return m.kind == reasoningClosing && strings.IndexByte("{[`<\r\n", s.Source.PeekByte(m.end)) >= 0
}

// scanString takes a valid JSON string for a candidate if it fills the reply or a block.
func (s *Scanner) scanString(offset int) int {
	last := len(s.items) - 1
	isFirst := last < 0 || s.items[last].kind == openingItem || s.items[last].kind == tokenItem
	if !isFirst || s.Records || len(strings.TrimRight(s.Source.Text[:offset], " \t\r\n")) > s.proseStart {
		return offset
	}
	s.Parser.Strict = true
	c := s.beginCandidate(offset)
	c.Syntax = s.Parser.Parse(s.Source, offset, "")
	s.Parser.Strict = false
	next, _ := s.Source.SkipWhitespace(c.Syntax.End)
	if c.End = c.Syntax.End; c.Syntax.Err != nil || s.Source.Has(next) && s.Source.Text[next] != '`' && s.Source.Text[next] != '<' {
		s.current = nil
		return offset
	}
	return s.addCandidate(c)
}
