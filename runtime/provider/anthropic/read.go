package anthropic

import (
	"cmp"
	"errors"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"

	"github.com/structgen/structgen/runtime/internal/stopreason"
	"github.com/structgen/structgen/runtime/provider/internal/adapter"
)

func readMessage(reply *adapter.Reply, message *sdk.Message) {
	if message.Type == "error" { // From a gateway, with the status 200.
		reply.Fail(adapter.Reported(errors.New(message.RawJSON())))
	}
	usage := &message.Usage
	adapter.Count(&reply.InputTokens, usage.InputTokens, usage.JSON.InputTokens.Valid())
	adapter.Count(&reply.OutputTokens, usage.OutputTokens, usage.JSON.OutputTokens.Valid())
	reply.Note(message.Model, string(message.StopReason))
	reply.Refusal.WriteString(message.StopDetails.Explanation)
	for i := range message.Content {
		block := &message.Content[i]
		readBlock(reply, int64(i), block.Type, block.Text, block.Name, string(block.Input))
	}
}

// readBlock joins neighbouring text blocks, as citations split one text into several.
// A block of an unknown type may await the client, so it is a pending call.
func readBlock(reply *adapter.Reply, index int64, kind, text, tool, input string) {
	switch kind {
	case "text":
		reply.AddText(text)
	case "tool_use":
		reply.AddCall(index, tool, input)
	case "thinking", "redacted_thinking", "compaction", "container_upload", "mcp_tool_listing":
		reply.Break()
	case "server_tool_use", "mcp_tool_use", "mcp_tool_result", "web_search_tool_result", "web_fetch_tool_result",
		"code_execution_tool_result", "bash_code_execution_tool_result", "text_editor_code_execution_tool_result",
		"tool_search_tool_result", "advisor_tool_result",
		"fallback": // The text before it is from a model that declined.
		reply.DiscardText()
	default:
		reply.AddPendingCall("", cmp.Or(tool, kind))
	}
}

// eventReader stands in for the SDK's Accumulate, which turns cut-off tool input into {}.
type eventReader struct {
	reply *adapter.Reply
	// inputs has, for each tool_use block, the input that it opened with until a delta replaces that.
	inputs  map[int64]string
	stopped bool
}

func (r *eventReader) read(event sdk.MessageStreamEventUnion) {
	switch event.Type {
	case "message_start":
		// Its count of output tokens is provisional.
		usage := &event.Message.Usage
		adapter.Count(&r.reply.InputTokens, usage.InputTokens, usage.JSON.InputTokens.Valid())
		r.reply.Note(event.Message.Model, "")
	case "content_block_start":
		block := &event.ContentBlock
		readBlock(r.reply, event.Index, block.Type, block.Text, block.Name, "")
		if block.Type == "tool_use" {
			r.inputs[event.Index] = block.JSON.Input.Raw()
		}
	case "content_block_delta":
		if event.Delta.Type == "text_delta" {
			r.reply.AddText(event.Delta.Text)
		} else if _, ours := r.inputs[event.Index]; ours && event.Delta.PartialJSON != "" {
			r.inputs[event.Index] = ""
			r.reply.AddCall(event.Index, "", event.Delta.PartialJSON)
		}
	case "content_block_stop":
		if input := r.inputs[event.Index]; input != "" {
			r.reply.AddCall(event.Index, "", input)
		}
	case "message_delta":
		usage := &event.Usage
		adapter.Count(&r.reply.InputTokens, usage.InputTokens, usage.JSON.InputTokens.Valid())
		adapter.Count(&r.reply.OutputTokens, usage.OutputTokens, usage.JSON.OutputTokens.Valid())
		r.reply.Note("", string(event.Delta.StopReason))
		r.reply.Refusal.WriteString(event.Delta.StopDetails.Explanation)
	case "message_stop":
		r.stopped = true
	}
}

// concluded reports whether the outcome is known. Only a failure is known before the last event.
func (r *eventReader) concluded() bool {
	return r.stopped || stopreason.IsFatal(r.reply.StopReason)
}
