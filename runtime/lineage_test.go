package runtime_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/internal/fixture"
)

// report is a conforming reply with the given members before the others.
func report(members string) string { return `{` + members + `,"status":"done","summary":"ok"}` }

func TestFirstReplyPinsLineage(t *testing.T) {
	const ids = `"taskId":"t-1","ticket":"A","sourceRunIds":["r1","r2"]`
	want := goodResult
	want.Ticket, want.SourceRunIDs = ptr("A"), []string{"r1", "r2"}
	for name, first := range map[string]string{
		"invalid":       `{` + ids + `,"status":"maybe","summary":"ok"}`,
		"syntax":        `{` + ids + `,"status":"done","summary":"a" + b}`,
		"fixed":         "```json\n{task_id: 't-1', Ticket: 'A', sourceRunIds: ['r1', 'r2',], status: 'maybe', summary: ''}\n```",
		"wrapped":       `{"result":{` + ids + `,"status":"maybe","summary":"ok"}}`,
		"ambiguous":     report(ids) + strings.Replace(report(ids), "ok", "no", 1),
		"fails a check": strings.Replace(report(ids), "ok", "no", 1),
	} {
		t.Run(name, func(t *testing.T) {
			isOK := runtime.Check(func(r TaskResult) error { return map[string]error{"no": errors.New("not ok")}[r.Summary] })
			for _, repair := range []string{
				report(`"taskId":"t-2","ticket":"B","sourceRunIds":["r2"]`),
				report(`"taskId":null,"ticket":null,"sourceRunIds":7`),
				`{"status":"done","summary":"ok"}`,
			} {
				value, err := TaskResultParser.Ask(t.Context(), says(first, "Hmm.", repair), "Do t-1, t-2, A and B, with r1 and r2.", isOK)
				succeeds(t, err)
				equal(t, "after "+repair, value, want)
			}
		})
	}
}

func TestLineageIsPinnedWhenTheWholeValueIsRefused(t *testing.T) {
	const task = "Do t-1 or t-2."
	booking, err := fixture.BookingParser.Ask(t.Context(), says(`{"task_id":"t-1","from":5,"to":2}`, `{"taskId":"t-2","from":2,"to":5}`), task)
	succeeds(t, err)
	equal(t, "after Validate", booking, fixture.Booking{TaskID: "t-1", From: 2, To: 5})

	for first, want := range map[string]string{
		`{"kind":"finish","taskId":"t-1"}`:                    "t-1",
		`{"kind":"stop","taskId":"t-1","answer":"a"}`:         "t-1",
		`{"value":{"kind":"stop","taskId":"t-1","query":""}}`: "t-1",
		`{"kind":"stop","taskId":"first","answer":"a"}`:       "t-2",
	} {
		action, err := fixture.ActionParser.Ask(t.Context(), says(first, `{"kind":"finish","taskId":"t-2","answer":"a"}`), task)
		succeeds(t, err)
		equal[fixture.Action](t, "after "+first, action, &fixture.Finish{Kind: "finish", TaskID: want, Answer: "a"})
	}
}

func TestRepairTakesLineageOnlyAsAWholeToken(t *testing.T) {
	for task, found := range map[string]bool{
		"t-1": true, "Do t-1.": true, `("t-1")`: true, "t-12, then t-1": true, "任务t-1完成": true, "t-1 - soon": true,
		"": false, "t-12": false, "at-1": false, "t-1b": false, "t-1-b": false, "x-t-1": false, "t-1.5": false, "t-1_": false, "T-1": false, "ét-1": false,
	} {
		for _, first := range []string{`{"status":"done","summary":"ok"}`, report(`"taskId":"first"`)} {
			value, err := TaskResultParser.Ask(t.Context(), says(first, goodReply), task, runtime.MaxRepairAttempts(1))
			if found {
				succeeds(t, err)
				equal(t, "value", value, goodResult)
			} else {
				mentions(t, fails(t, err, runtime.ErrRepairExhausted), "/taskId: expected an identifier copied exactly")
			}
		}
	}
}

func TestPartlyValidListIsNotPinned(t *testing.T) {
	for _, first := range []string{
		report(`"taskId":"t-1","sourceRunIds":["r1",{}]`),
		report(`"taskId":"t-1","risks":[{"a":[1] ? 2}],"sourceRunIds":["r1",{}]`),
		`{"taskId":"t-1","sourceRunIds":["r1",`,
	} {
		model := &script{replies: []runtime.Completion{{Text: first, StopReason: "stop"}, {Text: report(`"sourceRunIds":["r1","r2"]`)}}}
		value, err := TaskResultParser.Ask(t.Context(), model, "Use r1 and r2.")
		succeeds(t, err)
		equal(t, "after "+first, value.SourceRunIDs, []string{"r1", "r2"})
	}
}

func TestSourcesOfLineage(t *testing.T) {
	for first, isSource := range map[string]bool{
		`{"taskId":"task t-1","status":"done"}`:           true,
		`{"task_id":{"id":"t-1"},"status":"done"}`:        true,
		`{"status":"do" + ne, "taskId":"t-1"}`:            true,
		"taskId: t-1\nstatus: done":                       true,
		`{"status":"done","summary":"about t-1"}`:         false,
		`{"status":"do" + ne, "summary":"about t-1"}`:     false,
		`{"status":"done","other":{"taskId":"t-1"}}`:      false,
		`{"taskId":"t-12x","status":"done"} follows t-1.`: false,
	} {
		_, err := TaskResultParser.Repair(t.Context(), says(goodReply), first, runtime.MaxRepairAttempts(1))
		equal(t, "a success after "+first, err == nil, isSource)
	}

	value, err := TaskResultParser.RepairMessages(t.Context(), says(goodReply), []runtime.Message{{Role: "system", Content: "You work on t-1."}}, "Done.")
	succeeds(t, err)
	equal(t, "from a message", value, goodResult)

	_, err = TaskResultParser.Repair(t.Context(), says(badReply, goodReply), `{"status":"done"}`)
	fails(t, err, runtime.ErrRepairExhausted) // An earlier repair is no source.
}

func TestWhatIsNotPinned(t *testing.T) {
	for _, first := range []string{
		`The last one was {"taskId":"t-0"}.`, `{"taskId":"t-0"}`, `{"taskId":"","from":2,"to":1}`, `{"taskId":"...","from":"...","to":"..."}`,
	} {
		booking, err := fixture.BookingParser.Ask(t.Context(), says(first, `{"taskId":"t-1","from":1,"to":2}`), "Do t-1, after t-0.")
		succeeds(t, err)
		equal(t, "after "+first, booking.TaskID, "t-1")
	}
}

func TestDisputedLineageFails(t *testing.T) {
	model := says(strings.Replace(badReply, "t-1", "t-9", 1), goodReply, goodReply)
	_, err := TaskResultParser.Ask(t.Context(), model, "Do t-1.")
	mentions(t, fails(t, err, runtime.ErrSchemaInvalid, runtime.ErrAmbiguous), "/taskId: expected one identifier")
	equal(t, "requests", len(model.requests), 2)
}

func TestInventedOptionalLineageIsDropped(t *testing.T) {
	many := make([]string, 1001)
	for i := range many {
		many[i] = fmt.Sprint("r", i)
	}
	for _, c := range []struct {
		task, members string
		ticket        *string
		runs          []string
	}{
		{"A r1 r2", `"ticket":"A","sourceRunIds":["r2","r1"]`, ptr("A"), []string{"r2", "r1"}},
		{"A r1", `"ticket":"A","sourceRunIds":["r1","r2"]`, ptr("A"), []string{"r1"}},
		{"r1", `"ticket":"A","sourceRunIds":["r1"]`, nil, []string{"r1"}},
		{"r1", `"ticket":"","sourceRunIds":["r2"]`, nil, nil},
		{strings.Join(many, " "), `"sourceRunIds":` + toJSON(t, many), nil, many},
	} {
		value, err := TaskResultParser.Ask(t.Context(), says(badReply, report(`"taskId":"t-1",`+c.members)), c.task)
		succeeds(t, err)
		want := goodResult
		want.Ticket, want.SourceRunIDs = c.ticket, c.runs
		equal(t, "value", value, want)
	}
}

func TestTooManyIdentifiersExceedALimit(t *testing.T) {
	repair := report(`"sourceRunIds":[` + strings.Repeat(`"r1",`, 10_000) + `"r1"]`)
	_, err := TaskResultParser.Ask(t.Context(), says(badReply, repair), "Use r1.")
	fails(t, err, runtime.ErrExtractionFailed, runtime.ErrLimit)
}

func TestTrustedLineageOverrules(t *testing.T) {
	const awkward = "<a> \"b\" C:\\temp\\frac \f\\ufffd \u2028 😀"
	trusted := TaskResult{TaskID: "t-7", Ticket: ptr(awkward), SourceRunIDs: []string{"r1"}, Summary: "no lineage field", Risks: []string{"nor this"}}
	want := TaskResult{TaskID: "t-7", Ticket: ptr(awkward), SourceRunIDs: []string{"r1"}, Status: fixture.Done, Summary: "ok"}
	option := TaskResultParser.Lineage(trusted)
	trusted.SourceRunIDs[0] = "changed later"
	for _, reply := range []string{
		`{"status":"done","summary":"ok"}`,
		report(`"taskId":"t-1","ticket":"B","sourceRunIds":["r9"]`),
		report(`"task_id":{"a":1},"ticket":null,"ticket":"C"`),
		`[{"status":"done","summary":"ok"}]`,
	} {
		value, err := ParseTaskResult(reply, option)
		succeeds(t, err)
		equal(t, reply, value, want)

		model := says(strings.Replace(reply, "done", "maybe", 1), reply)
		value, err = TaskResultParser.Ask(t.Context(), model, "go", option)
		succeeds(t, err)
		equal(t, "repaired "+reply, value, want)
		omits(t, model.sent(), "t-7", "r1", "no lineage field", "temp")
		value.SourceRunIDs[0] = "changed by the caller"
	}
	equal(t, "fixes", TaskResultParser.Explain(goodReply, option).Fixes, []runtime.Fix{{Kind: runtime.FixLineage, Path: "/taskId", Start: 10, End: 15}})
}

func TestOnlyNonZeroLineageIsTrusted(t *testing.T) {
	reply := report(`"taskId":"t-1","ticket":"B"`)
	value, err := ParseTaskResult(reply, TaskResultParser.Lineage(TaskResult{Ticket: ptr("")}))
	succeeds(t, err)
	equal(t, "a pointer to zero is not zero", []string{value.TaskID, *value.Ticket}, []string{"t-1", ""})

	value, err = ParseTaskResult(reply, TaskResultParser.Lineage(TaskResult{TaskID: "t-7", Ticket: ptr("X")}), TaskResultParser.Lineage(TaskResult{Ticket: ptr("Y")}))
	succeeds(t, err)
	equal(t, "two options", []string{value.TaskID, *value.Ticket}, []string{"t-7", "Y"})
}

func TestTrustedLineageInAUnion(t *testing.T) {
	const search, finish = `{"kind":"search","taskId":"t-1","query":"q","turn":5}`, `{"kind":"finish","taskId":"t-1","answer":"a"}`
	for _, c := range []struct {
		trusted     fixture.Action
		reply, want string
	}{
		{nil, search, search},
		{(*fixture.Search)(nil), search, search},
		{&fixture.Search{}, search, search},
		{&fixture.Search{Turn: ptr[int64](0)}, search, strings.Replace(search, "5", "0", 1)},
		{&fixture.Search{Turn: ptr[int64](1<<53 + 1)}, search, strings.Replace(search, "5", "9007199254740993", 1)},
		{&fixture.Search{TaskID: "t-7", Turn: ptr[int64](2)}, finish, strings.Replace(finish, "t-1", "t-7", 1)},
		{&fixture.Finish{TaskID: "t-7"}, search, strings.Replace(search, "t-1", "t-7", 1)},
	} {
		action, err := fixture.ParseAction(c.reply, fixture.ActionParser.Lineage(c.trusted))
		succeeds(t, err)
		equal(t, "with "+toJSON(t, c.trusted), toJSON(t, action), c.want)
	}
	_, err := fixture.ParseAction(search, fixture.ActionParser.Lineage(&fixture.Search{Begun: ptr(time.Date(10_000, 1, 1, 0, 0, 0, 0, time.UTC))}))
	mentions(t, fails(t, err), "does not marshal")
}

func TestLineageIsTopLevelOnly(t *testing.T) {
	outline, err := fixture.ParseOutline(`{"title":"a","parts":[{"taskId":"t-2","title":"b"}]}`, fixture.OutlineParser.Lineage(fixture.Outline{TaskID: "t-7"}))
	succeeds(t, err)
	equal(t, "outline", outline, fixture.Outline{TaskID: "t-7", Title: "a", Parts: []fixture.Outline{{TaskID: "t-2", Title: "b"}}})
}

func TestInvalidTrustedValueIsNotTheModelsFault(t *testing.T) {
	model := says(badReply, goodReply)
	_, err := TaskResultParser.Ask(t.Context(), model, "go", TaskResultParser.Lineage(TaskResult{TaskID: "private"}))
	mentions(t, fails(t, err, runtime.ErrSchemaInvalid), "the Lineage option breaks the schema: /taskId")
	equal(t, "requests", len(model.requests), 1)

	_, err = ParseTaskResult(`{"status":"done","taskId":"t-`, TaskResultParser.Lineage(TaskResult{TaskID: "t-7"}))
	omits(t, fails(t, err, runtime.ErrExtractionFailed, runtime.ErrTruncated), "Lineage")
}
