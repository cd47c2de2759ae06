package parsertest

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
)

// Fuzz checks, for the replies in dir, a few of its own and whatever the
// fuzzer makes of them, that:
//
//   - nothing panics, the type's own Validate and Unmarshal methods included;
//   - Explain and Stream end as Parse does;
//   - a parsed value marshals, and parses again with nothing lost or changed,
//     unless encoding/json writes it in a form that the schema refuses, such
//     as null for a nil slice.
func Fuzz[T any](f *testing.F, parser *runtime.Parser[T], dir string, opts ...runtime.Option) {
	f.Helper()
	replies, err := readReplies(dir)
	if err != nil {
		f.Fatal(err)
	}
	for _, reply := range replies {
		f.Add(reply.text)
	}
	for _, seed := range seeds[T]() {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if err := checkInvariants(parser, text, opts); err != nil {
			t.Errorf("%v\nreply: %q", err, text)
		}
	})
}

// seeds shows the fuzzer the keys of T, and the usual kinds of damage.
func seeds[T any]() []string {
	data, _ := json.Marshal(new(T)) // A zero value that does not marshal leaves only the damage.
	zero := string(data)
	return []string{
		zero,
		zero[:len(zero)/2],
		"<think>" + zero + "</think>Here it is:\n```json\n" + zero + "\n```",
		strings.ReplaceAll(zero, `"`, "'"),
		`{"result": ` + zero + `}` + "\n[" + zero + ",]",
		`{a: True, "b": "say "hi"\d", /* c */ "c": [1.5e3, null, "\ud83d\ude00"],}`,
	}
}

func checkInvariants[T any](parser *runtime.Parser[T], text string, opts []runtime.Option) error {
	value, err := parser.Parse(text, opts...)
	if report := parser.Explain(text, opts...); !reflect.DeepEqual(report.Value, value) || kindOf(report.Err) != kindOf(err) {
		return fmt.Errorf("the result of Parse is %s, but of Explain %s", outcome(value, err), outcome(report.Value, report.Err))
	}
	for _, size := range []int{1, 13} {
		last, streamErr := lastOfStream(parser, text, size, opts)
		if !reflect.DeepEqual(last.Value, value) || kindOf(streamErr) != kindOf(err) || err == nil && !last.Done {
			return fmt.Errorf("the result of Parse is %s, but Stream in chunks of %d ends with %s", outcome(value, err), size, outcome(last, streamErr))
		}
	}
	if err == nil {
		return checkRoundTrip(parser, value)
	}
	return nil
}

func outcome[T any](value T, err error) string {
	if err != nil {
		return fmt.Sprintf("the error %q", err)
	}
	return fmt.Sprintf("%+v", value)
}

func kindOf(err error) runtime.FailureKind {
	var failure *runtime.Error
	if errors.As(err, &failure) {
		return failure.Evidence.FinalFailureReason
	}
	return ""
}

func lastOfStream[T any](parser *runtime.Parser[T], text string, size int, opts []runtime.Option) (last runtime.Partial[T], err error) {
	chunks := func(yield func(string, error) bool) {
		for chunk := range slices.Chunk([]byte(text), size) {
			if !yield(string(chunk), nil) {
				return
			}
		}
	}
	for partial, partialErr := range parser.Stream(chunks, opts...) {
		last, err = partial, partialErr
	}
	return last, err
}

func checkRoundTrip[T any](parser *runtime.Parser[T], value T) error {
	data, before, err := marshal(&value)
	if err != nil {
		return fmt.Errorf("the parsed value %+v does not marshal: %w", value, err)
	}
	again, err := parser.Parse(data, runtime.Strict(), runtime.MaxBytes(len(data)))
	if errors.Is(err, runtime.ErrExtractionFailed) && !errors.Is(err, runtime.ErrLimit) {
		return fmt.Errorf("the parsed value marshals to %s, which cannot be read: %w", data, err)
	}
	if err == nil {
		if changed, after, _ := marshal(&again); !holds(after, before) {
			return fmt.Errorf("the parsed value marshals to %s, but that parses to %s", data, changed)
		}
	}
	return nil
}

// marshal returns the JSON of a value, as text and as a tree.
func marshal[T any](value *T) (text string, tree any, err error) {
	data, err := json.Marshal(value)
	if err == nil {
		decoder := json.NewDecoder(strings.NewReader(string(data)))
		decoder.UseNumber()
		err = decoder.Decode(&tree)
	}
	return string(data), tree, err
}

// holds reports whether whole has all of part. It may have more, since a zero
// that omitempty left out comes back as the field's default.
func holds(whole, part any) bool {
	switch part := part.(type) {
	case map[string]any:
		members, ok := whole.(map[string]any)
		for key, value := range part {
			if !holds(members[key], value) {
				return false
			}
		}
		return ok
	case []any:
		items, ok := whole.([]any)
		return ok && slices.EqualFunc(items, part, holds)
	}
	return whole == part
}
