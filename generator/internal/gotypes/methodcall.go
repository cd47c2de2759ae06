package gotypes

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/structgen/structgen/generator/internal/methodrun"
	"github.com/structgen/structgen/generator/internal/methodrun/driver"
	"github.com/structgen/structgen/generator/internal/schema"
	"github.com/structgen/structgen/generator/internal/schemafile"
)

const ignoreMethodRemedy = `correct that, or tag the field that uses the type structgen:"ignore-schema-method"`

// methodCall is a call of a schema method. The first pass records it, and the second has its result.
type methodCall struct {
	methodrun.Call
	pos           token.Pos
	result        *driver.Result
	before, after *schema.Node // parsed from result
}

// PendingCalls returns the schema methods that the roots so far reach. If there
// are any, those roots are a first pass, which lacks what the methods declare.
func (p *Package) PendingCalls() (calls []methodrun.Call) {
	for _, call := range p.pendingCalls {
		calls = append(calls, call.Call)
	}
	return calls
}

// WrapRunError reports that the pending calls could not be made.
func (p *Package) WrapRunError(err error) error {
	call := p.pendingCalls[0]
	return p.errorf(call.pos, "cannot run the method %s of %s: %v\n%s", call.Method, p.spell(call.Receiver), err, ignoreMethodRemedy)
}

// SetResults takes a result for each pending call, and discards the roots of the first pass.
func (p *Package) SetResults(results []driver.Result) {
	for i, call := range p.pendingCalls {
		call.result = &results[i]
	}
	p.pendingCalls, p.warnings, p.definitions = nil, nil, typeutil.Map{}
	clear(p.roots)
}

// callMethod returns the call with its result, or nil in the first pass.
func (p *Package) callMethod(receiver types.Type, method *types.Func, request driver.Request) (*methodCall, error) {
	request.Method = method.Name()
	key := fmt.Sprintln(receiver, request.Method, request.Index)
	if request.Method != driver.Extend { // That argument differs between the passes.
		key += request.Argument
	}
	call := p.calls[key]
	if call == nil {
		call = &methodCall{Call: methodrun.Call{Receiver: receiver, Request: request}, pos: method.Pos()}
		p.calls[key], p.pendingCalls = call, append(p.pendingCalls, call)
	}
	switch {
	case call.result == nil:
		return nil, nil
	case call.result.Error != "":
		return nil, p.wrapMethodError(call, errors.New(call.result.Error))
	case call.after != nil || request.Method == driver.FieldDoc || call.result.Value == "":
		return call, nil
	}
	before, _, err := schemafile.LoadInline(cmp.Or(call.result.Before, "{}"), p.position(call.pos))
	if err != nil {
		return nil, p.wrapMethodError(call, err)
	}
	after, warnings, err := schemafile.LoadInline(call.result.Value, p.position(call.pos))
	if err != nil {
		return nil, p.wrapMethodError(call, err)
	}
	for _, warning := range warnings {
		p.warnings = appendDistinct(p.warnings, p.errorf(call.pos, "%s", stripPosition(warning)))
	}
	if call.after = after; call.result.Before != "" {
		call.before = before
	}
	return call, nil
}

func (p *Package) wrapMethodError(call *methodCall, err error) error {
	if err == nil {
		return nil
	}
	return p.errorf(call.pos, "the method %s of %s: %s; %s", call.Method, p.spell(call.Receiver), stripPosition(err), ignoreMethodRemedy)
}

// stripPosition drops a position in a method's JSON, which the user never sees.
func stripPosition(err error) string {
	if positioned, ok := errors.AsType[*schema.Error](err); ok {
		return positioned.Message
	}
	return err.Error()
}
