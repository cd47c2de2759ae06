package runtime

import (
	"encoding/json"
	"strings"
	"unicode/utf8"
)

// FailureKind is the final reason for a failure.
type FailureKind string

// The kinds of failure.
const (
	ExtractionFailed FailureKind = "extraction_failed" // no whole, readable value in the reply
	SchemaInvalid    FailureKind = "schema_invalid"    // a value that breaks the schema, or several that differ
	RepairExhausted  FailureKind = "repair_exhausted"  // every allowed repair failed as well
)

// Evidence is the record of a failure, made to be stored as JSON. Its preview
// and errors are those of the first reply; what the provider said is about
// the last.
type Evidence struct {
	SchemaRef             string            `json:"schemaRef"`
	Provider              string            `json:"provider"`
	Model                 string            `json:"model"`
	PromptContractVersion string            `json:"promptContractVersion,omitempty"`
	RawOutputPreview      string            `json:"rawOutputPreview"`
	ValidationErrors      []ValidationError `json:"validationErrors"`
	RepairAttempts        []RepairAttempt   `json:"repairAttempts"`
	FinalFailureReason    FailureKind       `json:"finalFailureReason"`

	// ExtractionCandidateCount is the number of whole JSON values in the reply.
	ExtractionCandidateCount int `json:"extractionCandidateCount"`
	// TruncationSuspected says that the reply ends inside the value, or that
	// its best candidate has none of the required keys.
	TruncationSuspected bool `json:"truncationSuspected,omitempty"`

	// These are set only from what the provider said.
	StopReason   string `json:"stopReason,omitempty"`
	Truncated    bool   `json:"truncated,omitempty"`
	OutputTokens *int   `json:"outputTokens,omitempty"`
}

// ValidationError is one violation, as evidence holds it.
type ValidationError struct {
	Path          string `json:"path"` // a JSON Pointer
	Expected      string `json:"expected"`
	ActualPreview string `json:"actualPreview"` // "undefined" for something missing
}

// RepairAttempt is one request for a repair, and the reply to it.
type RepairAttempt struct {
	SchemaRef           string            `json:"schemaRef"`
	Attempt             int               `json:"attempt"` // from 1
	RawOutputPreview    string            `json:"rawOutputPreview"`
	ValidationErrors    []ValidationError `json:"validationErrors"` // those that prompted it
	RepairPromptVersion string            `json:"repairPromptVersion"`
	Repaired            bool              `json:"repaired"`
	RemainingErrors     []ValidationError `json:"remainingErrors,omitempty"` // those of its own reply
	StopReason          string            `json:"stopReason,omitempty"`
	OutputTokens        *int              `json:"outputTokens,omitempty"`
}

// How many characters the evidence keeps.
const (
	PreviewLength = 500 // of a reply, a path or an expectation
	ActualLength  = 100 // of an offending value
)

// Preview shortens text to at most limit characters, the last three of them
// dots. The result is valid UTF-8 and shares no memory with text.
func Preview(text string, limit int) string {
	n, cut, dots := 0, 0, ""
	for i := range text {
		if n == limit-3 {
			cut = i
		}
		if n++; n > limit {
			text, dots = text[:cut], "..."
			break
		}
	}
	if !utf8.ValidString(text) {
		text = string([]rune(text))
	}
	return strings.Clone(text) + dots
}

func (c *config) preview(text string, limit int) string { return Preview(c.redactText(text), limit) }

// newValidationErrors turns redacted violations into evidence.
func newValidationErrors(violations []Violation) []ValidationError {
	entries := make([]ValidationError, len(violations))
	for i, v := range violations {
		actual := v.Actual
		if actual == "" {
			actual = "undefined"
		} else if actual[0] == '"' && utf8.ValidString(actual) {
			_ = json.Unmarshal([]byte(actual), &actual) // If it is no valid string, it stays as written.
		}
		entries[i] = ValidationError{Preview(v.Path, PreviewLength), Preview(v.Expected, PreviewLength), Preview(actual, ActualLength)}
	}
	return entries
}
