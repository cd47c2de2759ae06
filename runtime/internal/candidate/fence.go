package candidate

import (
	"slices"
	"strings"

	"github.com/structgen/structgen/runtime/internal/literal"
	"github.com/structgen/structgen/runtime/schema"
)

// dataLabels are the fence labels, beside those that start with "json", whose content is not code.
var dataLabels = []string{"", "ndjson", "text", "txt", "plain", "plaintext", "markdown", "md", "xml"}

// scanFence returns the end of the fence marker at offset, and of the code that it opens.
func (s *Scanner) scanFence(offset int) int {
	marker := rune(s.Source.Text[offset])
	end := s.Source.Skip(offset, func(c rune) bool { return c == marker })
	if end-offset < 3 {
		return end
	}
	labelStart := s.Source.Skip(end, func(c rune) bool { return c == ' ' })
	labelEnd := s.Source.Skip(labelStart, func(c rune) bool { return schema.IsWordRune(c) || strings.ContainsRune("_+#-", c) })
	label := strings.ToLower(s.Source.Text[labelStart:labelEnd])
	isJSON := strings.HasPrefix(label, "json")
	// A word after a marker is a label if it ends the line, or if it touches a marker that starts one.
	_, endsLine := s.Source.SkipWhitespace(labelEnd)
	isLabel := endsLine && (labelStart == end || s.fence == "") || s.fence == "" && labelStart == end && isLineStart(s.Source.Text, offset)
	if !isJSON && (!isLabel || !literal.IsLetter(literal.ByteAt(label, 0)) || s.Source.PeekByte(labelEnd) == '`') {
		label, labelEnd = "", end
	}
	if s.fence != "" && label == "" {
		s.fence = ""
		return s.addItem(closingItem, offset, end)
	}
	s.fence = s.Source.Text[offset:end]
	s.addItem(openingItem, offset, labelEnd)
	if isJSON || slices.Contains(dataLabels, label) || s.IsAnswerTag(label) || offset < s.blockEnd {
		return labelEnd
	}
	return s.scanCode(labelEnd, label == "yaml" || label == "yml")
}

// scanCode returns the end of the code that starts at offset. Code is a
// candidate only if it is entirely one value, or one assignment of a value.
func (s *Scanner) scanCode(offset int, isYAML bool) int {
	start, _ := s.Source.SkipWhitespace(s.skipAssignment(offset))
	if b := s.Source.PeekByte(start); (b == '{' || b == '[') && !isYAML {
		c := s.parseCandidate(start)
		next, _ := s.Source.SkipWhitespace(s.Source.Skip(c.End, func(c rune) bool { return c == ';' }))
		if !s.Source.Has(next) || s.Source.HasPrefix(next, s.fence) {
			c.FillsBlock, s.proseStart = true, start
			s.addCandidate(c)
			s.proseStart = next
			return next
		}
		s.Parser.Budget.Charge(c.End - start)
		s.current = nil
	}
	return s.skipBlock(codeItem, offset, s.Source.Find(offset, s.fence))
}

// skipAssignment returns the end of a prefix such as "const result =" at offset, or else offset.
func (s *Scanner) skipAssignment(offset int) int {
	start, _ := s.Source.SkipWhitespace(offset)
	end := s.Source.Skip(start, func(c rune) bool { return schema.IsWordRune(c) || strings.ContainsRune("_$.: ", c) })
	if end > start && s.Source.PeekByte(end) == '=' {
		return end + 1
	}
	return offset
}
