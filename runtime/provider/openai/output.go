package openai

import (
	"cmp"
	"errors"

	"github.com/openai/openai-go/v4/responses"

	"github.com/structgen/structgen/runtime/internal/stopreason"
	"github.com/structgen/structgen/runtime/provider/internal/adapter"
)

const finalPhase = string(responses.EasyInputMessagePhaseFinalAnswer)

// outputReader reads the output items of the Responses API, from a response or from events.
type outputReader struct {
	plan  adapter.Plan
	reply *adapter.Reply
	// isAnswer has every output index seen so far, and whether that item's content is part of the answer.
	isAnswer map[int64]bool
}

func newOutputReader(plan adapter.Plan, reply *adapter.Reply) outputReader {
	return outputReader{plan, reply, map[int64]bool{}}
}

// readResponse does not use the SDK's OutputText, which takes commentary for part of the answer.
func (r outputReader) readResponse(response *responses.Response) {
	usage := &response.Usage
	adapter.Count(&r.reply.InputTokens, usage.InputTokens, usage.JSON.InputTokens.Valid())
	adapter.Count(&r.reply.OutputTokens, usage.OutputTokens, usage.JSON.OutputTokens.Valid())
	reason := response.IncompleteDetails.Reason
	if !stopreason.IsFatal(reason) {
		reason = stopreason.Merge(reason, string(response.Status))
	}
	r.reply.Note(response.Model, reason)
	r.reply.Fail(adapter.FindError(response.RawJSON()))
	for i := range response.Output {
		r.readItem(int64(i), &response.Output[i])
	}
}

func (r outputReader) readItem(index int64, item *responses.ResponseOutputItemUnion) {
	r.startItem(index, item)
	if item.Type == "function_call" && r.isAnswer[index] {
		r.reply.AddCall(index, "", item.Arguments.OfString)
	}
	if item.Type != "message" {
		return
	}
	for _, part := range item.Content {
		r.reply.Refusal.WriteString(part.Refusal)
		if part.Type == "output_text" && r.isAnswer[index] {
			r.reply.AddText(part.Text)
		}
	}
}

// startItem lists the types that need nothing from the client. Any other type is a pending call.
func (r outputReader) startItem(index int64, item *responses.ResponseOutputItemUnion) {
	r.isAnswer[index] = false
	switch item.Type {
	case "message":
		r.isAnswer[index] = r.startMessage(string(item.Phase))
	case "reasoning", "reasoning_deadline", "current_time_reminder", "compaction", "configuration_update", "additional_tools", "mcp_list_tools":
	case "web_search_call", "file_search_call", "code_interpreter_call", "image_generation_call", "mcp_call":
		r.reply.DiscardText() // These hold their own result.
	case "function_call_output", "custom_tool_call_output", "computer_call_output", "shell_call_output", "local_shell_call_output",
		"apply_patch_call_output", "tool_search_output", "program_output", "clock_call_output", "video_metadata_call_output",
		"video_read_call_output", "mcp_approval_response":
		r.reply.ResolveCall(cmp.Or(item.CallID, item.ApprovalRequestID, item.ID))
	default:
		r.startCall(index, item)
	}
}

func (r outputReader) startCall(index int64, item *responses.ResponseOutputItemUnion) {
	switch {
	case item.Type == "function_call" && item.Namespace == "" && r.plan.IsAnswerTool(item.Name):
		r.isAnswer[index] = true
		r.reply.AddCall(index, item.Name, "")
	case item.Type == "tool_search_call" && item.Execution == "server":
		r.reply.DiscardText()
	default:
		r.reply.AddPendingCall(cmp.Or(item.CallID, item.ID), cmp.Or(item.Name, item.Type))
	}
}

// startMessage reports whether a message is part of the answer. One that is
// labeled as final supersedes those without a label.
func (r outputReader) startMessage(phase string) bool {
	if phase == finalPhase && r.reply.Phase != finalPhase {
		r.reply.DiscardText()
		r.reply.Phase = finalPhase
	}
	r.reply.Break()
	return phase == r.reply.Phase
}

func (r outputReader) readEvent(event responses.ResponseStreamEventUnion) {
	index := event.OutputIndex
	_, isStarted := r.isAnswer[index]
	switch event.Type {
	case "response.created":
		r.reply.Note(event.Response.Model, "")
	case "response.output_item.added":
		r.startItem(index, &event.Item)
	case "response.output_item.done":
		if !isStarted {
			r.readItem(index, &event.Item)
		}
	case "response.output_text.delta":
		if !isStarted {
			r.isAnswer[index] = r.startMessage("")
		}
		if r.isAnswer[index] {
			r.reply.AddText(event.Delta)
		}
	case "response.refusal.delta":
		r.reply.Refusal.WriteString(event.Delta)
	case "response.function_call_arguments.delta":
		if r.isAnswer[index] {
			r.reply.AddCall(index, "", event.Delta)
		}
	case "response.completed", "response.incomplete", "response.failed":
		if len(event.Response.Output) > 0 { // Some servers do not repeat it.
			r.reply.Restart()
		}
		r.readResponse(&event.Response)
	case "error":
		r.reply.Fail(adapter.Reported(errors.New(cmp.Or(event.Message, event.RawJSON()))))
	}
}
