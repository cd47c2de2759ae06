package fallback

import (
	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/structgen/structgen/runtime/pattern"
)

// childLocation marks the error for an invalid child. Its message is an index into validator.childViolations.
const childLocation = "mem:///child"

// childExtension validates a property or an item through the cache.
type childExtension struct {
	validator *validator
	subschema subschema
}

func newChildSchema(v *validator, s subschema) *jsonschema.Schema {
	const unset = -1
	return &jsonschema.Schema{
		Location:      childLocation,
		MinProperties: unset, MaxProperties: unset,
		MinItems: unset, MaxItems: unset,
		MinLength: unset, MaxLength: unset,
		Extensions: map[string]jsonschema.ExtSchema{"child": childExtension{v, s}},
	}
}

func (e childExtension) Validate(ctx jsonschema.ValidationContext, value any) error {
	v := e.validator
	violations := v.validateValue(e.subschema, value)
	if len(violations) == 0 {
		return nil
	}
	v.childViolations = append(v.childViolations, violations)
	return ctx.Error("", "%d", len(v.childViolations)-1)
}

// uniqueItemsExtension replaces the library's check, which traverses each item again at every level.
type uniqueItemsExtension struct{ validator *validator }

func (e uniqueItemsExtension) Validate(ctx jsonschema.ValidationContext, value any) error {
	if items, ok := value.([]any); ok && e.validator.cache.hasDuplicates(items) {
		return ctx.Error("uniqueItems", "duplicate items")
	}
	return nil
}

// patternExtension charges a backtracking pattern to the call. After a timeout,
// validateInstance discards the result, so that "not" cannot invert the mismatch.
type patternExtension struct {
	validator *validator
	pattern   *pattern.Pattern
}

func (e patternExtension) Validate(ctx jsonschema.ValidationContext, value any) error {
	if text, ok := value.(string); ok && !e.pattern.Match(e.validator.call, text) {
		return ctx.Error("format", "pattern mismatch")
	}
	return nil
}
