// Package candidate divides a reply into JSON values, prose and markup. It
// knows fences, tags, template tokens and reasoning, and calls package syntax
// at each opening bracket. It does not decide which value is the answer.
package candidate

import (
	"strings"

	"github.com/structgen/structgen/runtime/internal/syntax"
	"github.com/structgen/structgen/runtime/schema"
)

// Span is a range of byte offsets in a reply.
type Span struct{ Start, End int }

// Reply is a scanned text, or one line of it.
type Reply struct {
	Text string // of the entire reply
	Span
	Candidates []*Candidate
	Prose      []Span // the text outside values, markup, reasoning and code
	// Scalar is the text that fills the reply, or its only fence or answer tag. It may be empty.
	Scalar Span
	// OpenReasoning is a reasoning block that is never closed. It may be empty.
	OpenReasoning Span
}

// Candidate is a JSON value in a reply, possibly with a syntax error.
type Candidate struct {
	Start    int
	End      int // for a syntax error, where its brackets balance or it visibly ends
	Syntax   syntax.Result
	LimitErr error // with Options.Records, the limit that its line exceeds

	IsUnbalanced  bool // it has a syntax error, and no closing bracket
	IsInReasoning bool // it can conflict with the answer, but not be it
	IsFenced      bool
	FillsBlock    bool // it is the entire content of a fence, code span or answer tag
	StartsLine    bool
	EndsLine      bool
	FollowsColon  bool

	startsClause bool // it follows a line break, a colon or markup; known before it is parsed
}

// StandsAlone reports whether c shares its lines or its block with no prose.
func (c *Candidate) StandsAlone() bool { return c.FillsBlock || c.StartsLine && c.EndsLine }

// IsAdmitted reports whether c's position lets it be the answer. Brackets
// around scalars, or around nothing, also occur in prose and in code.
func (c *Candidate) IsAdmitted() bool {
	tree := c.Syntax.Tree
	switch isAnnounced := c.FollowsColon && c.EndsLine; {
	case c.StandsAlone():
		return true
	case len(tree) == 1:
		return tree[0].Kind == schema.KindObject && isAnnounced
	default:
		return isAnnounced || c.HasStructure()
	}
}

// HasStructure reports whether c has a member or a nested container, which brackets in prose rarely have.
func (c *Candidate) HasStructure() bool {
	for _, node := range c.Syntax.Tree[1:] {
		if node.Has(syntax.IsKey) || node.Kind == schema.KindObject || node.Kind == schema.KindArray && !node.Has(syntax.IsIncomplete) {
			return true
		}
	}
	return false
}

type itemKind uint8

const (
	proseItem itemKind = iota
	valueItem
	tokenItem // a template token or reasoning
	codeItem  // text that holds no candidate
	tagItem   // any tag but an answer tag
	openingItem
	closingItem
)

// item is a part of a reply. Only whitespace lies between consecutive items.
type item struct {
	Span
	kind      itemKind
	candidate *Candidate
}

// newReply derives the position of each candidate from the items around it.
func newReply(text string, items []item) *Reply {
	reply := &Reply{Text: text, Span: Span{0, len(text)}}
	var blockCount, contentCount int
	var content, blockContent Span
	for i, current := range items {
		switch current.kind {
		case proseItem:
			reply.Prose, content = append(reply.Prose, current.Span), current.Span
			if isEnclosed(items, i) {
				blockContent = current.Span
			}
		case valueItem:
			reply.Candidates = append(reply.Candidates, current.candidate)
			locateCandidate(text, items, i)
		case openingItem:
			if i == 0 || items[i-1].kind != openingItem {
				blockCount++
			}
		}
		if current.kind != tokenItem {
			contentCount++
		}
	}
	if contentCount == 1 {
		reply.Scalar = content
	} else if blockCount == 1 {
		reply.Scalar = blockContent
	}
	return reply
}

// isEnclosed reports whether items[index] fills a block.
func isEnclosed(items []item, index int) bool {
	return index > 0 && items[index-1].kind == openingItem && index+1 < len(items) && items[index+1].kind == closingItem
}

func locateCandidate(text string, items []item, index int) {
	c := items[index].candidate
	before := strings.TrimRight(text[:c.Start], " \t")
	after := strings.TrimLeft(text[c.End:], "}] \t\r")
	isMarkup := func(i int) bool {
		return i >= 0 && i < len(items) && items[i].kind != proseItem && items[i].kind != valueItem
	}
	isCodeSpan := strings.HasSuffix(text[:c.Start], "`") && strings.HasPrefix(text[c.End:], "`")
	c.FillsBlock = c.FillsBlock || isEnclosed(items, index) || isCodeSpan
	c.StartsLine = before == "" || strings.HasSuffix(before, "\n") || isMarkup(index-1) && items[index-1].kind != tagItem
	before = strings.TrimRight(before, "*") // As in **Answer:**.
	if c.FollowsColon = strings.HasSuffix(before, ":") || strings.HasSuffix(before, "："); c.FollowsColon {
		after = strings.TrimLeft(strings.TrimPrefix(after, "."), " \t\r")
	}
	c.EndsLine = after == "" || after[0] == '\n' || isMarkup(index+1) && items[index+1].kind != tagItem
}
