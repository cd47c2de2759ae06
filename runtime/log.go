package runtime

import (
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"strings"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/schema"
)

// LogValue logs a message and the evidence as one group. Unless the call had the
// option [LogReplyText], it has no text of the reply: no previews, no text of a
// check's error, and * in a path for each key that the schema does not declare.
func (e *Error) LogValue() slog.Value {
	message, evidence := e.Error(), e.Evidence
	if !e.logsReplyText {
		if e.kind != nil { // The message of an interrupted call is a model's or a context's.
			message = "parse " + evidence.SchemaRef + ": " + e.getCause().Error()
		}
		evidence = evidence.removeReplyText(func(path string) string { return maskPath(path, e.schemaKeys) })
	}
	return slog.GroupValue(append([]slog.Attr{slog.String("message", message)}, evidence.listAttrs()...)...)
}

// getCause returns the most specific of this package's errors that e matches.
func (e *Error) getCause() error {
	for _, cause := range []error{ErrTruncated, ErrAmbiguous, ErrEmpty, ErrRefused, ErrProvider, ErrPendingCall, ErrLimit} {
		if errors.Is(e, cause) {
			return cause
		}
	}
	return e.kind
}

func maskPath(path string, schemaKeys schema.KeySet) string {
	const maxIndexLength = 4 // A longer number may be an identifier that keys a map.
	return mapPathTokens(path, func(token string) string {
		if schemaKeys.Has(token) || len(token) <= maxIndexLength && strings.Trim(token, "0123456789") == "" {
			return token
		}
		return "*"
	})
}

// LogValue logs the evidence as a group, under its JSON names, without its previews and the text of a check's error.
func (e Evidence) LogValue() slog.Value {
	return slog.GroupValue(e.removeReplyText(strings.Clone).listAttrs()...)
}

// LogValue logs the type's name, the counts and the error.
func (o Outcome) LogValue() slog.Value {
	return slog.GroupValue(slog.String("name", o.Name), slog.Int("attemptCount", len(o.Attempts)), slog.Int("fixCount", len(o.Fixes)), slog.Any("err", o.Err))
}

func (e Evidence) removeReplyText(mapPath func(string) string) Evidence {
	remove := func(entries []ValidationError) []ValidationError {
		entries = slices.Clone(entries)
		for i, entry := range entries {
			if strings.HasPrefix(entry.Expected, diagnostic.ExpectedByCheck) {
				entry.Expected = diagnostic.ExpectedByCheck
			}
			entries[i] = ValidationError{Path: mapPath(entry.Path), Expected: entry.Expected}
		}
		return entries
	}
	e.RawOutputPreview, e.ValidationErrors, e.RepairAttempts = "", remove(e.ValidationErrors), slices.Clone(e.RepairAttempts)
	for i := range e.RepairAttempts {
		attempt := &e.RepairAttempts[i]
		attempt.RawOutputPreview, attempt.ValidationErrors, attempt.RemainingErrors = "", remove(attempt.ValidationErrors), remove(attempt.RemainingErrors)
	}
	return e
}

func (e Evidence) listAttrs() (attrs []slog.Attr) {
	add := func(key string, value any, isPresent bool) {
		if isPresent {
			attrs = append(attrs, slog.Any(key, value))
		}
	}
	add("schemaRef", e.SchemaRef, true)
	add("finalFailureReason", string(e.FinalFailureReason), true)
	add("rawOutputPreview", e.RawOutputPreview, e.RawOutputPreview != "")
	add("validationErrors", marshalForLog(e.ValidationErrors), true)
	add("extractionCandidateCount", e.ExtractionCandidateCount, true)
	add("repairAttempts", marshalForLog(e.RepairAttempts), len(e.RepairAttempts) > 0)
	add("provider", e.Provider, e.Provider != "")
	add("model", e.Model, e.Model != "")
	add("promptContractVersion", e.PromptContractVersion, e.PromptContractVersion != "")
	add("truncationSuspected", true, e.TruncationSuspected)
	add("stopReason", e.StopReason, e.StopReason != "")
	add("truncated", true, e.Truncated)
	if e.OutputTokens != nil {
		add("outputTokens", *e.OutputTokens, true)
	}
	return attrs
}

// marshalForLog returns records as JSON, which a text handler would otherwise print with their pointers.
func marshalForLog[T ValidationError | RepairAttempt](records []T) json.RawMessage {
	data, _ := json.Marshal(records) // These types always marshal.
	return data
}
