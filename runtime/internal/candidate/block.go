package candidate

import (
	"slices"
	"strings"
)

// scanMarkup adds the markup m at offset, and returns its end or that of the block that it opens.
func (s *Scanner) scanMarkup(offset int, m markup) int {
	hadChannel := s.hasChannel
	s.hasChannel = hadChannel || m.name == "channel"
	switch isInBlock := offset < s.blockEnd; {
	case m.kind == openingTag || m.kind == closingTag:
		return s.scanTag(offset, m)
	case isInBlock:
	case m.kind == namedParameter:
		s.addItem(tagItem, offset, m.end)
		end, _ := s.findBlockEnd(m.end, func(other markup) bool { return other.kind == closingTag && other.name == m.name })
		return s.skipBlock(codeItem, m.end, end)
	case m.kind == reasoningOpening:
		return s.scanReasoning(offset, m)
	case m.kind == reasoningClosing && slices.Contains(thoughtNames, m.name) && (m.name != "channel" || !hadChannel):
		s.discardAsReasoning(offset)
	}
	return s.addItem(tokenItem, offset, m.end)
}

func (s *Scanner) scanTag(offset int, m markup) int {
	if s.closingTag = ""; m.kind == openingTag {
		name := s.Source.Text[offset+1 : m.end]
		s.closingTag = "</" + name[:strings.IndexAny(name, " =>")] + ">"
	}
	switch {
	case !s.IsAnswerTag(m.name):
		return s.addItem(tagItem, offset, m.end)
	case m.kind == openingTag:
		return s.addItem(openingItem, offset, m.end)
	}
	return s.addItem(closingItem, offset, m.end)
}

// findBlockEnd returns the end of the first markup from offset on that matches, or else that of the input.
func (s *Scanner) findBlockEnd(offset int, matches func(markup) bool) (end int, isClosed bool) {
	for ; s.Source.Has(offset) && s.Parser.Budget.Err == nil; offset++ {
		if startsItem[s.Source.Text[offset]] && s.Parser.Budget.Charge(0) {
			if m := s.readMarkup(offset); matches(m) {
				return m.end, true
			}
		}
	}
	return offset, false
}

// scanReasoning returns the end of the reasoning that m opens. After a
// candidate it returns the end of m, since the block may then correct the answer.
func (s *Scanner) scanReasoning(offset int, m markup) int {
	end, isClosed := s.findBlockEnd(m.end, func(other markup) bool {
		// Models close <think> with </thinking> too.
		return other.kind == reasoningClosing && (strings.HasPrefix(other.name, m.name) || strings.HasPrefix(m.name, other.name))
	})
	if s.Records && s.hasAttempt && hasMostlyRecords(s.Source.Text[m.end:end]) {
		s.blockEnd, s.isInReasoning = end, false
		return s.addItem(tokenItem, offset, m.end)
	}
	if !isClosed {
		s.openReasoning = Span{offset, end}
	} else if s.hasAttempt && !s.Records {
		s.blockEnd, s.isInReasoning = end, true
		return s.addItem(tokenItem, offset, m.end)
	}
	return s.addItem(tokenItem, offset, end)
}

// skipBlock skips the text from start to end, unless the marker before it is only a damaged line among records.
func (s *Scanner) skipBlock(kind itemKind, start, end int) int {
	if s.Records && hasMostlyRecords(s.Source.Text[start:end]) {
		s.blockEnd, s.isInReasoning = end, false
		return start
	}
	return s.addItem(kind, start, end)
}

// discardAsReasoning drops all items before offset, where reasoning ends that had no opening marker.
func (s *Scanner) discardAsReasoning(offset int) {
	start := s.reasoningEnd
	if s.reasoningEnd = offset; s.Records && hasMostlyRecords(s.Source.Text[start:offset]) {
		return
	}
	s.flushProse(offset)
	first := len(s.items)
	for first > 0 && s.items[first-1].Start >= start {
		first--
	}
	if !s.Records {
		first, s.hasAttempt = 0, false
	}
	// A line of its own may be a record after all, which is never dropped silently.
	s.items = append(s.items[:first], slices.DeleteFunc(s.items[first:], func(i item) bool {
		if i.kind == valueItem {
			i.candidate.IsInReasoning = true
		}
		return !s.Records || i.kind != valueItem || !isLineStart(s.Source.Text, i.Start)
	})...)
	s.fence, s.closingTag = "", ""
}

// skipTokenlessAnalysis returns the end of the harmony reasoning that the reply starts with, or 0.
func (s *Scanner) skipTokenlessAnalysis() int {
	if !s.Source.HasPrefix(0, tokenlessAnalysis) || s.Source.PeekByte(len(tokenlessAnalysis))-'A' >= 26 {
		return 0
	}
	const toolCall = "assistantcommentary"
	end := s.Source.Find(0, "assistant")
	for s.Source.Has(end) && !s.Source.HasPrefix(end, tokenlessFinal) && !s.Source.HasPrefix(end, toolCall) {
		end = s.Source.Find(end+1, "assistant")
	}
	if !s.Source.Has(end) {
		s.openReasoning = Span{0, end}
	}
	return s.addItem(tokenItem, 0, end)
}
