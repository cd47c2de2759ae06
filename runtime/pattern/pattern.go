// Package pattern runs the regular expressions of JSON Schema, which are
// ECMAScript's in Unicode mode.
//
// Most have an equivalent for package regexp, which [Translate] finds:
//
//	pattern.Translate(`^\u00e9+$`) // `^\x{E9}+$`, true
//
// The rest, with lookaround or backreferences, need [Compile] and its
// backtracking engine.
//
// Both also accept the escapes that browsers tolerate, such as \_, and the syntax
// that authors bring from Go and Python: (?i), (?P<name>), \A, \z, \Z, \Q...\E,
// \x{E9}, \pL and [[:alpha:]].
package pattern

import (
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/dlclark/regexp2/v2/syntax"

	"github.com/structgen/structgen/runtime/schema"
)

// maxStackSize bounds the memory of one match. A repeated group uses several
// entries for each character, so regexp2's default would reject long valid strings.
const maxStackSize = 1 << 24

// Translate returns a pattern for package regexp that matches the same strings
// as ecma, and is ecma itself if no change is needed. It fails if there is none or
// ecma is malformed.
func Translate(ecma string) (re2 string, ok bool) {
	re2, r := rewriteForEngine(ecma, linear)
	if r.err != nil {
		return "", false
	}
	if _, err := regexp.Compile(re2); err != nil {
		return "", false
	}
	return re2, true
}

// Linear is a translated pattern whose String method returns the ECMAScript source.
type Linear struct {
	*regexp.Regexp
	source string
}

// MustTranslate compiles the result of [Translate], and panics if that fails.
func MustTranslate(ecma string) Linear {
	re2, ok := Translate(ecma)
	if !ok {
		panic(fmt.Sprintf("pattern %#q has no translation", ecma))
	}
	return Linear{regexp.MustCompile(re2), ecma}
}

// String returns the source of the pattern.
func (l Linear) String() string { return l.source }

// Pattern is a compiled expression. It is safe for concurrent use.
type Pattern struct {
	source   string
	compiled *regexp2.Regexp
}

var _ schema.BacktrackingPattern = (*Pattern)(nil)

// Compile prepares ecma for the backtracking engine. It fails if ecma is malformed,
// or with [ErrBackreference].
func Compile(ecma string) (*Pattern, error) {
	rewritten, r := rewriteForEngine(ecma, backtracking)
	if r.err != nil {
		return nil, fmt.Errorf("pattern %#q: %w", ecma, r.err)
	}
	compiled, err := regexp2.Compile(rewritten, regexp2.ECMAScript|regexp2.Unicode|regexp2.RE2, regexp2.OptionMaxBacktrackingStackSize(maxStackSize))
	if err != nil {
		if syntaxErr, ok := errors.AsType[*syntax.Error](err); ok {
			syntaxErr.Expr = ecma // The message must quote the source, not the rewritten pattern.
		}
		return nil, err
	}
	if r.unsupportedErr != nil {
		return nil, fmt.Errorf("pattern %#q: %w", ecma, r.unsupportedErr)
	}
	return &Pattern{source: ecma, compiled: compiled}, nil
}

// MustCompile is like [Compile] but panics if ecma is malformed.
func MustCompile(ecma string) *Pattern {
	p, err := Compile(ecma)
	if err != nil {
		panic(err)
	}
	return p
}

// Match reports whether text contains a match, and adds its duration to
// call.PatternTime. It sets call.Err and returns false if that total exceeds
// [schema.PatternTimeout] or the match exceeds the backtracking stack limit.
// If call.Err is already set, it returns false immediately.
func (p *Pattern) Match(call *schema.Call, text string) bool {
	if call.Err != nil {
		return false
	}
	// The timeout is a field, so each match uses a shallow copy that shares the program.
	compiled := *p.compiled
	compiled.MatchTimeout = max(0, schema.PatternTimeout-call.PatternTime)
	start := time.Now()
	matched, err := compiled.MatchString(text)
	call.PatternTime += time.Since(start)
	switch {
	case errors.Is(err, regexp2.ErrBacktrackingStackLimit):
		call.Err = fmt.Errorf("pattern %#q: backtracking stack limit of %d entries exceeded", p.source, maxStackSize)
	case err != nil || call.PatternTime > schema.PatternTimeout:
		call.Err = fmt.Errorf("pattern %#q: timeout of %v for all backtracking patterns exceeded", p.source, schema.PatternTimeout)
	}
	return matched && call.Err == nil
}

// MatchString is [Pattern.Match] with a new call, so it returns false after a timeout.
func (p *Pattern) MatchString(text string) bool { return p.Match(new(schema.Call), text) }

// String returns the source of the pattern.
func (p *Pattern) String() string { return p.source }
