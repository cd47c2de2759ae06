package fallback

import (
	"cmp"
	"encoding/json/jsontext"
	"slices"
	"strings"
)

// Every nesting level repeats the violations of its children, so these limits
// on one result keep the total size linear in the depth.
const (
	maxViolationCount     = 100
	maxPointerLength      = 1024 // in bytes; the first token is exempt
	maxTotalPointerLength = 8192
)

type violation struct {
	pointer, expected string
	isTruncated       bool // pointer locates an ancestor of the invalid value
}

func (v violation) formatExpected() string {
	if v.isTruncated {
		return v.expected + " in a nested value"
	}
	return v.expected
}

// sortViolations makes the order deterministic, since the library iterates over maps.
func sortViolations(violations []violation) []violation {
	slices.SortFunc(violations, func(a, b violation) int {
		if order := cmp.Or(strings.Compare(a.pointer, b.pointer), strings.Compare(a.expected, b.expected)); order != 0 {
			return order
		}
		return strings.Compare(a.formatExpected(), b.formatExpected())
	})
	return slices.Compact(violations)
}

// limitViolations keeps a prefix that is within the limits, and at least one violation.
func limitViolations(violations []violation) []violation {
	totalLength := 0
	for i, v := range violations {
		if i == maxViolationCount || totalLength > maxTotalPointerLength {
			return slices.Clone(violations[:i]) // The cache must not retain the rest.
		}
		totalLength += len(v.pointer)
	}
	return violations
}

// prefixViolations makes the violations of the child at childPointer relative to its parent.
func prefixViolations(childPointer string, violations []violation) []violation {
	prefixed := make([]violation, 0, len(violations))
	totalLength := 0
	for _, v := range violations {
		if totalLength > maxTotalPointerLength {
			break
		}
		if available := max(0, maxPointerLength-len(childPointer)); len(v.pointer) > available {
			v.pointer, v.isTruncated = v.pointer[:strings.LastIndexByte(v.pointer[:available+1], '/')], true
		}
		v.pointer = childPointer + v.pointer
		totalLength += len(v.pointer)
		prefixed = append(prefixed, v)
	}
	return prefixed
}

func appendToken(pointer, token string) string {
	return string(jsontext.Pointer(pointer).AppendToken(token))
}
