package gemini_test

import (
	"testing"

	"github.com/structgen/structgen/runtime"
	wire "github.com/structgen/structgen/runtime/provider/internal/adaptertest"
)

func newResponse(parts ...string) wire.Response {
	response := wire.Response{Body: closing(wire.Answer{}, parts)}
	for _, part := range parts {
		response.Events = append(response.Events, wire.Data(`{"candidates":[{"content":{"parts":[`+part+"]}}]}"))
	}
	response.Events = append(response.Events, wire.Data(closing(wire.Answer{}, nil)))
	return response
}

func TestFinalMessage(t *testing.T) {
	const code, result = `{"executableCode":{"code":"1"}}`, `{"codeExecutionResult":{"output":"1"}}`
	draft, final := `{"text":`+wire.Quote(wire.DraftJSON)+`}`, `{"text":`+wire.Quote(wire.TicketJSON)+`}`
	generateContentAPI.CheckTurns(t, map[string]wire.Turn{
		"value after code":    {Response: newResponse(draft, code, result, final)},
		"value after a tool":  {Response: newResponse(draft, `{"toolCall":{"id":"1"}}`, `{"toolResponse":{"id":"1"}}`, final)},
		"prose after code":    {Response: newResponse(draft, code, result, `{"text":"No such ticket exists."}`), Err: runtime.ErrRepairExhausted, IsRepairable: true},
		"call within thought": {Response: newResponse(draft, `{"thought":true,"functionCall":{"name":"search"}}`), Err: runtime.ErrPendingCall},
	})
}

func TestFinishMessage(t *testing.T) {
	turns := map[string]wire.Turn{}
	for reason, expected := range map[string]error{"MALFORMED_FUNCTION_CALL": runtime.ErrProvider, "RECITATION": runtime.ErrRefused, "STOP": nil} {
		candidate := `{"content":{"parts":[{"text":` + wire.Quote(wire.TicketJSON) + `}]},"finishReason":"` + reason + `","finishMessage":"The details."}`
		turns[reason] = wire.Turn{Response: either(`{"candidates":[` + candidate + `]}`), Err: expected, Message: "The details."}
	}
	generateContentAPI.CheckTurns(t, turns)
}
