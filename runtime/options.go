package runtime

import (
	"context"

	"github.com/structgen/structgen/runtime/internal/pipeline"
	"github.com/structgen/structgen/runtime/internal/selection"
)

// Option changes how one call works. A method ignores those that do not concern it.
type Option func(*config)

// The limits that hold unless an option says otherwise.
const (
	DefaultMaxBytes       = 32 << 20
	DefaultMaxDepth       = 1000
	DefaultMaxCandidates  = 100_000
	DefaultRepairAttempts = 2
	// RepairAttemptsCap is the most that [MaxRepairAttempts] can allow.
	RepairAttemptsCap = 3
)

type config struct {
	pipeline.Options
	attempts      int
	checks        []any // each a func(T) error
	redact        func(string) string
	observers     []func(Outcome)
	logsReplyText bool
	contract      string
	trusted       []trustedLineage
	trustedValues map[string]string // the part of Overrides that is the caller's
	optionErr     error
}

var defaults = config{
	Options:  pipeline.Options{MaxBytes: DefaultMaxBytes, MaxDepth: DefaultMaxDepth, MaxCandidates: DefaultMaxCandidates},
	attempts: DefaultRepairAttempts,
}

// Strict turns all leniency off: the text must be one JSON value, and the verdict is JSON Schema's.
func Strict() Option { return func(c *config) { c.Strict = true } }

// Ranking chooses among answers that differ.
type Ranking = selection.Ranking

// The rankings.
const (
	Largest Ranking = selection.Largest // most required keys, then most keys, then the longest
	First   Ranking = selection.First
	Last    Ranking = selection.Last
)

// TieBreak picks one of several answers that differ, which are otherwise an error.
func TieBreak(ranking Ranking) Option { return func(c *config) { c.TieBreak = ranking } }

// SkipUnknownKeys skips unknown keys even where the schema says "additionalProperties": false.
func SkipUnknownKeys() Option { return func(c *config) { c.SkipUnknown = true } }

// AllowWrappers names keys that only label the value under them, beside neutral
// ones such as "result": with "keywords", {"keywords": ["a"]} is read as ["a"].
func AllowWrappers(keys ...string) Option {
	return func(c *config) { c.WrapperKeys = append(c.WrapperKeys, keys...) }
}

// FromDialect says that the reply answers a request made with
// [Parser.ResponseFormat] or [Parser.Tool], so that null stands for an absent
// field and a root that is no object comes wrapped. Ask, Repair and
// ParseCompletion imply it.
func FromDialect() Option { return func(c *config) { c.Dialect = true } }

// Check rejects a value for which check returns an error. It is for what is
// known only at run time, such as the allowed ids. In a repair, the model is
// shown the error's text.
func Check[T any](check func(T) error) Option {
	return func(c *config) { c.checks = append(c.checks, check) }
}

// MaxRepairAttempts bounds the requests after the first. Zero turns repair
// off, and more than [RepairAttemptsCap] counts as that.
func MaxRepairAttempts(n int) Option {
	return func(c *config) { c.attempts = min(max(n, 0), RepairAttemptsCap) }
}

// MaxBytes rejects a longer reply. More than 2 GiB counts as that.
func MaxBytes(n int) Option { return func(c *config) { c.MaxBytes = n } }

// MaxDepth rejects a reply whose objects and arrays nest deeper. More than
// 100,000 counts as that, to stay within a goroutine's stack.
func MaxDepth(n int) Option { return func(c *config) { c.MaxDepth = min(n, 100_000) } }

// MaxCandidates rejects a reply with more things in it that look like JSON.
func MaxCandidates(n int) Option { return func(c *config) { c.MaxCandidates = n } }

// Redact passes every preview, path and message through redact, with its escapes
// decoded, before it is shortened and put into an error, a report or an [Outcome].
// A piece of the reply that redact hides only in its context shows as "[redacted]".
// Values, wrapped errors and what is sent to the model are not redacted.
func Redact(redact func(string) string) Option { return func(c *config) { c.redact = redact } }

// LogReplyText makes log/slog log an [Error] with its full message and evidence, which quote the reply.
func LogReplyText() Option { return func(c *config) { c.logsReplyText = true } }

// PromptContractVersion labels the evidence with the version of the caller's prompt.
func PromptContractVersion(version string) Option { return func(c *config) { c.contract = version } }

// Outcome is how a call ended, for metrics and logs.
type Outcome struct {
	Name     string // of the type
	Err      error  // nil for a success
	Attempts []RepairAttempt
	Fixes    []Fix // made to the last reply

	Provider, Model string
	// The sums over all requests; nil if no reply said.
	InputTokens, OutputTokens *int

	// Context is that of the call, or [context.Background] for a method that takes none.
	Context context.Context `json:"-"`
}

// Observe has hook called once as the call ends, also after a success.
// [Parser.All] calls it for each value. Several hooks run in the order of their options.
func Observe(hook func(Outcome)) Option {
	return func(c *config) {
		if hook != nil {
			c.observers = append(c.observers, hook)
		}
	}
}
