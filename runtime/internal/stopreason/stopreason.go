// Package stopreason classifies the stop reasons of all providers, for package
// runtime and the adapters.
package stopreason

import "strings"

// Kind is the meaning of a stop reason. [Merge] depends on the order of the constants.
type Kind int

// The kinds, from least to most severe.
const (
	Absent Kind = iota
	Normal
	ToolCall
	SchemaViolation
	Unknown
	Truncated
	Refused
)

// Classify returns the kind of reason, ignoring case.
func Classify(reason string) Kind {
	switch strings.ToLower(reason) {
	case "":
		return Absent
	case "stop", "end_turn", "completed", "complete", "stop_sequence", "eos", "eos_token", "end", "done":
		return Normal
	case "tool_calls", "tool_call", "tool_use", "function_call":
		return ToolCall
	case "schema_enforcement_failed":
		return SchemaViolation
	case "length", "max_tokens", "max_output_tokens", "model_length", "model_context_window_exceeded", "continuation", "incomplete":
		return Truncated
	case "refusal", "content_filter", "content_filtered", "guardrail_intervened", "safety", "recitation", "language", "blocklist",
		"prohibited_content", "spii", "model_armor", "escalation", "jailbreak", "image_safety", "image_prohibited_content", "image_recitation":
		return Refused
	}
	return Unknown
}

// IsFatal reports whether reason fails a reply without a repair, whatever the reply holds.
func IsFatal(reason string) bool { return Classify(reason) >= Unknown }

// Merge returns the more severe of two reasons for one reply, or first if they are of one kind.
func Merge(first, second string) string {
	if Classify(second) > Classify(first) {
		return second
	}
	return first
}
