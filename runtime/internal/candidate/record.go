package candidate

import (
	"strings"

	"github.com/structgen/structgen/runtime/internal/limit"
	"github.com/structgen/structgen/runtime/internal/syntax"
)

func isLineStart(text string, offset int) bool { return offset == 0 || text[offset-1] == '\n' }

func startsRecord(line string) bool {
	return strings.HasPrefix(line, "{") || strings.HasPrefix(line, "[")
}

// hasMostlyRecords reports whether more lines of text start like a record than are
// like a sentence: words that do not end like the rest of a record.
func hasMostlyRecords(text string) bool {
	balance := 0
	for line := range strings.Lines(text) {
		if startsRecord(line) {
			balance++
		} else if line = strings.TrimSpace(line); strings.Contains(line, " ") && !strings.HasSuffix(line, "}") {
			balance--
		}
	}
	return balance > 0
}

// parseRecord parses c so that a syntax error in it cannot affect the next record.
func (s *Scanner) parseRecord(c *Candidate) {
	text, shared := s.Source.Text, s.Parser.Budget
	if c.Start >= s.lineEnd {
		s.lineEnd = s.Source.Find(c.Start, "\n")
		s.lineBudget = limit.Budget{Context: shared.Context, InputSize: s.lineEnd - c.Start}
	}
	s.Parser.Budget = &s.lineBudget
	defer func() { s.Parser.Budget = shared }()

	s.Parser.Strict = true
	c.Syntax = s.Parser.Parse(s.Source, c.Start, "")
	s.Parser.Strict = false
	if c.End = c.Syntax.End; c.Syntax.Err != nil && s.lineBudget.Err == nil {
		end := s.findRecordEnd(c.Start)
		// A comma at the end of a later line shows that the lines are members of one value.
		if later := text[s.lineEnd:max(s.lineEnd, c.Syntax.Err.Offset)]; strings.Contains(later, ",\n") || strings.Contains(later, ",\r") {
			end = len(text)
		}
		s.lineBudget.InputSize = max(s.lineBudget.InputSize, end-c.Start)
		s.parseIn(&syntax.Source{Text: text[:end]}, c)
	}
	if c.LimitErr = s.lineBudget.Err; c.LimitErr != nil {
		c.End = max(c.End, s.lineEnd)
	}
}

// findRecordEnd returns the offset that the record at start cannot pass if it
// needs a fix: the end of its line beside one-line records, or else the next record.
func (s *Scanner) findRecordEnd(start int) int {
	text := s.Source.Text
	isBracketAlone := strings.Trim(text[start:min(s.lineEnd, start+8)], "{[ \t\r") == ""
	if s.hasRecordLine && !isBracketAlone && isLineStart(text, start) {
		return s.lineEnd
	}
	if s.nextRecord <= start {
		for s.nextRecord = s.lineEnd; s.nextRecord < len(text) && !startsRecord(text[s.nextRecord+1:]); {
			s.nextRecord = s.Source.Find(s.nextRecord+1, "\n")
		}
	}
	return s.nextRecord
}

// hasRecordLine reports whether a line of text starts and ends with a bracket, as in JSON Lines.
func hasRecordLine(text string) bool {
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		if line = strings.TrimRight(line, " \t\r\n"); startsRecord(line) && strings.IndexByte("}]", line[len(line)-1]) >= 0 {
			return true
		}
	}
	return false
}

// SplitLines returns the lines of r that have prose or a candidate. A candidate's own line breaks end no line.
func (r *Reply) SplitLines() (lines []Reply) {
	getLine := func(span Span) *Reply {
		if last := len(lines) - 1; last < 0 || strings.Contains(r.Text[lines[last].End:span.Start], "\n") {
			lines = append(lines, Reply{Text: r.Text, Span: span})
		}
		lines[len(lines)-1].End = span.End
		return &lines[len(lines)-1]
	}
	for candidates, prose := r.Candidates, r.Prose; len(candidates)+len(prose) > 0; {
		if len(prose) == 0 || len(candidates) > 0 && candidates[0].Start < prose[0].Start {
			line := getLine(Span{candidates[0].Start, candidates[0].End})
			line.Candidates, candidates = append(line.Candidates, candidates[0]), candidates[1:]
			continue
		}
		offset := prose[0].Start
		for text := range strings.Lines(r.Text[offset:prose[0].End]) {
			if trimmed := strings.TrimSpace(text); trimmed != "" {
				start := offset + strings.Index(text, trimmed)
				line := getLine(Span{start, start + len(trimmed)})
				line.Prose = append(line.Prose, Span{start, start + len(trimmed)})
			}
			offset += len(text)
		}
		prose = prose[1:]
	}
	return lines
}
