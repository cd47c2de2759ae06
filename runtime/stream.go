package runtime

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"reflect"
	"strings"

	"github.com/structgen/structgen/runtime/internal/stream"
	"github.com/structgen/structgen/runtime/scan"
)

// Partial is a value as far as the model has written it.
type Partial[T any] struct {
	// Value is provisional and unchecked until Done. Its slices, maps and
	// pointers go on changing, so use them only until the loop continues.
	// Strings never change.
	Value T
	// Done marks the last item, which is what Parse gives for the whole text.
	Done bool
	// Reset says that Value replaces the previous one instead of extending it.
	Reset bool
}

// Stream yields growing values as chunks arrive. The last item has Done set,
// or an error: that of Parse, or that of chunks as it is.
func (p *Parser[T]) Stream(chunks iter.Seq2[string, error], opts ...Option) iter.Seq2[Partial[T], error] {
	return p.stream(opts, func(s *session, w *streamWriter) error {
		if s.optionErr != nil {
			return s.abort(s.optionErr)
		}
		for chunk, err := range chunks {
			if err != nil {
				_ = s.finish(s.newInterruptedError(s.newError(Completion{Text: w.Text()}), err)) // Only the observers get it wrapped.
				return err
			}
			if !w.write(chunk) {
				break
			}
		}
		if w.isAbandoned {
			return nil
		}
		return s.parseCompletion(Completion{Text: w.Text()})
	})
}

// Streamer is a model that can give its reply as it is written.
type Streamer interface {
	Model
	// Stream calls write with each piece of the answer, and returns the whole
	// completion. If write reports false, Stream hangs up and may return anything.
	Stream(ctx context.Context, request Request, write func(chunk string) bool) (Completion, error)
}

var errAbandoned = errors.New("the caller abandoned the stream")

// AskStream is AskMessages with the first reply streamed. A repair is not
// streamed: its value comes as the last item, with Reset set.
func (p *Parser[T]) AskStream(ctx context.Context, model Streamer, messages []Message, opts ...Option) iter.Seq2[Partial[T], error] {
	return p.stream(append([]Option{FromDialect()}, opts...), func(s *session, w *streamWriter) error {
		run := s.newRun(model, messages)
		err := run.ask(ctx, func(ctx context.Context, request Request) (Completion, error) {
			c, err := model.Stream(ctx, request, w.write)
			switch {
			case w.isAbandoned:
				return c, errAbandoned
			case len(w.Text()) > s.MaxBytes:
				return Completion{Text: w.Text(), Provider: c.Provider, Model: c.Model}, nil
			case err != nil:
				c.Text = cmp.Or(c.Text, w.Text())
			}
			return c, err
		})
		w.isRepaired = len(run.outcome.Attempts) > 0
		return err
	})
}

// streamWriter passes chunks to a stream, and its deltas on.
type streamWriter struct {
	*stream.Stream
	maxBytes    int
	apply       func(stream.Delta) bool // reports whether the caller continues
	isAbandoned bool
	isRepaired  bool
}

// write reports whether more chunks are of any use.
func (w *streamWriter) write(chunk string) bool {
	if !w.isAbandoned && len(w.Text()) <= w.maxBytes {
		delta, ok := w.Write(chunk)
		w.isAbandoned = ok && len(w.Text()) <= w.maxBytes && !w.apply(delta)
	}
	return !w.isAbandoned && len(w.Text()) <= w.maxBytes
}

// stream yields partial values while feed writes, and then the one that feed has decoded into the session.
func (p *Parser[T]) stream(opts []Option, feed func(*session, *streamWriter) error) iter.Seq2[Partial[T], error] {
	return func(yield func(Partial[T], error) bool) {
		c := p.newCall(opts)
		options := c.Options
		options.Explain = false
		w := &streamWriter{Stream: stream.New(p.getRoot().NewStages("", &options)), maxBytes: c.MaxBytes}
		defer w.Close()
		var partial T
		hasYielded := false
		w.apply = func(delta stream.Delta) bool {
			if delta.IsRestart {
				partial = *new(T)
			}
			if scan.DecodeTrusted(delta.JSON, delta.References, &partial, p.decode) != nil {
				return true // The final parse reports it.
			}
			reset := hasYielded && (delta.IsRestart || delta.IsRewrite)
			hasYielded = true
			return yield(Partial[T]{Value: partial, Reset: reset}, nil)
		}
		value, err := c.takeValue(feed(&c.session, w))
		if !w.isAbandoned {
			reset := hasYielded && (err != nil || w.isRepaired || !isExtension(reflect.ValueOf(&value), reflect.ValueOf(&partial)))
			yield(Partial[T]{Value: value, Done: true, Reset: reset}, err)
		}
	}
}

// isExtension reports whether final has all that partial has, with the same text at the start of each string.
func isExtension(final, partial reflect.Value) bool {
	if final.Type() != partial.Type() || partial.IsZero() {
		return partial.IsZero()
	}
	switch partial.Kind() {
	case reflect.String:
		return strings.HasPrefix(final.String(), partial.String())
	case reflect.Pointer, reflect.Interface:
		return !final.IsNil() && (partial.Kind() == reflect.Pointer && final.Equal(partial) || isExtension(final.Elem(), partial.Elem()))
	case reflect.Struct:
		for i := range partial.NumField() {
			// Other fields are set by unmarshalers, which run on complete values only.
			if field := partial.Type().Field(i); (field.IsExported() || field.Anonymous) && !isExtension(final.Field(i), partial.Field(i)) {
				return false
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range partial.Len() {
			if i >= final.Len() || !isExtension(final.Index(i), partial.Index(i)) {
				return false
			}
		}
	case reflect.Map:
		for entry := partial.MapRange(); entry.Next(); {
			if value := final.MapIndex(entry.Key()); !value.IsValid() || !isExtension(value, entry.Value()) {
				return false
			}
		}
	default:
		return !partial.Comparable() || final.Equal(partial)
	}
	return true
}
