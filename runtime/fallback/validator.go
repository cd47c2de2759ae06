package fallback

import (
	"errors"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/structgen/structgen/runtime/schema"
)

// validator runs the library on one nesting level at a time, and memoizes each
// result. The library passes no context to an extension, so a validator has its
// own copies of the subschemas, bound to it, and serves one goroutine at a time.
type validator struct {
	document *document
	copies   map[subschema]*jsonschema.Schema

	call  *schema.Call
	cache *callCache
	// childViolations is a stack. The error for an invalid child holds an index into it.
	childViolations [][]violation
	// err is a failure of the library itself, such as a reference cycle.
	err error
}

// result is the outcome of validating one value against one subschema.
type result struct {
	violations []violation
	err        error
}

func (d *document) validateInstance(call *schema.Call, compiled *jsonschema.Schema, value any) []violation {
	if call.Err != nil {
		return nil
	}
	cache := getCallCache(call)
	if violations := cache.findOversizedNumber(value); violations != nil {
		return violations
	}
	v, ok := d.validators.Get().(*validator)
	if !ok {
		v = &validator{document: d, copies: map[subschema]*jsonschema.Schema{}}
	}
	v.call, v.cache = call, cache
	violations, err := v.validateValue(subschema{compiled: compiled}, value), v.err
	v.call, v.cache, v.err = nil, nil, nil
	d.validators.Put(v)
	switch {
	case call.Err != nil:
		return nil
	case err != nil:
		return []violation{{expected: "a value that the schema can validate (" + err.Error() + ")"}}
	}
	return violations
}

// validateValue returns sorted violations, which the caller must not modify.
// They are meaningless once v.call.Err or v.err is set.
func (v *validator) validateValue(s subschema, value any) []violation {
	if v.call.Err != nil || v.err != nil {
		return nil
	}
	id, isContainer := identifyContainer(value)
	key := resultKey{s, id}
	if cached, ok := v.cache.results[key]; ok {
		v.err = cached.err
		return cached.violations
	}
	violations := v.runLibrary(s, value)
	if isContainer && v.call.Err == nil {
		v.cache.results[key] = result{violations, v.err}
	}
	return violations
}

func (v *validator) runLibrary(s subschema, value any) (violations []violation) {
	stackSize := len(v.childViolations)
	err := v.copySubschema(s).Validate(value)
	if validationErr, ok := errors.AsType[*jsonschema.ValidationError](err); ok {
		violations = limitViolations(sortViolations(v.convertError(validationErr)))
	} else if err != nil {
		v.err = err
	}
	clear(v.childViolations[stackSize:])
	v.childViolations = v.childViolations[:stackSize]
	return violations
}
