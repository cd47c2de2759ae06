package adapter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/provider"
)

// IsAnswerTool reports whether name is the tool that p sends for the answer.
func (p Plan) IsAnswerTool(name string) bool { return p.Mode == provider.Tool && name == p.Format.Name }

// NewPendingCallError returns the error for a turn that awaits the result of the tool name.
func NewPendingCallError(name string) error {
	return fmt.Errorf("%w: the model called the tool %q instead of answering; run your tools first, and ask for the answer afterwards",
		runtime.ErrPendingCall, cmp.Or(name, "(unnamed)"))
}

var errMissingArguments = fmt.Errorf("%w: one of the tool calls has no arguments", runtime.ErrTruncated)

type functionCall struct {
	name      string
	arguments strings.Builder
}

type pendingCall struct{ id, name string }

// AddCall adds a piece of the name and the arguments of the function call at index.
// The pieces of several calls can interleave, so only the first call is streamed.
func (r *Reply) AddCall(index int64, name, arguments string) {
	call := r.callsByIndex[index]
	if call == nil {
		call = new(functionCall)
		r.callsByIndex[index], r.calls = call, append(r.calls, call)
	}
	if name != call.name { // Some servers repeat the name in every chunk.
		call.name += name
	}
	call.arguments.WriteString(arguments)
	if call == r.calls[0] && r.plan.IsAnswerTool(call.name) && !r.held {
		r.send(call.arguments.String()[r.written.Len():])
	}
}

// AddPendingCall records output that awaits the client, or is of an unknown type.
// The reply fails unless ResolveCall is called with the same non-empty id.
func (r *Reply) AddPendingCall(id, name string) { r.pending = append(r.pending, pendingCall{id, name}) }

// ResolveCall records that the server has supplied the result of the call id.
func (r *Reply) ResolveCall(id string) {
	r.pending = slices.DeleteFunc(r.pending, func(call pendingCall) bool { return id != "" && call.id == id })
	r.DiscardText()
}

// checkCalls returns an error unless every call is resolved or holds an answer.
func (r *Reply) checkCalls() error {
	if len(r.pending) > 0 {
		return NewPendingCallError(r.pending[0].name)
	}
	var err error
	for _, call := range r.calls {
		if !r.plan.IsAnswerTool(call.name) {
			return NewPendingCallError(call.name)
		}
		if call.arguments.Len() == 0 && len(r.calls) > 1 {
			err = errMissingArguments
		}
	}
	return err
}

// answerArguments returns the arguments of each call of the answer tool.
func (r *Reply) answerArguments() (arguments []string) {
	for _, call := range r.calls {
		if r.plan.IsAnswerTool(call.name) {
			arguments = append(arguments, call.arguments.String())
		}
	}
	return arguments
}
