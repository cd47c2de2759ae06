package openai_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/provider"
	wire "github.com/structgen/structgen/runtime/provider/internal/adaptertest"
)

// newOutput returns a completed response. Unless isRepeated, the last event of its stream has no items.
func newOutput(t *testing.T, isRepeated bool, items ...string) wire.Response {
	response := wire.Response{Body: `{"status":"completed","output":` + wire.List(items) + `}`}
	for i, item := range items {
		var message struct{ Content []struct{ Text string } }
		if err := json.Unmarshal([]byte(item), &message); err != nil {
			t.Fatal(err)
		}
		index := fmt.Sprint(`"output_index":`, i)
		response.Events = append(response.Events, wire.Event("response.output_item.added", index, `"item":`+item))
		for _, part := range message.Content {
			response.Events = append(response.Events, wire.Event("response.output_text.delta", index, `"delta":`+wire.Quote(part.Text)))
		}
		response.Events = append(response.Events, wire.Event("response.output_item.done", index, `"item":`+item))
	}
	last := `{"status":"completed"}`
	if isRepeated {
		last = response.Body
	}
	response.Events = append(response.Events, wire.Event("response.completed", `"response":`+last))
	return response
}

func TestResponsesPendingCalls(t *testing.T) {
	draft, final := messageItem("", wire.DraftJSON), messageItem("", wire.TicketJSON)
	turns := map[string]wire.Turn{}
	for callType, outputType := range map[string]string{
		"function_call": "function_call_output", "custom_tool_call": "custom_tool_call_output", "computer_call": "computer_call_output",
		"local_shell_call": "local_shell_call_output", "shell_call": "shell_call_output", "apply_patch_call": "apply_patch_call_output",
		"tool_search_call": "tool_search_output", "mcp_approval_request": "mcp_approval_response", "program": "program_output",
		"clock_call": "clock_call_output", "video_read_call": "video_read_call_output", "future_call": "",
	} {
		callKey, outputKey := "call_id", "call_id"
		switch callType {
		case "local_shell_call":
			outputKey = "id"
		case "mcp_approval_request":
			callKey, outputKey = "id", "approval_request_id"
		}
		call := func(id string) string {
			return fmt.Sprintf(`{"type":%q,%q:%q,"execution":"client"}`, callType, callKey, id)
		}
		output := fmt.Sprintf(`{"type":%q,%q:"1"}`, outputType, outputKey)
		turns[callType] = wire.Turn{Response: newOutput(t, true, draft, call("1")), Err: runtime.ErrPendingCall, Message: callType}
		turns[callType+" alone"] = wire.Turn{Response: newOutput(t, false, call("1")), Err: runtime.ErrPendingCall}
		if outputType != "" {
			turns[callType+" with its output"] = wire.Turn{Response: newOutput(t, true, draft, call("1"), output, final)}
			turns[callType+" with another output"] = wire.Turn{Response: newOutput(t, true, call("1"), call("2"), output, draft), Err: runtime.ErrPendingCall}
		}
	}
	namespaced := fmt.Sprintf(`{"type":"function_call","namespace":"crm","name":"Ticket","arguments":%q}`, wire.DraftJSON)
	turns["same name in a namespace"] = wire.Turn{Mode: provider.Tool, Response: newOutput(t, true, namespaced), Err: runtime.ErrPendingCall}
	responsesAPI.CheckTurns(t, turns)
}

func TestResponsesFinalMessage(t *testing.T) {
	const search, prose = `{"type":"web_search_call","status":"completed"}`, "No such ticket exists."
	draft, final := messageItem("", wire.DraftJSON), messageItem("final_answer", wire.TicketJSON)
	turns := map[string]wire.Turn{}
	for _, isRepeated := range []bool{false, true} {
		for name, items := range map[string][]string{
			"after a tool":            {draft, search, messageItem("", wire.TicketJSON)},
			"after a tool search":     {draft, `{"type":"tool_search_call","execution":"server"}`, messageItem("", wire.TicketJSON)},
			"after a labeled draft":   {messageItem("final_answer", wire.DraftJSON), search, final},
			"after unlabeled text":    {draft, final},
			"before unlabeled text":   {final, draft},
			"before a passive item":   {final, `{"type":"compaction"}`},
			"before an unknown phase": {messageItem("", wire.TicketJSON), messageItem("future", wire.DraftJSON)},
		} {
			turns[fmt.Sprint(name, " ", isRepeated)] = wire.Turn{Response: newOutput(t, isRepeated, items...)}
		}
		for name, items := range map[string][]string{
			"prose after a tool":   {draft, search, messageItem("", prose)},
			"labeled prose":        {draft, messageItem("final_answer", prose)},
			"nothing after a tool": {draft, search},
		} {
			turns[fmt.Sprint(name, " ", isRepeated)] = wire.Turn{Response: newOutput(t, isRepeated, items...), Err: runtime.ErrRepairExhausted, IsRepairable: true}
		}
	}
	responsesAPI.CheckTurns(t, turns)
}

func TestResponsesRepairKeepsThePhase(t *testing.T) {
	for phase, expectedCount := range map[string]int{"final_answer": 1, "": 0} {
		wire.BothWays(t, "phase "+phase, func(t *testing.T, streamed bool) {
			server := wire.NewServer(t, newOutput(t, true, messageItem(phase, `{"title":"","number":7}`)), newOutput(t, true, messageItem(phase, wire.TicketJSON)))
			history := []runtime.Message{{Role: "user", Content: "U"}, {Role: "assistant", Content: "A"}, {Role: "user", Content: "V"}}
			if _, err := wire.Ask(t.Context(), responsesAPI.New(t, server, provider.Native), streamed, history); err != nil {
				t.Fatal(err)
			}
			repair := server.Requests()[1]
			var request struct{ Input []struct{ Phase string } }
			if err := json.Unmarshal([]byte(repair), &request); err != nil {
				t.Fatal(err)
			}
			if request.Input[len(history)].Phase != phase || strings.Count(repair, `"phase"`) != expectedCount {
				t.Errorf("the repair request is %s", repair)
			}
		})
	}
}
