package schema

import (
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/structgen/structgen/runtime/internal/literal"
)

// HasMinLength reports whether text has at least count characters.
func HasMinLength(text string, count int) bool {
	return len(text)/utf8.UTFMax >= count || utf8.RuneCountInString(text) >= count
}

// HasMaxLength reports whether text has at most count characters.
func HasMaxLength(text string, count int) bool {
	return len(text) <= count || utf8.RuneCountInString(text) <= count
}

// IsMultiple divides two JSON numbers as written, so that 19.99 is a multiple
// of 0.01. The divisor has at most 19 significant digits.
func IsMultiple(number, divisor string) bool {
	n, d := literal.ParseDecimal(number), literal.ParseDecimal(divisor)
	if n.Digits == "" || n.Exponent < d.Exponent {
		return n.Digits == ""
	}
	modulus, _ := strconv.ParseUint(d.Digits, 10, 64)
	var remainder uint64
	// 64 zeros supply all the factors 2 and 5 that a modulus can have.
	for _, digit := range n.Digits + strings.Repeat("0", min(n.Exponent-d.Exponent, 64)) {
		high, low := bits.Mul64(remainder, 10)
		low, carry := bits.Add64(low, uint64(digit-'0'), 0)
		remainder = bits.Rem64(high+carry, low, modulus)
	}
	return remainder == 0
}

// FindDuplicate returns the index of the first item that equals an earlier one, or -1.
func FindDuplicate[T comparable](items []T) int {
	seen := make(map[T]struct{}, len(items))
	for i, item := range items {
		if seen[item] = struct{}{}; len(seen) <= i {
			return i
		}
	}
	return -1
}
