package runtime_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/internal/fixture"
)

func TestWhatIsBakedInCannotBeChanged(t *testing.T) {
	for range 2 {
		required, lineage, schema := TaskResultParser.RequiredKeys(), TaskResultParser.LineageFields(), TaskResultParser.Schema()
		equal(t, "required keys", required, []string{"taskId", "status", "summary"})
		equal(t, "lineage fields", lineage, []string{"taskId", "ticket", "sourceRunIds"})
		equal(t, "required by the schema", readSchema(t, schema).Required, required)
		required[0], lineage[0], schema[0] = "x", "x", 'x'
	}
}

func TestTieBreak(t *testing.T) {
	var reply string
	for _, summary := range []string{"first", "the longest", "last"} {
		reply += strings.Replace(goodReply, "ok", summary, 1) + "\n"
	}
	for ranking, want := range map[runtime.Ranking]string{runtime.First: "first", runtime.Largest: "the longest", runtime.Last: "last"} {
		value, err := ParseTaskResult(reply, runtime.TieBreak(ranking))
		succeeds(t, err)
		equal(t, "summary", value.Summary, want)
	}
}

func TestSkipUnknownKeys(t *testing.T) {
	const reply = `{"kind":"finish","taskId":"t-1","answer":"a","mood":"fine"}`
	_, err := fixture.ParseAction(reply)
	mentions(t, fails(t, err, runtime.ErrSchemaInvalid), "/mood")
	action, err := fixture.ParseAction(reply, runtime.SkipUnknownKeys())
	succeeds(t, err)
	equal[fixture.Action](t, "action", action, &fixture.Finish{Kind: "finish", TaskID: "t-1", Answer: "a"})
}

func TestExplainReportsPastABrokenItem(t *testing.T) {
	report := StepsParser.Explain(`[{"title":"a","minutes":[1] ? 2},{"title":"b","minutes":0},{"title":"c","minutes":3}]`)
	equal(t, "value", report.Value, nil)
	equal(t, "salvaged", report.Salvaged, Steps{{Title: "c", Minutes: 3}})
	equal(t, "last violation", report.Violations[len(report.Violations)-1].Path, "/1/minutes")
}

func TestAll(t *testing.T) {
	var got []string
	observed := 0
	for value, err := range TaskResultParser.All(goodReply+"\n"+badReply+"\n"+goodReply, runtime.Observe(func(runtime.Outcome) { observed++ })) {
		if got = append(got, value.Summary); err != nil {
			equal(t, "preview", evidenceOf(t, err).RawOutputPreview, badReply)
		}
	}
	equal(t, "summaries", got, []string{"ok", "", "ok"})
	equal(t, "outcomes", observed, 3)
	_, err := lastOf(TaskResultParser.All("Nothing to report."))
	fails(t, err, runtime.ErrExtractionFailed)
}

// plainCalls describes the results of calls with no option, each of which some option would change.
func plainCalls() string {
	var out strings.Builder
	for _, reply := range []string{goodReply, "Here: " + goodReply, badReply, goodReply + strings.Replace(goodReply, "ok", "no", 1), `{"status":"done","summary":"ok"}`} {
		value, err := ParseTaskResult(reply)
		var failure *runtime.Error
		if errors.As(err, &failure) {
			fmt.Fprintln(&out, failure.Evidence)
		}
		fmt.Fprintln(&out, value, TaskResultParser.Explain(reply), TaskResultParser.Prompt())
	}
	return out.String()
}

// busyCalls leave as much as they can in a session.
func busyCalls(ctx context.Context) {
	opts := []runtime.Option{
		runtime.Strict(), runtime.TieBreak(runtime.Last), runtime.PromptContractVersion("v9"), runtime.MaxBytes(200),
		runtime.Redact(strings.ToUpper), runtime.Check(func(TaskResult) error { return errNetwork }),
		TaskResultParser.Lineage(TaskResult{TaskID: "t-7"}),
	}
	full := report(`"taskId":"t-9","ticket":"A","risks":["left over"]`)
	for _, call := range []func(){
		func() { _, _ = ParseTaskResult(full, opts...) },
		func() { _, _ = ParseTaskResult(full, runtime.Check[int](nil)) },
		func() { _, _ = TaskResultParser.Ask(ctx, says(strings.Replace(full, "done", "x", 1), full), "go") },
		func() { _, _ = TaskResultParser.ParseCompletion(nil) },
		func() { TaskResultParser.Explain(full[:50]) },
		func() { TaskResultParser.Prompt(opts...) },
		func() { TaskResultParser.All(full + full)(func(TaskResult, error) bool { return false }) },
		func() {
			TaskResultParser.Stream(chunksOf(full, 9), opts...)(func(runtime.Partial[TaskResult], error) bool { return false })
		},
	} {
		call()
	}
}

func TestCallsShareNoState(t *testing.T) {
	want := plainCalls()
	kept := TaskResultParser.Explain("{taskId: 't-1', risks: ['a\\tb', 'c'], status: 'x'}")
	keptJSON := toJSON(t, kept)
	var group sync.WaitGroup
	for range 8 {
		group.Add(1)
		go func() {
			defer group.Done()
			for range 30 {
				busyCalls(t.Context())
				equal(t, "plain calls", plainCalls(), want)
			}
		}()
	}
	group.Wait()
	equal(t, "an earlier report", toJSON(t, kept), keptJSON)
}

func TestPanicInAHookReachesTheCallerAndSpoilsNothing(t *testing.T) {
	want := plainCalls()
	for name, c := range map[string]struct {
		option runtime.Option
		model  runtime.Streamer
	}{
		"Check":   {runtime.Check(func(TaskResult) error { panic("Check") }), says(goodReply)},
		"Redact":  {runtime.Redact(func(string) string { panic("Redact") }), says(badReply)},
		"Observe": {runtime.Observe(func(runtime.Outcome) { panic("Observe") }), says(goodReply)},
	} {
		func() {
			defer func() { equal[any](t, "panic", recover(), name) }()
			_, _ = lastOf(TaskResultParser.AskStream(t.Context(), c.model, nil, c.option, runtime.Strict()))
		}()
		equal(t, "plain calls after a panic in "+name, plainCalls(), want)
	}
}

func TestHookMayCallTheParser(t *testing.T) {
	value, err := ParseTaskResult(goodReply, runtime.Check(func(TaskResult) error {
		_, err := ParseTaskResult(report(`"taskId":"t-2"`))
		return err
	}))
	succeeds(t, err)
	equal(t, "value", value, goodResult)
}
