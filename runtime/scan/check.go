package scan

import (
	"slices"

	"github.com/structgen/structgen/runtime/schema"
)

// The checks do nothing for trusted JSON.

// Check fails unless condition holds.
func (r *Reader) Check(condition bool) {
	if !condition && !r.isTrusted {
		r.Fail()
	}
}

func (r *Reader) isChecking() bool { return !r.isTrusted && !r.isFailed }

// CheckKind checks that the next value has one of kinds.
func (r *Reader) CheckKind(kinds schema.Kind) { r.Check(r.peekKind()&kinds != 0) }

// CheckMultiple checks the number that was just read, as it is written.
func (r *Reader) CheckMultiple(divisor string) {
	r.Check(!r.isChecking() || schema.IsMultiple(r.text[r.numberStart:r.offset], divisor))
}

// CheckOneOf checks that value is one of allowed.
func CheckOneOf[T comparable](r *Reader, value T, allowed ...T) {
	r.Check(slices.Contains(allowed, value))
}

// CheckMinLength checks that text has at least count characters.
func CheckMinLength[T ~string](r *Reader, text T, count int) {
	r.Check(r.isTrusted || schema.HasMinLength(string(text), count))
}

// CheckMaxLength checks that text has at most count characters.
func CheckMaxLength[T ~string](r *Reader, text T, count int) {
	r.Check(r.isTrusted || schema.HasMaxLength(string(text), count))
}

// CheckString checks text against a format, or against a pattern that takes linear time.
func CheckString[T ~string](r *Reader, text T, isValid func(string) bool) {
	r.Check(!r.isChecking() || isValid(string(text)))
}

// CheckUnique checks that no two items are equal.
func CheckUnique[S ~[]T, T comparable](r *Reader, items S) {
	r.Check(!r.isChecking() || schema.FindDuplicate(items) < 0)
}

// Validator is a type that has its own check.
type Validator interface{ Validate() error }

// Validate calls that method of the value that was just read.
func (r *Reader) Validate(v Validator) { r.Check(!r.isChecking() || v.Validate() == nil) }
