package adapter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/internal/stopreason"
	"github.com/structgen/structgen/runtime/provider"
)

// ErrUnfinished is for a reply that does not say how it ended. Its text may be
// valid JSON, and yet not all that the model had to say.
var ErrUnfinished = fmt.Errorf("%w before the provider said why it stopped: %w", runtime.ErrTruncated, io.ErrUnexpectedEOF)

// Reported marks an error as the provider's own, as opposed to the network's.
func Reported(err error) error {
	if errors.Is(err, runtime.ErrProvider) {
		return err
	}
	return fmt.Errorf("%w: %w", runtime.ErrProvider, err)
}

// Reply puts a completion together from its pieces. The answer is the arguments
// of the calls of the answer tool, one to a line, or without any the text after
// the last server-side tool.
type Reply struct {
	Model, StopReason, Phase  string
	InputTokens, OutputTokens *int
	Refusal                   strings.Builder

	plan     Plan
	provider string
	err      error

	text  strings.Builder
	apart bool // the next text starts a line

	calls        []*functionCall
	callsByIndex map[int64]*functionCall
	pending      []pendingCall

	write        func(string) bool
	written      strings.Builder // since the last discarded text
	needsNewline bool            // the last write was discarded text
	left         bool
	held         bool // until the end
}

// NewReply starts the reply to p. Unless write is nil, it is given the answer piece by piece.
func (p Plan) NewReply(provider, model string, write func(string) bool) *Reply {
	return &Reply{Model: model, plan: p, provider: provider, write: write, callsByIndex: map[int64]*functionCall{}}
}

// Wanted reports whether more pieces are of any use.
func (r *Reply) Wanted() bool { return !r.left && r.err == nil }

// Fail makes the reply end with err, unless it has failed already.
func (r *Reply) Fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// Note records the model and the stop reason, each if it is given. A stop reason
// replaces only a less severe one.
func (r *Reply) Note(model, stopReason string) {
	r.Model, r.StopReason = cmp.Or(model, r.Model), stopreason.Merge(r.StopReason, stopReason)
}

// AddText adds a piece of text. While a call is due, text is held back, as it
// is likely a preamble.
func (r *Reply) AddText(piece string) {
	if piece == "" {
		return
	}
	if r.apart {
		piece, r.apart = "\n"+piece, false
	}
	r.text.WriteString(piece)
	if r.plan.Mode != provider.Tool {
		r.send(piece)
	}
}

// Break keeps the text so far from running into the next, as 4 and 2 would into 42.
func (r *Reply) Break() { r.apart = r.text.Len() > 0 }

// DiscardText drops the text so far, which a server-side tool or a final message has superseded.
func (r *Reply) DiscardText() {
	r.text.Reset()
	r.apart, r.Phase = false, ""
	if r.plan.Mode != provider.Tool && !r.held && r.written.Len() > 0 {
		r.written.Reset()
		r.needsNewline = true
	}
}

// Restart drops the pieces so far, for a provider that repeats the whole reply
// at its end. What has been written is not written again, and pending calls stay pending.
func (r *Reply) Restart() {
	r.text.Reset()
	r.Refusal.Reset()
	r.apart, r.Phase, r.calls, r.held = false, "", nil, true
	clear(r.callsByIndex)
}

func (r *Reply) send(piece string) {
	if r.write != nil && piece != "" && !r.held && r.Wanted() {
		r.written.WriteString(piece)
		if r.needsNewline {
			piece, r.needsNewline = "\n"+piece, false
		}
		r.left = !r.write(piece)
	}
}

// End writes what was held back, and returns the completion. With an error,
// which err, a missing stop reason or a pending call causes, it holds what had arrived.
func (r *Reply) End(ctx context.Context, err error) (runtime.Completion, error) {
	r.Fail(err)
	if r.StopReason == "" {
		r.Fail(ErrUnfinished)
	}
	if errors.Is(r.err, ErrUnfinished) && ctx.Err() != nil {
		r.err = ctx.Err() // A server can end the body cleanly when it sees the cancellation.
	}
	if !stopreason.IsFatal(r.StopReason) && r.Refusal.Len() == 0 { // The parser reports those.
		r.Fail(r.checkCalls())
	}
	completion := runtime.Completion{
		Refusal: r.Refusal.String(), Provider: r.provider, Model: r.Model,
		StopReason: r.StopReason, InputTokens: r.InputTokens, OutputTokens: r.OutputTokens,
	}
	if arguments := r.answerArguments(); arguments != nil {
		completion.Text, completion.ToolName = strings.Join(arguments, "\n"), r.plan.ToolName
	} else if completion.Text = r.text.String(); strings.TrimSpace(completion.Text) != "" {
		completion.Phase = r.Phase
	}
	r.held = false
	if rest, ok := strings.CutPrefix(completion.Text, r.written.String()); ok {
		r.send(rest)
	}
	return completion, r.err
}

// Count sets a token count, if the provider gave it. Streams give running totals.
func Count(count **int, tokens int64, given bool) {
	if given {
		n := int(tokens)
		*count = &n
	}
}

// Events is a stream as the SDKs of OpenAI and Anthropic give it.
type Events[T any] interface {
	Next() bool
	Current() T
	Err() error
	Close() error
}

// Drain reads events for as long as the reply is active, and closes the stream.
// If there are none, it looks for an error in the body that recorder holds.
func Drain[T any](r *Reply, events Events[T], recorder *BodyRecorder, read func(T)) error {
	defer events.Close()
	isEmpty := true
	for r.Wanted() && events.Next() {
		isEmpty = false
		read(events.Current())
	}
	if isEmpty {
		return recorder.CheckEmptyStream(events.Err())
	}
	return events.Err()
}
