package anthropic_test

import (
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/provider"
	wire "github.com/structgen/structgen/runtime/provider/internal/adaptertest"
)

func newEmptyBlock(kind string) block {
	object := `{"type":` + wire.Quote(kind) + `}`
	return block{whole: object, start: object}
}

func TestFinalMessage(t *testing.T) {
	const endTurn = `"end_turn"`
	draft, final := newBlock("text", wire.DraftJSON), newBlock("text", wire.TicketJSON)
	search, result := newCall("server_tool_use", `{"query":"answer"}`), newEmptyBlock("web_search_tool_result")
	messagesAPI.CheckTurns(t, map[string]wire.Turn{
		"value after a tool":      {Response: response(endTurn, true, draft, search, result, final)},
		"value after an MCP tool": {Response: response(endTurn, true, draft, newCall("mcp_tool_use", "{}"), newEmptyBlock("mcp_tool_result"), final)},
		"value before thinking":   {Response: response(endTurn, true, final, newEmptyBlock("redacted_thinking"))},
		"prose after a tool": {
			Response: response(endTurn, true, draft, search, result, newBlock("text", "No such ticket exists.")),
			Err:      runtime.ErrRepairExhausted, IsRepairable: true,
		},
		"unknown block":         {Response: response(endTurn, true, draft, newEmptyBlock("future_use")), Err: runtime.ErrPendingCall, Message: "future_use"},
		"reason without a call": {Mode: provider.Tool, Response: response(`"tool_use"`, true, draft), Err: runtime.ErrPendingCall},
	})
}

func TestSchemaEnforcementFailureIsRepaired(t *testing.T) {
	const failed = `"schema_enforcement_failed"`
	for name, c := range map[string]struct{ text, violation string }{
		"valid text":   {wire.DraftJSON, "schema enforcement"},
		"invalid text": {`{"number":7,"title":""}`, "/title"},
	} {
		wire.BothWays(t, name, func(t *testing.T, streamed bool) {
			server := wire.NewServer(t, response(failed, true, newBlock("text", c.text)), responseFor(wire.Answer{Text: wire.TicketJSON}))
			got, err := wire.Ask(t.Context(), newModel(server, provider.Native), streamed, nil)
			if requests := server.Requests(); err != nil || got.Number != 7 || len(requests) != 2 || !strings.Contains(requests[1], c.violation) {
				t.Errorf("got %+v, %v after the requests %s", got, err, requests)
			}
		})
	}
	messagesAPI.CheckTurns(t, map[string]wire.Turn{"in every attempt": {
		Mode: provider.Tool, Response: response(failed, true, newCall("tool_use", wire.DraftJSON)), Err: runtime.ErrRepairExhausted, IsRepairable: true,
	}})
}
