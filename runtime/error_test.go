package runtime_test

import (
	"errors"
	"strings"
	"testing"
	"unicode"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/internal/fixture"
)

func TestFailures(t *testing.T) {
	const unreadable, invalid = runtime.ExtractionFailed, runtime.SchemaInvalid
	kinds := map[runtime.FailureKind]error{unreadable: runtime.ErrExtractionFailed, invalid: runtime.ErrSchemaInvalid}
	for _, c := range []struct {
		name, reply string
		option      runtime.Option
		kind        runtime.FailureKind
		cause       error
		message     string
		candidates  int
		suspected   bool
	}{
		{name: "blank", reply: " \n", kind: unreadable, cause: runtime.ErrEmpty, message: "the reply is empty"},
		{name: "prose", reply: "I cannot say.", kind: unreadable, message: "no answer in the reply: expected an object in JSON, got I cannot say."},
		{name: "syntax", reply: `{"taskId":"t-1","status":"done","summary":"a" + b}`, kind: unreadable, message: `cannot be fixed: /summary: expected a comma or a closing delimiter after the string, got + b}`},
		{name: "cut off", reply: goodReply[:len(goodReply)-3], kind: unreadable, cause: runtime.ErrTruncated, message: "cut off: /summary", suspected: true},
		{name: "invalid", reply: badReply, kind: invalid, message: `/status: expected one of "done", "failed", got "maybe"`, candidates: 1},
		{name: "no required key", reply: `{"risks":[]}`, kind: invalid, message: "/taskId: expected this required key (and 2 more)", candidates: 1, suspected: true},
		{name: "ambiguous", reply: goodReply + strings.Replace(goodReply, "ok", "no", 1), kind: invalid, cause: runtime.ErrAmbiguous, message: "2 answers that differ", candidates: 2},
		{name: "strict", reply: "Here: " + goodReply, option: runtime.Strict(), kind: unreadable, message: "Here"},
		{name: "too long", reply: goodReply, option: runtime.MaxBytes(10), kind: unreadable, cause: runtime.ErrLimit, message: "MaxBytes=10"},
		{name: "too deep", reply: `{"x":[[[1]]]}`, option: runtime.MaxDepth(3), kind: unreadable, cause: runtime.ErrLimit, message: "MaxDepth=3"},
		{name: "too many", reply: "{} {} {}", option: runtime.MaxCandidates(2), kind: unreadable, cause: runtime.ErrLimit, message: "MaxCandidates=2"},
	} {
		t.Run(c.name, func(t *testing.T) {
			value, err := ParseTaskResult(c.reply, c.option)
			want := []error{kinds[c.kind]}
			if c.cause != nil {
				want = append(want, c.cause)
			}
			mentions(t, fails(t, err, want...), "parse TaskResult: ", c.message)
			equal(t, "value", value, TaskResult{})
			evidence := evidenceOf(t, err)
			equal(t, "evidence, with no word from a provider", evidence, runtime.Evidence{
				SchemaRef: "TaskResult", RawOutputPreview: c.reply, FinalFailureReason: c.kind,
				ExtractionCandidateCount: c.candidates, TruncationSuspected: c.suspected,
				ValidationErrors: evidence.ValidationErrors, RepairAttempts: []runtime.RepairAttempt{},
			})
			equal(t, "the error of Explain", TaskResultParser.Explain(c.reply, c.option).Err.Error(), err.Error())
		})
	}
}

func TestMessageIsOneHarmlessLine(t *testing.T) {
	for _, reply := range []string{
		"no\nJSON \x1b[2J \u202e here \xff",
		"{\"taskId\":\"t-1\",\"summary\":\"ok\",\"status\":\"a\n\x1b[31m\u2028\"}",
		`{"kind":"finish","taskId":"t-1","answer":"","a\nb":1}`,
		strings.Repeat("long ", 10_000),
	} {
		_, err := fixture.ParseAction(reply)
		evidenceOf(t, err)
		if message := err.Error(); len(message) > 300 || strings.ContainsFunc(message, func(c rune) bool { return !unicode.IsGraphic(c) }) {
			t.Errorf("got the message %q", message)
		}
	}
}

func TestErrorWrapsValidate(t *testing.T) {
	_, err := fixture.ParseBooking(`{"taskId":"t-1","from":5,"to":2}`)
	mentions(t, fails(t, err, runtime.ErrSchemaInvalid, fixture.ErrBackwards), fixture.ErrBackwards.Error())
}

func TestCheck(t *testing.T) {
	errClosed, errLate := errors.New("the task is closed"), errors.New("too late")
	refuse := func(err error) runtime.Option { return runtime.Check(func(TaskResult) error { return err }) }

	value, err := ParseTaskResult(goodReply, refuse(nil))
	succeeds(t, err)
	equal(t, "value", value, goodResult)

	value, err = ParseTaskResult(goodReply+" or again "+goodReply+" Bye.", refuse(errClosed), refuse(errLate))
	mentions(t, fails(t, err, runtime.ErrSchemaInvalid, errClosed, errLate), "the task is closed (and 1 more)")
	equal(t, "value", value, TaskResult{})
	evidence := evidenceOf(t, err)
	equal(t, "candidates", evidence.ExtractionCandidateCount, 2)
	equal(t, "actual", evidence.ValidationErrors[0].ActualPreview, goodReply)

	if _, err = ParseTaskResult(badReply, refuse(errClosed)); errors.Is(err, errClosed) {
		t.Error("a check saw a value that breaks the schema")
	}
	_, err = lastOf(TaskResultParser.All(goodReply, refuse(errClosed)))
	fails(t, err, runtime.ErrSchemaInvalid, errClosed)
}

func TestMisusedOptionFailsEveryMethodBeforeAnyRequest(t *testing.T) {
	for message, option := range map[string]runtime.Option{
		"not for the type TaskResult": runtime.Check(func(*TaskResult) error { return nil }),
		"Check option is nil":         runtime.Check[TaskResult](nil),
		"from the parser of Booking":  fixture.BookingParser.Lineage(fixture.Booking{TaskID: "t-2"}),
		"not valid UTF-8":             TaskResultParser.Lineage(TaskResult{Ticket: ptr("a\xff")}),
	} {
		model, observed := says(goodReply), 0
		opts := []runtime.Option{option, TaskResultParser.Lineage(TaskResult{}), runtime.Observe(func(runtime.Outcome) { observed++ })}
		var errs [7]error
		_, errs[0] = ParseTaskResult(goodReply, opts...)
		errs[1] = TaskResultParser.Explain(goodReply, opts...).Err
		_, errs[2] = lastOf(TaskResultParser.All(goodReply, opts...))
		_, errs[3] = lastOf(TaskResultParser.Stream(chunksOf(goodReply, 5), opts...))
		_, errs[4] = TaskResultParser.ParseCompletion([]byte("<html>"), opts...)
		_, errs[5] = TaskResultParser.Ask(t.Context(), model, "go", opts...)
		_, errs[6] = lastOf(TaskResultParser.AskStream(t.Context(), model, nil, opts...))
		for _, err := range errs {
			mentions(t, fails(t, err), message)
		}
		equal(t, "requests", len(model.requests), 0)
		equal(t, "outcomes", observed, len(errs))
	}
}
