package pipeline

import (
	"iter"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/structgen/structgen/runtime/internal/candidate"
	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/internal/limit"
	"github.com/structgen/structgen/runtime/internal/selection"
	"github.com/structgen/structgen/runtime/internal/syntax"
	"github.com/structgen/structgen/runtime/schema"
)

// ParseRecords yields a result for each value in text, and for each line of
// JSON Lines that has none. The limits apply to each record.
func (root *Root) ParseRecords(text string, options *Options) iter.Seq[*Result] {
	return func(yield func(*Result) bool) {
		if result := checkSize(len(text), math.MaxInt); result != nil {
			yield(result)
			return
		}
		s := root.NewStages(text, options)
		reply, lines := s.splitRecords()
		resultCount, lineNumber, offset := 0, 1, 0
		report := func(result *Result) bool {
			lineNumber += strings.Count(text[offset:max(offset, result.Start)], "\n")
			result.Line, offset = lineNumber, max(offset, result.Start)
			resultCount++
			return yield(result)
		}
		isExpected := findExpectedRecords(lines)
		for i := range lines {
			for _, result := range s.parseLine(root, &lines[i], isExpected[i]) {
				if !report(result) {
					return
				}
			}
		}
		if resultCount == 0 || reply.OpenReasoning.End > 0 {
			report(s.newNotFound(reply, nil))
		}
	}
}

// splitRecords returns the reply and its lines. In strict mode, each line is one span to parse.
func (s *Stages) splitRecords() (*candidate.Reply, []candidate.Reply) {
	text := s.Source.Text
	reply := &candidate.Reply{Text: text, Span: candidate.Span{End: len(text)}}
	if !s.options.Strict {
		s.Scanner.Records = true
		reply = s.Scanner.Scan()
	} else if reply.Prose = []candidate.Span{reply.Span}; s.Coercer.Parser.ParseComplete(text, 0).Err == nil {
		return reply, []candidate.Reply{*reply}
	}
	return reply, reply.SplitLines()
}

// findExpectedRecords reports for each line whether it is among JSON Lines, and
// does not have the form of a sentence that introduces or follows them.
func findExpectedRecords(lines []candidate.Reply) []bool {
	isExpected := make([]bool, len(lines))
	for start, end := 0, 0; start < len(lines); start = end {
		first, last := -1, -1
		for ; end < len(lines) && (end == start || isAdjacent(&lines[end-1], &lines[end])); end++ {
			if len(lines[end].Prose) == 0 {
				if last = end; first < 0 {
					first = end
				}
			}
		}
		for i := start; i < end && first >= 0; i++ {
			final, _ := utf8.DecodeLastRuneInString(strings.TrimRight(lines[i].Text[:lines[i].End], "*"))
			isOutside := (i < first || i > last) && unicode.Is(unicode.Sentence_Terminal, final)
			isExpected[i] = final != ':' && final != '：' && !isOutside
		}
	}
	return isExpected
}

func isAdjacent(a, b *candidate.Reply) bool {
	between := a.Text[a.End:b.Start]
	return strings.Count(between, "\n") == 1 && strings.TrimSpace(between) == ""
}

// parseLine returns the results for one line, with a budget and caches of its own.
func (s *Stages) parseLine(root *Root, line *candidate.Reply, isExpected bool) (results []*Result) {
	s = root.NewStages(line.Text, s.options)
	s.selector.Reply, s.Budget = line, limit.Budget{InputSize: line.End - line.Start}
	// A quote before the first bracket means that the line is a record which has lost its start.
	hasDamagedStart := isExpected && len(line.Candidates) > 0 && strings.Contains(line.Text[line.Start:line.Candidates[0].Start], `"`)
	for i, c := range line.Candidates {
		s.Budget.Err = c.LimitErr
		e := s.selector.NewEntry(c)
		if hasDamagedStart || c.LimitErr == nil && !s.isRecord(e) {
			continue
		}
		result := s.newResult(e, 1)
		if c.IsInReasoning {
			result.AddViolation(diagnostic.NotFound, diagnostic.NewViolation("a value after the end of the reasoning", line.Text, c.Start, c.End))
		} else if i == len(line.Candidates)-1 {
			s.checkContext(result, e)
		}
		results = append(results, s.applyLimits(result))
	}
	if results != nil {
		return results
	}
	e := s.parseSpan(line.Span)
	isScalar := len(line.Candidates) == 0 && e.Syntax.Err == nil && (e.IsValid() || !e.Syntax.Tree[0].Has(syntax.IsUnquoted))
	isScalarExpected := s.Coercer.Spec.Type.Kinds&schema.KindContainer == 0 && !strings.HasSuffix(line.Text[:line.End], ":")
	if !isScalar && !isExpected && !isScalarExpected && !s.options.Strict && !strings.Contains(line.Text[line.Start:line.End], `":`) || e.IsSchemaCopy() {
		return nil
	}
	result := s.newResult(e, 1)
	result.Start, result.End = line.Start, line.End
	return []*Result{s.applyLimits(result)}
}

// isRecord reports whether e is a value to report, and not brackets in a sentence.
func (s *Stages) isRecord(e *selection.Entry) bool {
	if e.IsValid() && (len(e.Syntax.Tree) > 1 || e.IsAdmitted() || len(s.selector.Reply.Prose) == 0) {
		return !e.IsSchemaCopy()
	}
	return !e.IsSchemaCopy() && (s.selector.HasSchemaKey(e) || !s.selector.IsProse(e) && (e.StandsAlone() || len(s.selector.Reply.Prose) == 0))
}

func (s *Stages) applyLimits(result *Result) *Result {
	if tooLarge := checkSize(result.End-result.Start, s.options.MaxBytes); tooLarge != nil {
		s.Budget.Fail(tooLarge.LimitErr)
	}
	return s.applyBudget(result)
}

// ParseCandidates returns a result for each candidate in text that is neither
// prose nor a template beside another, in source order, or else one failure.
func (root *Root) ParseCandidates(text string, options *Options) (results []*Result) {
	if result := checkSize(len(text), options.MaxBytes); result != nil {
		return []*Result{result}
	}
	s := root.NewStages(text, options)
	reply := s.Scanner.Scan()
	s.selector.Reply = reply
	for _, e := range s.listEntries(reply) {
		if s.selector.CanBeAnswer(e) && !s.selector.IsProse(e) && !e.IsInReasoning && (!e.IsTemplate() || len(reply.Candidates) == 1) {
			results = append(results, s.newResult(e, 1))
			if e.Candidate == reply.Candidates[len(reply.Candidates)-1] {
				s.checkContext(results[len(results)-1], e)
			}
		}
	}
	if results == nil || reply.OpenReasoning.End > 0 || s.Budget.Err != nil {
		return []*Result{s.applyBudget(s.newNotFound(reply, nil))}
	}
	return results
}
