package runtime_test

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/internal/fixture"
)

type (
	TaskResult = fixture.TaskResult
	Steps      = fixture.Steps
)

var (
	ParseTaskResult  = fixture.ParseTaskResult
	TaskResultParser = fixture.TaskResultParser
	StepsParser      = fixture.StepsParser
)

const (
	goodReply = `{"taskId":"t-1","status":"done","summary":"ok"}`
	badReply  = `{"taskId":"t-1","status":"maybe","summary":"ok"}`
)

var (
	goodResult = TaskResult{TaskID: "t-1", Status: fixture.Done, Summary: "ok"}
	errNetwork = errors.New("connection reset")
)

func ptr[T any](v T) *T { return &v }

// script is a model that gives its replies in turn, and then errNetwork.
type script struct {
	replies  []runtime.Completion
	requests []runtime.Request
}

func says(texts ...string) *script {
	s := &script{}
	for _, text := range texts {
		s.replies = append(s.replies, runtime.Completion{Text: text})
	}
	return s
}

func (s *script) Complete(_ context.Context, request runtime.Request) (runtime.Completion, error) {
	s.requests = append(s.requests, request)
	if len(s.requests) > len(s.replies) {
		return runtime.Completion{}, errNetwork
	}
	return s.replies[len(s.requests)-1], nil
}

func (s *script) Stream(ctx context.Context, request runtime.Request, write func(string) bool) (runtime.Completion, error) {
	c, err := s.Complete(ctx, request)
	for chunk := range slices.Chunk([]byte(c.Text), 8) {
		if !write(string(chunk)) {
			return runtime.Completion{}, errors.New("hung up")
		}
	}
	return c, err
}

// sent is all the text that the model has been shown.
func (s *script) sent() string {
	var all strings.Builder
	for _, request := range s.requests {
		for _, message := range request.Messages {
			all.WriteString(message.Content)
		}
		all.Write(request.Schema)
		all.Write(request.Format.Schema)
	}
	return all.String()
}

func chunksOf(text string, size int) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for chunk := range slices.Chunk([]byte(text), size) {
			if !yield(string(chunk), nil) {
				return
			}
		}
	}
}

func lastOf[T any](items iter.Seq2[T, error]) (last T, err error) {
	for item, itemErr := range items {
		last, err = item, itemErr
	}
	return last, err
}

func evidenceOf(t *testing.T, err error) runtime.Evidence {
	t.Helper()
	var failure *runtime.Error
	if !errors.As(err, &failure) {
		t.Fatalf("got the error %v, want a *runtime.Error", err)
	}
	return failure.Evidence
}

func toJSON[T any](t *testing.T, value T) string {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %s\nwant %s", what, toJSON(t, got), toJSON(t, want))
	}
}

func succeeds(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mentions(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func omits(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%s", part, text)
		}
	}
}

// fails checks that err is an *Error that matches just the sentinels in want, and returns its message.
func fails(t *testing.T, err error, want ...error) string {
	t.Helper()
	evidenceOf(t, err)
	for _, sentinel := range append([]error{
		runtime.ErrExtractionFailed, runtime.ErrSchemaInvalid, runtime.ErrRepairExhausted, runtime.ErrTruncated,
		runtime.ErrAmbiguous, runtime.ErrEmpty, runtime.ErrRefused, runtime.ErrProvider, runtime.ErrLimit,
	}, want...) {
		if got := errors.Is(err, sentinel); got != slices.Contains(want, sentinel) {
			t.Errorf("errors.Is(%q, %q) = %t", err, sentinel, got)
		}
	}
	return err.Error()
}
