package runtime

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/internal/pipeline"
	"github.com/structgen/structgen/runtime/schema"
)

// target is the part of a call that depends on the type of its value.
type target interface {
	decodeValid(text string) bool
	decodeResult() error
	acceptsCheck(check any) bool
	runCheck(check any) error
}

// session is one call of a Parser's method.
type session struct {
	config
	spec       *schema.Spec
	getRoot    func() *pipeline.Root
	target     target
	skipsTier1 bool
	result     *pipeline.Result // of the last reply; nil if tier 1 accepted it
	outcome    Outcome

	hasFailedCheck bool // a Check has rejected the last reply
}

func (s *session) configure(opts []Option) {
	s.config = defaults
	for _, opt := range opts {
		if opt != nil {
			opt(&s.config)
		}
	}
	s.Explain = s.observers != nil
	s.applyTrustedLineage()
	if slices.ContainsFunc(s.checks, func(check any) bool { return !s.target.acceptsCheck(check) }) {
		s.optionErr = fmt.Errorf("a Check option is nil, or is not for the type %s", s.spec.Name)
	}
}

// canUseTier1 reports whether no option changes the reading of valid JSON, or asks for the fixes.
func (s *session) canUseTier1(text string) bool {
	return !s.skipsTier1 && !s.Explain && !s.Strict && s.Overrides == nil && (!s.Dialect || !s.spec.Wrapped) &&
		len(text) <= s.MaxBytes && s.MaxCandidates > 0
}

// parse decodes text into the target, and reports whether that succeeded.
func (s *session) parse(text string) bool {
	s.result = nil
	if !s.canUseTier1(text) || !s.target.decodeValid(text) {
		s.result = s.getRoot().Parse(text, &s.Options)
	}
	return s.acceptResult(text)
}

// acceptResult decodes s.result, if there is one, and runs the checks. It reports whether all succeeded.
func (s *session) acceptResult(text string) bool {
	if s.hasFailedCheck = false; s.result != nil && s.result.Cause != 0 {
		return false
	}
	if s.result != nil && !s.addCheckError(text, s.target.decodeResult()) {
		return false
	}
	ok := true
	for _, check := range s.checks {
		ok = s.addCheckError(text, s.target.runCheck(check)) && ok
	}
	return ok
}

// addCheckError reports whether err is nil, and otherwise adds it as a violation at the root.
func (s *session) addCheckError(text string, err error) bool {
	if err == nil {
		return true
	}
	if s.result == nil { // Tier 1 has no positions.
		s.result = s.getRoot().Parse(text, &s.Options)
	}
	violation := diagnostic.NewViolation(diagnostic.ExpectedByCheck+": "+err.Error(), text, s.result.Start, s.result.End)
	violation.Err, s.hasFailedCheck = err, true
	s.result.AddViolation(diagnostic.Invalid, violation)
	return false
}

// parseCompletion handles one completion, with no repair.
func (s *session) parseCompletion(c Completion) error {
	if s.optionErr != nil {
		return s.abort(s.optionErr)
	}
	return s.finish(s.evaluate(c, s.parse))
}

// evaluate decodes c into the target with parse, or returns why it cannot.
func (s *session) evaluate(c Completion, parse func(text string) bool) *Error {
	s.addUsage(c)
	s.result = nil
	if e := s.newStopError(c); e != nil || parse(c.Text) && s.checkEnforcement(c) {
		return e
	}
	return s.newReplyError(c)
}

func (s *session) parseRecords(text string, yield func(error) bool) {
	if s.optionErr != nil {
		yield(s.abort(s.optionErr))
		return
	}
	for s.result = range s.getRoot().ParseRecords(text, &s.Options) {
		var failure *Error
		if !s.acceptResult(text) {
			failure = s.newReplyError(Completion{Text: text[s.result.Start:s.result.End]})
		}
		if s.outcome.Err = nil; !yield(s.finish(failure)) {
			return
		}
	}
}

// abort ends a call before it has a reply.
func (s *session) abort(cause error) error { return s.finish(s.newInterruptedError(nil, cause)) }

// addUsage adds what the provider said to the outcome.
func (s *session) addUsage(c Completion) {
	o := &s.outcome
	o.Provider, o.Model = cmp.Or(c.Provider, o.Provider), cmp.Or(c.Model, o.Model)
	o.InputTokens, o.OutputTokens = addCounts(o.InputTokens, c.InputTokens), addCounts(o.OutputTokens, c.OutputTokens)
}

func addCounts(a, b *int) *int {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	return new(*a + *b)
}

// finish tells the observers how the call ended, and returns failure as an error.
func (s *session) finish(failure *Error) error {
	if failure != nil {
		s.outcome.Err = failure
	}
	if s.observers != nil {
		s.outcome.Name, s.outcome.Context = s.spec.Name, s.Context
		if s.Context == nil {
			s.outcome.Context = context.Background()
		}
		if s.result != nil {
			s.outcome.Fixes = s.redactFixes(s.result.Fixes)
		}
		for _, observe := range s.observers {
			observe(s.outcome)
		}
	}
	return s.outcome.Err
}
