package pipeline

import (
	"math"
	"slices"
	"strings"

	"github.com/structgen/structgen/runtime/internal/candidate"
	"github.com/structgen/structgen/runtime/internal/coerce"
	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/internal/selection"
	"github.com/structgen/structgen/runtime/schema"
)

// MaxViolations is how many violations are listed unless Options.Explain is set.
const MaxViolations = 10

// Result is the outcome for a reply, or for one record in it.
type Result struct {
	Cause    diagnostic.Cause
	LimitErr error // for the cause Limit

	Violations     []diagnostic.Violation
	Primary        diagnostic.Violation // the one that determines Cause
	ViolationCount int                  // including those that are not listed
	Fixes          []diagnostic.Fix

	Start, End       int // of the candidate
	Line             int // of a record, from 1
	IsFenced         bool
	CandidateCount   int // of well-formed values in the reply
	HasNoRequiredKey bool

	selector *selection.Selector
	entries  []*selection.Entry // the candidate or, if the reply is ambiguous, each that conflicts
}

// AddViolation rejects the result for cause. An earlier cause takes precedence if the new one is Invalid.
func (r *Result) AddViolation(cause diagnostic.Cause, violation diagnostic.Violation) {
	if r.Cause == 0 || cause != diagnostic.Invalid {
		r.Cause, r.Primary = cause, violation
	}
	r.Violations, r.ViolationCount = append(r.Violations, violation), r.ViolationCount+1
}

// Encode returns the decoder's arguments for the value or, after a failure, for
// its valid subset. The text is empty if there is nothing to decode.
func (r *Result) Encode() (text string, references []any) {
	if len(r.entries) != 1 || !r.entries[0].Value.HasValidPart() {
		return "", nil
	}
	encoding := coerce.Final
	if r.Cause != 0 {
		encoding = coerce.Partial
	}
	coercer := r.selector.Coercer
	return string(coercer.Encode(make([]byte, 0, r.End-r.Start), &r.entries[0].Value, encoding)), coercer.References
}

// newResult reports on one entry by itself.
func (s *Stages) newResult(e *selection.Entry, candidateCount int) *Result {
	result := &Result{Start: e.Start, End: e.End, IsFenced: e.IsFenced, CandidateCount: candidateCount, selector: &s.selector, entries: []*selection.Entry{e}}
	if e.IsValid() && !s.options.Explain {
		return result
	}
	maxViolations := MaxViolations
	if s.options.Explain {
		maxViolations = math.MaxInt
	}
	report := s.Coercer.BuildReport(&e.Value, maxViolations, s.options.Explain, e.Syntax.Fixes)
	result.Fixes, result.Violations, result.ViolationCount = report.Fixes, report.Violations, int(e.Value.Score.Violations)
	if len(report.Violations) > 0 {
		result.Cause, result.Primary = diagnostic.Invalid, report.Violations[0]
		result.HasNoRequiredKey = e.Value.Kind == schema.KindObject && len(s.selector.Required) > 0 && s.selector.CountRequiredKeys(e) == 0
	}
	if report.Truncation != nil {
		result.Cause, result.Primary = diagnostic.Truncated, *report.Truncation
	}
	if err := e.Syntax.Err; err != nil {
		const maxExcerptLength = 1000 // Longer than any preview, which is shortened after redaction.
		violation := diagnostic.NewViolation(err.Expected, s.Source.Text, err.Offset, min(err.Offset+maxExcerptLength, len(s.Source.Text)))
		violation.Actual, _, _ = strings.Cut(violation.Actual, "\n")
		violation.Path, violation.End = e.Syntax.Tree.FormatErrorPath(), violation.Start+len(violation.Actual)
		if result.AddViolation(diagnostic.Syntax, violation); err.IsTruncated {
			result.Cause = diagnostic.Truncated
		}
		if later := slices.IndexFunc(report.Violations, func(v diagnostic.Violation) bool { return v.Start > err.Offset }); later >= 0 {
			result.Violations = slices.Insert(report.Violations, later, violation)
		}
	}
	return result
}

func (s *Stages) checkContext(result *Result, e *selection.Entry) {
	if result.Cause == 0 {
		if violation := s.selector.CheckContext(e); violation != nil {
			result.AddViolation(diagnostic.Syntax, *violation)
		}
	}
}

// reportConflicts rejects result, which is about the largest of conflicts.
func (s *Stages) reportConflicts(result *Result, conflicts []*selection.Entry) {
	last := conflicts[len(conflicts)-1]
	if other := s.newResult(last, 0); other.Cause == diagnostic.Truncated && result.Cause != diagnostic.Truncated {
		result.AddViolation(diagnostic.Truncated, other.Primary)
	} else if result.Cause != diagnostic.Truncated && slices.ContainsFunc(conflicts, (*selection.Entry).IsValid) {
		expected := "one answer, not " + diagnostic.FormatCount(len(conflicts), "answer") + " that differ"
		if last.IsSingleItem() {
			expected = "one array of all the items, not " + diagnostic.FormatCount(len(conflicts), "separate part")
		} else if len(conflicts) == 1 {
			expected = "the answer itself, not a template"
		}
		result.AddViolation(diagnostic.Ambiguous, diagnostic.NewViolation(expected, s.Source.Text, last.Start, last.End))
	}
	result.entries = conflicts
}

// newNotFound is the result for a reply in which no entry can be the answer.
func (s *Stages) newNotFound(reply *candidate.Reply, entries []*selection.Entry) *Result {
	cause, expected, span := diagnostic.NotFound, s.Coercer.Spec.Type.Kinds.String()+" in JSON", reply.Span
	if reply.OpenReasoning.End > 0 {
		cause, expected, span = diagnostic.Truncated, "the end of the reasoning, and an answer", reply.OpenReasoning
	} else if i := slices.IndexFunc(entries, (*selection.Entry).IsSchemaCopy); i >= 0 {
		expected, span = "the answer itself, not its schema", candidate.Span{Start: entries[i].Start, End: entries[i].End}
	}
	result := &Result{Start: span.Start, End: span.End, selector: &s.selector}
	result.AddViolation(cause, diagnostic.NewViolation(expected, reply.Text, span.Start, span.End))
	return result
}

// addExtractionFixes reports the text around the candidate, and the attempts that were ignored.
func (s *Stages) addExtractionFixes(result *Result, ignored []*selection.Entry) {
	text := s.Source.Text
	var before []diagnostic.Fix
	if strings.Trim(text[:result.Start], " \t\r\n") != "" {
		before = append(before, diagnostic.Fix{Kind: diagnostic.FixExtracted, End: result.Start})
	}
	for _, e := range ignored {
		before = append(before, diagnostic.Fix{Kind: diagnostic.FixCandidate, Start: e.Start, End: e.End})
	}
	if result.Fixes = append(before, result.Fixes...); strings.Trim(text[result.End:], " \t\r\n") != "" {
		result.Fixes = append(result.Fixes, diagnostic.Fix{Kind: diagnostic.FixExtracted, Start: result.End, End: len(text)})
	}
}
