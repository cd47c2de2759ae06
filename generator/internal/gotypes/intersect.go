package gotypes

import (
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"slices"

	"github.com/structgen/structgen/generator/internal/schema"
	"github.com/structgen/structgen/runtime/format"
)

// intersect narrows n to the values that also satisfy constraint, a result of translateRule.
func intersect(n, constraint *schema.Node) error {
	n.Minimum, n.Maximum = tighter(constraint.Minimum, n.Minimum, +1), tighter(constraint.Maximum, n.Maximum, -1)
	n.ExclusiveMinimum = tighter(constraint.ExclusiveMinimum, n.ExclusiveMinimum, +1)
	n.ExclusiveMaximum = tighter(constraint.ExclusiveMaximum, n.ExclusiveMaximum, -1)
	n.MinLength, n.MaxLength = tighterCount(constraint.MinLength, n.MinLength, +1), tighterCount(constraint.MaxLength, n.MaxLength, -1)
	n.MinItems, n.MaxItems = tighterCount(constraint.MinItems, n.MinItems, +1), tighterCount(constraint.MaxItems, n.MaxItems, -1)
	n.MinProperties = tighterCount(constraint.MinProperties, n.MinProperties, +1)
	n.MaxProperties = tighterCount(constraint.MaxProperties, n.MaxProperties, -1)
	n.UniqueItems = n.UniqueItems || constraint.UniqueItems
	n.AllOf = append(n.AllOf, constraint.AllOf...)

	// A schema has one of each of these keywords, so a second goes into allOf.
	if n.Pattern = cmp.Or(n.Pattern, constraint.Pattern); constraint.Pattern != "" && n.Pattern != constraint.Pattern {
		n.AllOf = append(n.AllOf, &schema.Node{Pattern: constraint.Pattern})
	}
	if n.Format = cmp.Or(n.Format, constraint.Format); constraint.Format != "" && n.Format != constraint.Format {
		n.AllOf = append(n.AllOf, &schema.Node{Format: constraint.Format})
	}
	if n.AnyOf == nil {
		n.AnyOf = constraint.AnyOf
	} else if constraint.AnyOf != nil {
		n.AllOf = append(n.AllOf, &schema.Node{AnyOf: constraint.AnyOf})
	}
	switch excluded := constraint.Not; {
	case excluded == nil:
	case excluded.Enum != nil && n.Enum != nil:
		n.Enum = slices.DeleteFunc(n.Enum, func(value json.RawMessage) bool { return hasValue(excluded.Enum, value) })
	case n.Not == nil:
		n.Not = excluded
	default:
		n.AllOf = append(n.AllOf, &schema.Node{Not: excluded})
	}

	if n.Enum == nil {
		n.Enum = constraint.Enum
	} else if constraint.Enum != nil {
		n.Enum = slices.DeleteFunc(n.Enum, func(value json.RawMessage) bool { return !hasValue(constraint.Enum, value) })
	}
	if n.Enum != nil && (len(n.Enum) == 0 || n.Const != nil && !hasValue(n.Enum, n.Const)) {
		return errors.New("the rules contradict the field's other values, so no value fits; make the lists agree")
	}
	return checkBounds(n)
}

func tighterCount(a, b *int, direction int) *int {
	if a == nil || b != nil && cmp.Compare(*b, *a) == direction {
		return b
	}
	return a
}

func distinctValues(values []json.RawMessage) (distinct []json.RawMessage) {
	for _, value := range values {
		if !hasValue(distinct, value) {
			distinct = append(distinct, value)
		}
	}
	return distinct
}

var zeroValues = map[schema.Form]json.RawMessage{
	schema.Bool: []byte("false"), schema.Int: []byte("0"), schema.Uint: []byte("0"), schema.Float: []byte("0"), schema.String: []byte(`""`),
}

// acceptsZero reports whether the zero value of a Go type of the given form satisfies constraint.
func acceptsZero(form schema.Form, constraint *schema.Node) bool {
	zero := zeroValues[form]
	accepts := func(part *schema.Node) bool { return acceptsZero(form, part) }
	isPositive := func(count *int) bool { return count != nil && *count > 0 }
	matchesEmpty, _ := regexp.MatchString(constraint.Pattern, "") // A pattern beyond RE2 counts as no match.
	isValidFormat, _ := format.Lookup(constraint.Format)
	switch {
	case !matchesEmpty, isValidFormat != nil && !isValidFormat(""):
	case isPositive(constraint.MinLength), isPositive(constraint.MinProperties), isPositive(constraint.MinItems) && form != schema.Array:
	case compare(constraint.Minimum, "0") > 0, compare(constraint.Maximum, "0") < 0:
	case constraint.ExclusiveMinimum != "" && compare(constraint.ExclusiveMinimum, "0") >= 0:
	case constraint.ExclusiveMaximum != "" && compare(constraint.ExclusiveMaximum, "0") <= 0:
	case constraint.Enum != nil && !hasValue(constraint.Enum, zero), constraint.Const != nil && string(constraint.Const) != string(zero):
	case constraint.Not != nil && accepts(constraint.Not), constraint.AnyOf != nil && !slices.ContainsFunc(constraint.AnyOf, accepts):
	default:
		return !slices.ContainsFunc(constraint.AllOf, func(part *schema.Node) bool { return !accepts(part) })
	}
	return false
}
