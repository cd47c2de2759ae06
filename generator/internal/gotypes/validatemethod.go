package gotypes

import (
	"go/types"
)

// ValidateResult is how a Validate method reports an invalid value.
type ValidateResult int

// The results whose meaning is clear.
const (
	ReturnsError           ValidateResult = iota + 1
	ReturnsBool                           // false
	ReturnsBoolAndError                   // false, or an error
	ReturnsErrorList                      // a []error with an error in it
	ReturnsNilableError                   // a pointer or interface type that implements error, not nil
	ReturnsErrorCollection                // a slice or map type that implements error, not empty
)

var errorType = types.Universe.Lookup("error").Type()

// ValidateCall says how generated code calls a Validate method.
type ValidateCall struct {
	Result       ValidateResult // zero if the method cannot be called
	TakesContext bool
	NeedsAdapter bool // the signature is not func() error
}

// FindValidateCall returns how to call the Validate method of t or *t.
func FindValidateCall(t types.Type) ValidateCall {
	object, _, _ := types.LookupFieldOrMethod(t, true, nil, "Validate")
	method, ok := object.(*types.Func)
	if !ok {
		return ValidateCall{}
	}
	signature := method.Signature()
	call, paramCount := ValidateCall{NeedsAdapter: !returnsError(method)}, signature.Params().Len()
	if paramCount > 0 && types.TypeString(types.Unalias(signature.Params().At(0).Type()), nil) == "context.Context" {
		call.TakesContext, paramCount = true, paramCount-1
	}
	if paramCount == 0 || paramCount == 1 && signature.Variadic() {
		call.Result = classifyResults(signature.Results())
	}
	return call
}

func classifyResults(results *types.Tuple) ValidateResult {
	is := func(index int, t types.Type) bool { return types.Identical(results.At(index).Type(), t) }
	switch {
	case results.Len() == 2 && is(0, types.Typ[types.Bool]) && is(1, errorType):
		return ReturnsBoolAndError
	case results.Len() != 1:
		return 0
	case is(0, errorType):
		return ReturnsError
	case is(0, types.Typ[types.Bool]):
		return ReturnsBool
	case is(0, types.NewSlice(errorType)):
		return ReturnsErrorList
	}
	// types.Implements would say yes to an invalid type.
	result := results.At(0).Type()
	errorMethod := errorType.Underlying().(*types.Interface).Method(0)
	if found := types.NewMethodSet(result).Lookup(nil, "Error"); found == nil || !types.Identical(found.Type(), errorMethod.Type()) {
		return 0
	}
	switch result.Underlying().(type) {
	case *types.Pointer, *types.Interface:
		return ReturnsNilableError
	case *types.Slice, *types.Map:
		return ReturnsErrorCollection
	}
	return 0
}

// validates reports whether t has a Validate method to call, and warns of one that cannot be called.
func (p *Package) validates(t types.Type) bool {
	method, _ := p.method(t, "Validate")
	if method == nil || p.standard[method.Pkg()] {
		return returnsError(method)
	}
	if FindValidateCall(t).Result == 0 {
		p.warnf(method.Pos(), "the Validate method of %s is not called, as its arguments or the meaning of its results are unknown; change its signature to func() error, or call it from runtime.Check", p.spell(t))
		return false
	}
	return true
}
