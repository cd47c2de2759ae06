package runtime_test

import (
	"context"
	"errors"
	"testing"

	"github.com/structgen/structgen/runtime"
)

func TestAskStream(t *testing.T) {
	for name, c := range map[string]struct {
		replies []string
		reset   bool
	}{
		"good at once": {[]string{goodReply}, false},
		"repaired":     {[]string{badReply, goodReply}, true},
	} {
		t.Run(name, func(t *testing.T) {
			model := says(c.replies...)
			var partials []runtime.Partial[TaskResult]
			for partial, err := range TaskResultParser.AskStream(t.Context(), model, []runtime.Message{user("go")}) {
				succeeds(t, err)
				partials = append(partials, partial)
			}
			equal(t, "first is done", partials[0].Done, false)
			equal(t, "last", partials[len(partials)-1], runtime.Partial[TaskResult]{Value: goodResult, Done: true, Reset: c.reset})
			equal(t, "requests", len(model.requests), len(c.replies))
		})
	}
}

func TestAskStreamTakesTheProvidersWord(t *testing.T) {
	model := &script{replies: []runtime.Completion{{Text: goodReply, StopReason: "length", OutputTokens: ptr(9)}}}
	last, err := lastOf(TaskResultParser.AskStream(t.Context(), model, nil))
	fails(t, err, runtime.ErrExtractionFailed, runtime.ErrTruncated)
	equal(t, "value", last.Value, TaskResult{})
	equal(t, "output tokens", evidenceOf(t, err).OutputTokens, ptr(9))
}

func TestAskStreamHangsUp(t *testing.T) {
	model := says(badReply, goodReply)
	for _, err := range TaskResultParser.AskStream(t.Context(), model, nil) {
		succeeds(t, err)
		break
	}
	equal(t, "requests after a break", len(model.requests), 1)

	_, err := lastOf(TaskResultParser.AskStream(t.Context(), says(goodReply), nil, runtime.MaxBytes(20)))
	fails(t, err, runtime.ErrExtractionFailed, runtime.ErrLimit)
}

func TestAskStreamNeverShowsForgedLineage(t *testing.T) {
	var ids []string
	for partial, err := range TaskResultParser.AskStream(t.Context(), says(goodReply), nil, TaskResultParser.Lineage(TaskResult{TaskID: "t-7"})) {
		succeeds(t, err)
		ids = append(ids, partial.Value.TaskID)
	}
	omits(t, toJSON(t, ids), "t-1")
	equal(t, "last", ids[len(ids)-1], "t-7")
}

// dropping is a model whose connection breaks after the first chunk.
type dropping struct{ runtime.Model }

func (dropping) Stream(_ context.Context, _ runtime.Request, write func(string) bool) (runtime.Completion, error) {
	write(goodReply[:20])
	return runtime.Completion{}, errNetwork
}

func TestBrokenStreamLeavesEvidence(t *testing.T) {
	_, err := lastOf(TaskResultParser.AskStream(t.Context(), dropping{}, nil))
	fails(t, err, errNetwork)
	equal(t, "preview", evidenceOf(t, err).RawOutputPreview, goodReply[:20])

	var outcome runtime.Outcome
	chunks := func(yield func(string, error) bool) { _ = yield(goodReply[:20], nil) && yield("", errNetwork) }
	_, err = lastOf(TaskResultParser.Stream(chunks, runtime.Observe(func(o runtime.Outcome) { outcome = o })))
	if !errors.Is(errNetwork, err) {
		t.Errorf("got %v, want the error of the chunks as it is", err)
	}
	equal(t, "observed preview", evidenceOf(t, outcome.Err).RawOutputPreview, goodReply[:20])
}
