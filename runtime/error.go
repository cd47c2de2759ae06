package runtime

import (
	"errors"
	"strconv"
	"strings"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/internal/pipeline"
	"github.com/structgen/structgen/runtime/schema"
)

// An [*Error] matches, by [errors.Is], the first three according to its
// [FailureKind], and any of the others that was the cause.
var (
	ErrExtractionFailed = errors.New("no readable JSON value in the reply")
	ErrSchemaInvalid    = errors.New("the reply breaks the schema")
	ErrRepairExhausted  = errors.New("the reply could not be repaired")

	ErrTruncated = errors.New("the reply is cut off")
	ErrAmbiguous = errors.New("the reply holds answers that differ")
	ErrEmpty     = errors.New("the reply is empty")
	ErrRefused   = errors.New("the model refused, or the provider filtered the reply")
	ErrProvider  = errors.New("the provider reported an error")
	ErrLimit     = errors.New("the reply is past a limit")
)

// Error is a failure to get a value. It also wraps the errors of Validate
// methods and checks, and a model's or a context's error.
type Error struct {
	Evidence Evidence
	// Line, from 1, and Offset, in bytes, locate the record that an error from [Parser.All] is about.
	Line, Offset int

	reason    string
	kind      error // nil if the call was interrupted, and so has no verdict
	causes    []error
	retryable bool

	schemaKeys    schema.KeySet // those that a log may show
	logsReplyText bool
}

// Error names the cause in one line.
func (e *Error) Error() string { return "parse " + e.Evidence.SchemaRef + ": " + e.reason }

// Unwrap returns what e matches.
func (e *Error) Unwrap() []error {
	if e.kind == nil {
		return e.causes
	}
	return append([]error{e.kind}, e.causes...)
}

// newError starts the error for the completion c.
func (s *session) newError(c Completion) *Error {
	return &Error{kind: ErrExtractionFailed, schemaKeys: s.getRoot().AllKeys, logsReplyText: s.logsReplyText, Evidence: Evidence{
		SchemaRef:             s.spec.Name,
		PromptContractVersion: s.contract,
		RawOutputPreview:      s.preview(c.Text, PreviewLength),
		ValidationErrors:      []ValidationError{},
		RepairAttempts:        []RepairAttempt{},
		FinalFailureReason:    ExtractionFailed,
		Provider:              c.Provider,
		Model:                 c.Model,
		StopReason:            c.StopReason,
		OutputTokens:          c.OutputTokens,
	}}
}

// newReplyError returns the error for the reply that s.result rejects.
func (s *session) newReplyError(c Completion) *Error {
	e, result := s.newError(c), s.result
	e.Evidence.ValidationErrors = newValidationErrors(s.redactViolations(listFirstViolations(result), c.Text))
	e.Evidence.ExtractionCandidateCount = result.CandidateCount
	e.Evidence.TruncationSuspected = result.HasNoRequiredKey && result.Cause == diagnostic.Invalid || result.Cause == diagnostic.Truncated
	if e.retryable = true; result.Line > 0 {
		e.Line, e.Offset, e.reason = result.Line, result.Start, "line "+strconv.Itoa(result.Line)+": "
	}
	switch result.Cause {
	case diagnostic.Limit:
		if s.Context != nil && errors.Is(result.LimitErr, s.Context.Err()) {
			return s.newInterruptedError(e, result.LimitErr)
		}
		e.reason, e.causes, e.retryable = e.reason+oneLine(result.LimitErr.Error()), []error{ErrLimit}, false
		return e
	case diagnostic.Truncated:
		// Unless the provider saw the model stop by itself, asking again would hit the same limit.
		e.reason, e.causes, e.retryable = e.reason+"the reply is cut off: ", []error{ErrTruncated}, c.StopReason != ""
	case diagnostic.Syntax:
		e.reason += "the JSON cannot be fixed: "
	case diagnostic.NotFound:
		e.reason += "no answer in the reply: "
	case diagnostic.Ambiguous, diagnostic.Disputed:
		e.reason, e.causes, e.retryable = "the reply is ambiguous: ", []error{ErrAmbiguous}, result.Cause == diagnostic.Ambiguous
		fallthrough
	default:
		e.kind, e.Evidence.FinalFailureReason = ErrSchemaInvalid, SchemaInvalid
	}
	if strings.TrimSpace(c.Text) == "" {
		e.reason, e.causes, e.Evidence.TruncationSuspected, e.retryable = ErrEmpty.Error(), []error{ErrEmpty}, false, true
		return e
	}
	primary := result.Primary
	// The model can do nothing about a trusted value, and must not be shown it.
	if i := findInvalidOverride(result, s.trustedValues); i >= 0 {
		e.reason, e.retryable, primary = "the value of the Lineage option breaks the schema: ", false, result.Violations[i]
	}
	e.reason += formatViolation(s.redactViolations([]Violation{primary}, c.Text)[0])
	if more := result.ViolationCount - 1; more > 0 {
		e.reason += " (and " + strconv.Itoa(more) + " more)"
	}
	for _, v := range listFirstViolations(result) {
		if v.Err != nil {
			e.causes = append(e.causes, v.Err)
		}
	}
	return e
}

func listFirstViolations(result *pipeline.Result) []Violation {
	return result.Violations[:min(len(result.Violations), pipeline.MaxViolations)]
}

// formatViolation puts a violation on one line.
func formatViolation(v Violation) string {
	text := "expected " + Preview(v.Expected, PreviewLength)
	if v.Path != "" {
		text = Preview(v.Path, 2*ActualLength) + ": " + text
	}
	if v.Actual != "" && v.Err == nil {
		text += ", got " + Preview(v.Actual, ActualLength)
	}
	return oneLine(text)
}

// oneLine escapes whatever would break a line or steer a terminal.
func oneLine(text string) string {
	if !strings.ContainsFunc(text, func(c rune) bool { return c < ' ' || c > '~' }) {
		return text
	}
	var out strings.Builder
	for _, c := range text {
		if strconv.IsGraphic(c) {
			out.WriteRune(c)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(c), "'"))
		}
	}
	return out.String()
}

// newStopError returns the error for a completion that its provider did not finish, or else nil.
func (s *session) newStopError(c Completion) *Error {
	cause, said := c.stopCause(s.spec.FormatName), "stop reason "+strconv.Quote(s.preview(c.StopReason, ActualLength))
	if c.Refusal != "" {
		cause, said = ErrRefused, s.preview(c.Refusal, snippetLength)
	}
	if cause == nil {
		return nil
	}
	e := s.newError(c)
	e.reason, e.causes = cause.Error()+": "+oneLine(said), []error{cause}
	if c.Text == "" {
		e.Evidence.RawOutputPreview = s.preview(c.Refusal, PreviewLength)
	} else if c.Refusal == "" {
		e.reason += ", after " + oneLine(s.preview(c.Text, snippetLength))
	}
	if errors.Is(cause, ErrTruncated) {
		e.reason += "; raise the limit on output tokens, or ask for less"
		e.Evidence.Truncated, e.Evidence.TruncationSuspected = true, true
	}
	return e
}

// newInterruptedError returns the error for a call that cause ended, with the evidence of
// the failure before it, if there was one.
func (s *session) newInterruptedError(before *Error, cause error) *Error {
	e := s.newError(Completion{})
	if before != nil {
		e.Evidence = before.Evidence
	}
	e.reason, e.kind, e.causes = oneLine(s.preview(cause.Error(), PreviewLength)), nil, []error{cause}
	return e
}
