package schema

import "time"

// PatternTimeout is the total time that one call may spend in backtracking patterns.
const PatternTimeout = time.Second

// Call is the state that the expensive constraints share during one parse.
// The zero value is ready to use. It is not safe for concurrent use.
type Call struct {
	// PatternTime is the time spent in backtracking patterns so far.
	PatternTime time.Duration
	// Cache holds the memoized results of each [Rule]'s validator, under a key of its own.
	Cache map[any]any
	// Err is set when a constraint exceeds a limit, and ends the parse.
	Err error
}

// Pattern is a compiled regular expression. A *regexp.Regexp is one.
type Pattern interface {
	MatchString(text string) bool
	String() string
}

// BacktrackingPattern is a [Pattern] that can take exponential time.
type BacktrackingPattern interface {
	Pattern
	// Match adds its duration to call.PatternTime. Once that exceeds
	// PatternTimeout, it sets call.Err and returns false.
	Match(call *Call, text string) bool
}

// Rule validates the keywords that [Type] has no field for. The value consists
// of map[string]any, []any, json.Number, string, bool and nil. It is never
// modified, and within a call the same container is always the same map or
// slice, so results can be memoized by identity. Rule calls report for each
// violation, with a JSON Pointer into value and a phrase that follows "expected".
type Rule func(call *Call, value any, report func(pointer, expected string))
