package runtime_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
)

func user(text string) runtime.Message { return runtime.Message{Role: "user", Content: text} }

func roles(messages []runtime.Message) string {
	var names []string
	for _, message := range messages {
		names = append(names, message.Role)
	}
	return strings.Join(names, " ")
}

func TestAskMendsBeforeItAsksAgain(t *testing.T) {
	model := says("Sure!\n{taskId: 't-1', status: 'Done', summary: 'ok',}")
	value, err := TaskResultParser.Ask(t.Context(), model, "Report.")
	succeeds(t, err)
	equal(t, "value", value, goodResult)
	equal(t, "requests", len(model.requests), 1)
	request := model.requests[0]
	equal(t, "messages", request.Messages, []runtime.Message{user("Report.\n\n" + TaskResultParser.Prompt())})
	equal(t, "format", request.Format, TaskResultParser.ResponseFormat())
	equal(t, "schema", request.Schema, TaskResultParser.Schema())
}

func TestPlainMessages(t *testing.T) {
	system := runtime.Message{Role: "system", Content: "Be brief."}
	for _, messages := range [][]runtime.Message{{user("Report.")}, {system}, {system, user("Report.")}} {
		model, before := says(badReply, goodReply), slices.Clone(messages)
		_, err := TaskResultParser.AskMessages(t.Context(), model, messages)
		succeeds(t, err)
		equal(t, "the caller's messages", messages, before)
		first, repair := model.requests[0], model.requests[1]
		equal(t, "plain", first.PlainMessages(), messages)
		equal(t, "plain in a repair", repair.PlainMessages(), repair.Messages)
		first.Messages = append([]runtime.Message{system}, first.Messages...)
		equal(t, "plain after a wrapper added one", first.PlainMessages(), append([]runtime.Message{system}, messages...))
	}
	model := says(goodReply)
	_, err := TaskResultParser.AskMessages(t.Context(), model, []runtime.Message{})
	succeeds(t, err)
	equal(t, "plain with no task", model.requests[0].PlainMessages(), []runtime.Message{user(TaskResultParser.Prompt())})
}

func TestRepairRequest(t *testing.T) {
	long := `{"taskId":"t-1","status":"done","summary":"` + strings.Repeat("word ", 2000) + `","risks":[` + strings.Repeat("{},", 12) + `"x"]}`
	model := says(long, long, long, strings.ReplaceAll(long, "{},", ""))
	_, err := TaskResultParser.Ask(t.Context(), model, "Report.", runtime.MaxRepairAttempts(3))
	succeeds(t, err)
	messages := model.requests[1].Messages
	equal(t, "roles", roles(messages), "user assistant user")
	equal(t, "task", messages[0].Content, "Report.")
	equal(t, "last reply", messages[1].Content, long)
	mentions(t, messages[2].Content, string(TaskResultParser.Schema()), "- /risks/9: expected a string, got {}\n- and 2 more\n")
	equal(t, "the third request, which does not grow", model.requests[3].Messages, messages)
}

func TestWhatIsRepaired(t *testing.T) {
	for name, c := range map[string]struct {
		first runtime.Completion
		fault string
	}{
		"invalid":   {runtime.Completion{Text: badReply}, `/status: expected one of "done", "failed"`},
		"syntax":    {runtime.Completion{Text: `{"taskId":"t-1","status":"done","summary":"a" + b}`}, "got + b}"},
		"prose":     {runtime.Completion{Text: "It went well."}, "an object in JSON"},
		"empty":     {runtime.Completion{}, "an object in JSON"},
		"ambiguous": {runtime.Completion{Text: goodReply + strings.Replace(goodReply, "ok", "no", 1)}, "one answer"},
		"left open": {runtime.Completion{Text: `{"taskId":"t-1","status":`, StopReason: "stop"}, "/status"},
	} {
		t.Run(name, func(t *testing.T) {
			model := &script{replies: []runtime.Completion{c.first, {Text: goodReply}}}
			value, err := TaskResultParser.Ask(t.Context(), model, "Report on t-1.")
			succeeds(t, err)
			equal(t, "value", value, goodResult)
			messages := model.requests[1].Messages
			mentions(t, messages[len(messages)-1].Content, c.fault)
			omits(t, roles(messages), "user user")
		})
	}
}

func TestWhatIsNotRetried(t *testing.T) {
	for name, c := range map[string]struct {
		reply runtime.Completion
		cause error
	}{
		"length":       {runtime.Completion{Text: goodReply, StopReason: "length"}, runtime.ErrTruncated},
		"max tokens":   {runtime.Completion{StopReason: "MAX_TOKENS"}, runtime.ErrTruncated},
		"visibly cut":  {runtime.Completion{Text: goodReply[:30]}, runtime.ErrTruncated},
		"refusal":      {runtime.Completion{Refusal: "No."}, runtime.ErrRefused},
		"filter":       {runtime.Completion{Text: goodReply, StopReason: "SAFETY"}, runtime.ErrRefused},
		"odd stop":     {runtime.Completion{Text: goodReply, StopReason: "error"}, runtime.ErrProvider},
		"past a limit": {runtime.Completion{Text: strings.Repeat(" ", 100) + goodReply}, runtime.ErrLimit},
	} {
		t.Run(name, func(t *testing.T) {
			for _, replies := range [][]runtime.Completion{{c.reply}, {{Text: badReply}, c.reply}} {
				model := &script{replies: replies}
				_, err := TaskResultParser.Ask(t.Context(), model, "go", runtime.MaxBytes(100))
				fails(t, err, runtime.ErrExtractionFailed, c.cause)
				equal(t, "requests", len(model.requests), len(replies))
			}
		})
	}
}

func TestAttemptsAreBounded(t *testing.T) {
	for _, c := range []struct {
		option   runtime.Option
		attempts int
		kind     error
	}{
		{nil, 2, runtime.ErrRepairExhausted},
		{runtime.MaxRepairAttempts(1), 1, runtime.ErrRepairExhausted},
		{runtime.MaxRepairAttempts(99), 3, runtime.ErrRepairExhausted},
		{runtime.MaxRepairAttempts(0), 0, runtime.ErrSchemaInvalid},
		{runtime.MaxRepairAttempts(-1), 0, runtime.ErrSchemaInvalid},
	} {
		model := says(slices.Repeat([]string{badReply}, 9)...)
		value, err := TaskResultParser.Ask(t.Context(), model, "go", c.option)
		fails(t, err, c.kind)
		equal(t, "value", value, TaskResult{})
		equal(t, "requests of Ask", len(model.requests), 1+c.attempts)
		equal(t, "attempts", len(evidenceOf(t, err).RepairAttempts), c.attempts)

		model.requests = nil
		_, err = TaskResultParser.Repair(t.Context(), model, badReply, c.option)
		fails(t, err, c.kind)
		equal(t, "requests of Repair", len(model.requests), c.attempts)
	}
}

func TestRepairStartsFromTheReplyInHand(t *testing.T) {
	model := says(goodReply)
	_, err := TaskResultParser.Repair(t.Context(), model, goodReply)
	succeeds(t, err)
	equal(t, "requests for a good reply", len(model.requests), 0)
	value, err := TaskResultParser.Repair(t.Context(), model, badReply)
	succeeds(t, err)
	equal(t, "value", value, goodResult)
	equal(t, "roles", roles(model.requests[0].Messages), "user assistant user")
}

func TestTransportErrorKeepsTheEvidence(t *testing.T) {
	_, err := TaskResultParser.Ask(t.Context(), says(), "go")
	mentions(t, fails(t, err, errNetwork), "connection reset")

	model := says(badReply)
	_, err = TaskResultParser.Ask(t.Context(), model, "go")
	mentions(t, fails(t, err, errNetwork), "at repair attempt 1: connection reset")
	evidence := evidenceOf(t, err)
	equal(t, "requests", len(model.requests), 2)
	equal(t, "preview", evidence.RawOutputPreview, badReply)
	equal(t, "reason", evidence.FinalFailureReason, runtime.SchemaInvalid)
	equal(t, "attempts", len(evidence.RepairAttempts), 1)
}

func TestCancelledContextSendsNothingMore(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	requests := 0
	model := runtime.ModelFunc(func(context.Context, runtime.Request) (runtime.Completion, error) {
		requests++
		cancel()
		return runtime.Completion{Text: badReply}, nil
	})
	for _, preview := range []string{badReply, ""} {
		_, err := TaskResultParser.Ask(ctx, model, "go")
		fails(t, err, context.Canceled)
		equal(t, "requests", requests, 1)
		equal(t, "preview", evidenceOf(t, err).RawOutputPreview, preview)
		equal(t, "attempts", len(evidenceOf(t, err).RepairAttempts), 0)
	}
}

func TestNilModel(t *testing.T) {
	var errs [4]error
	_, errs[0] = TaskResultParser.Ask(t.Context(), nil, "go")
	_, errs[1] = TaskResultParser.Ask(t.Context(), runtime.ModelFunc(nil), "go")
	_, errs[2] = TaskResultParser.Repair(t.Context(), nil, badReply)
	_, errs[3] = lastOf(TaskResultParser.AskStream(t.Context(), nil, nil))
	for _, err := range errs {
		mentions(t, fails(t, err), "the model is nil")
	}
}

func TestCheckIsShownToTheModel(t *testing.T) {
	model := says(strings.Replace(goodReply, "ok", "no", 1), goodReply)
	value, err := TaskResultParser.Ask(t.Context(), model, "go", runtime.Check(func(r TaskResult) error {
		if r.Summary != "ok" {
			return errors.New("be more positive")
		}
		return nil
	}))
	succeeds(t, err)
	equal(t, "value", value, goodResult)
	mentions(t, model.sent(), "be more positive")
}

func TestObserve(t *testing.T) {
	var outcomes []runtime.Outcome
	observe := runtime.Observe(func(o runtime.Outcome) { outcomes = append(outcomes, o) })
	model := &script{replies: []runtime.Completion{
		{Text: badReply, Provider: "p", Model: "m", InputTokens: ptr(10), OutputTokens: ptr(1)},
		{Text: badReply},
		{Text: "Sorry. " + goodReply, InputTokens: ptr(20), OutputTokens: ptr(2)},
	}}
	_, err := TaskResultParser.Ask(t.Context(), model, "go", observe)
	succeeds(t, err)
	attempts := outcomes[0].Attempts
	equal(t, "repaired", []bool{attempts[0].Repaired, attempts[1].Repaired}, []bool{false, true})
	equal(t, "outcomes", outcomes, []runtime.Outcome{{
		Name: "TaskResult", Attempts: attempts, Fixes: []runtime.Fix{{Kind: runtime.FixExtracted, End: 7}},
		Provider: "p", Model: "m", InputTokens: ptr(30), OutputTokens: ptr(3), Context: t.Context(),
	}})

	outcomes = nil
	_, err = ParseTaskResult(badReply, observe, runtime.Observe(nil), observe)
	expected := runtime.Outcome{Name: "TaskResult", Err: err, Context: context.Background()}
	equal(t, "outcomes of a failure for two observers, with no usage made up", outcomes, []runtime.Outcome{expected, expected})
}
