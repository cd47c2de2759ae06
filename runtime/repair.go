package runtime

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/internal/pipeline"
)

// RepairPromptVersion names the wording of the request for a repair.
const RepairPromptVersion = "3"

// repairLoop is the state of a call after its first reply was rejected.
type repairLoop struct {
	*run
	lineage lineageSources
	earlier []*pipeline.Result // the replies whose valid data a repair must keep
	// hasLostData says that the last reply lacks data of an earlier one, which the model must then be shown again.
	hasLostData bool
}

// repair requests repairs of reply, which failure rejects, until one is accepted.
func (r *run) repair(ctx context.Context, request Request, reply Completion, failure *Error) *Error {
	loop := &repairLoop{run: r, lineage: r.newLineageSources()}
	evidence := failure.Evidence
	request.instructions = ""
	for n := 1; n <= r.attempts && failure.retryable; n++ {
		attempt := RepairAttempt{
			SchemaRef: r.spec.Name, Attempt: n, RepairPromptVersion: RepairPromptVersion,
			ValidationErrors: failure.Evidence.ValidationErrors,
		}
		if loop.addEarlierReply(); !loop.hasLostData {
			request.Messages = r.task
		}
		request.Messages = appendRepairRequest(request.Messages, reply.Text, r.result, request.Schema)
		request.ReplyPhase = reply.Phase
		err := ctx.Err()
		if err == nil {
			reply, err = r.model.Complete(ctx, request)
			attempt.RawOutputPreview = r.preview(reply.Text, PreviewLength)
			attempt.StopReason, attempt.OutputTokens = reply.StopReason, reply.OutputTokens
			r.outcome.Attempts = append(r.outcome.Attempts, attempt)
			if err != nil {
				r.addUsage(reply)
			}
		}
		if err != nil {
			failure = r.newInterruptedError(failure, err)
			break
		}
		if failure = r.evaluate(reply, loop.parseRepair); failure == nil {
			r.outcome.Attempts[n-1].Repaired = true
			return nil
		}
		r.outcome.Attempts[n-1].RemainingErrors = failure.Evidence.ValidationErrors
		if n == r.attempts && failure.retryable {
			failure.kind, failure.Evidence.FinalFailureReason = ErrRepairExhausted, RepairExhausted
		}
	}
	e := &failure.Evidence
	e.RawOutputPreview, e.ValidationErrors, e.ExtractionCandidateCount = evidence.RawOutputPreview, evidence.ValidationErrors, evidence.ExtractionCandidateCount
	e.TruncationSuspected = e.TruncationSuspected || evidence.TruncationSuspected
	e.Provider, e.Model, e.RepairAttempts = r.outcome.Provider, r.outcome.Model, append(e.RepairAttempts, r.outcome.Attempts...)
	if n := len(e.RepairAttempts); n > 0 {
		failure.reason = "at repair attempt " + strconv.Itoa(n) + ": " + failure.reason
	}
	return failure
}

// addEarlierReply makes the valid data of the reply that was just rejected binding for later ones.
func (r *repairLoop) addEarlierReply() {
	switch {
	case r.hasLostData: // Its violations must not release the replies whose data it lacks, so it goes before them.
		r.earlier = slices.Insert(r.earlier, 0, r.result)
	case r.hasFailedCheck: // The check may object to any part of the value.
		r.earlier = nil
	default:
		r.earlier = append(r.earlier, r.result)
	}
}

// parseRepair is parse for a repair, which may neither lose valid data nor change or invent lineage.
func (r *repairLoop) parseRepair(text string) bool {
	if r.parseWithLineage(text); r.result.Cause == diagnostic.Limit {
		return false
	}
	path, expected := r.result.FindLoss(r.earlier)
	if r.hasLostData = expected != ""; r.hasLostData && r.result.Cause == 0 {
		r.result.AddViolation(diagnostic.Invalid, Violation{Path: path, Expected: expected})
	}
	return r.acceptResult(text)
}

// appendRepairRequest returns messages followed by reply, its violations and the schema.
func appendRepairRequest(messages []Message, reply string, result *pipeline.Result, schema json.RawMessage) []Message {
	if messages = slices.Clone(messages); len(messages) == 0 {
		messages = []Message{{"user", "Give your answer as JSON."}}
	}
	if strings.TrimSpace(reply) != "" {
		messages = append(messages, Message{"assistant", reply})
	}
	var text strings.Builder
	text.WriteString("Your reply could not be used. Each fault is named by its JSON Pointer:\n")
	violations := listFirstViolations(result)
	for _, v := range violations {
		text.WriteString("- " + formatViolation(v) + "\n")
	}
	if more := result.ViolationCount - len(violations); more > 0 {
		text.WriteString("- and " + strconv.Itoa(more) + " more\n")
	}
	text.WriteString("\nThe answer must fit this JSON Schema:\n" + string(schema) + "\n\n")
	text.WriteString("Give the whole answer again as one JSON value, with nothing around it. Keep what was right, and copy identifiers exactly.")
	return withUserText(messages, text.String())
}
