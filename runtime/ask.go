package runtime

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
)

// Model is a language model. The packages under runtime/provider wrap the official SDKs.
type Model interface {
	Complete(context.Context, Request) (Completion, error)
}

// ModelFunc makes a function a [Model].
type ModelFunc func(context.Context, Request) (Completion, error)

// Complete calls f.
func (f ModelFunc) Complete(ctx context.Context, request Request) (Completion, error) {
	return f(ctx, request)
}

// Message is one turn of a conversation.
type Message struct {
	Role    string // "system", "user" or "assistant"
	Content string
}

// Request is what a model is asked.
type Request struct {
	// Messages say in words what format is expected, so they are all that a model needs.
	Messages []Message

	Format      ResponseFormat  // for an OpenAI-compatible API
	Schema      json.RawMessage // in no provider's dialect
	Description string          // of the type
	ReplyPhase  string          // in a repair, the Completion.Phase of the last assistant message

	instructions string
}

// PlainMessages returns the messages without the format instructions, for a
// model that is shown the schema by other means.
func (r Request) PlainMessages() []Message {
	plain := slices.Clone(r.Messages)
	for i := len(plain) - 1; i >= 0 && r.instructions != ""; i-- {
		if plain[i].Content == r.instructions && len(plain) > 1 {
			return slices.Delete(plain, i, i+1)
		}
		if before, after, found := strings.Cut(plain[i].Content, "\n\n"+r.instructions); found {
			plain[i].Content = before + after
			break
		}
	}
	return plain
}

// Ask sends prompt to model and parses the reply. If local fixes are not enough,
// it asks for a repair, within [MaxRepairAttempts].
func (p *Parser[T]) Ask(ctx context.Context, model Model, prompt string, opts ...Option) (T, error) {
	return p.AskMessages(ctx, model, []Message{{"user", prompt}}, opts...)
}

// AskMessages is Ask for a conversation.
func (p *Parser[T]) AskMessages(ctx context.Context, model Model, messages []Message, opts ...Option) (T, error) {
	c := p.newCall(opts)
	return c.takeValue(c.newRun(model, messages).ask(ctx, func(ctx context.Context, request Request) (Completion, error) {
		return model.Complete(ctx, request) // Not a method value, which a nil model would make panic.
	}))
}

// Repair is Ask from a reply that is already in hand. If that has no data for
// the schema, as a refusal has none, Repair fails without a request.
func (p *Parser[T]) Repair(ctx context.Context, model Model, reply string, opts ...Option) (T, error) {
	return p.RepairMessages(ctx, model, nil, reply, opts...)
}

// RepairMessages is Repair with the messages that led to the reply, which let
// the model do more than rearrange it.
func (p *Parser[T]) RepairMessages(ctx context.Context, model Model, messages []Message, reply string, opts ...Option) (T, error) {
	c := p.newCall(opts)
	inHand := func(context.Context, Request) (Completion, error) { return Completion{Text: reply}, nil }
	return c.takeValue(c.newRun(model, messages).ask(ctx, inHand))
}

// run is the course of one call: its replies, and the repairs among them.
type run struct {
	*session
	model Model
	task  []Message
}

func (s *session) newRun(model Model, task []Message) *run {
	s.Dialect = true
	if f, isFunc := model.(ModelFunc); model == nil || isFunc && f == nil {
		s.optionErr = errors.New("the model is nil")
	}
	return &run{session: s, model: model, task: task}
}

// ask gets the first reply from first, and any repairs from the model.
func (r *run) ask(ctx context.Context, first ModelFunc) error {
	r.Context = ctx
	if err := cmp.Or(r.optionErr, ctx.Err()); err != nil {
		return r.abort(err)
	}
	request := r.newRequest()
	request.Messages = withUserText(r.task, request.instructions)
	reply, err := first(ctx, request)
	if err != nil {
		r.addUsage(reply)
		return r.finish(r.newInterruptedError(r.newError(reply), err))
	}
	failure := r.evaluate(reply, r.parse)
	if failure == nil || !failure.retryable || r.attempts == 0 {
		return r.finish(failure)
	}
	if len(r.task) == 0 && !r.result.HasData() {
		failure.reason += "; with no data in the reply and no messages, a repair could only invent a value"
		return r.finish(failure)
	}
	return r.finish(r.repair(ctx, request, reply, failure))
}

// withUserText adds text as the user's. Some servers refuse two user turns in a row.
func withUserText(messages []Message, text string) []Message {
	messages = slices.Clone(messages)
	if last := len(messages) - 1; last >= 0 && messages[last].Role == "user" {
		messages[last].Content += "\n\n" + text
		return messages
	}
	return append(messages, Message{"user", text})
}
