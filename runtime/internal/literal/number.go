// Package literal has the lexical rules for numbers and escapes that both tiers share.
package literal

import (
	"cmp"
	"encoding/json"
	"math"
	"strconv"
	"strings"
)

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return c-'0' <= 9 }

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// ByteAt returns text[index], or 0 if index is out of range.
func ByteAt(text string, index int) byte {
	if uint(index) < uint(len(text)) {
		return text[index]
	}
	return 0
}

// MeasureNumber returns the length of the JSON number that text starts with, or 0.
func MeasureNumber(text string) int {
	end := 0
	skipDigits := func() bool {
		start := end
		for IsDigit(ByteAt(text, end)) {
			end++
		}
		return end > start
	}
	if ByteAt(text, 0) == '-' {
		end++
	}
	if ByteAt(text, end) == '0' {
		end++
	} else if !skipDigits() {
		return 0
	}
	if ByteAt(text, end) == '.' {
		if end++; !skipDigits() {
			return 0
		}
	}
	if ByteAt(text, end)|0x20 == 'e' {
		if end++; ByteAt(text, end) == '+' || ByteAt(text, end) == '-' {
			end++
		}
		if !skipDigits() {
			return 0
		}
	}
	return end
}

// IsNumber reports whether all of text is one JSON number.
func IsNumber(text string) bool { return text != "" && MeasureNumber(text) == len(text) }

// DecodeUntypedNumber returns a float64, or a json.Number for an integer that
// a float64 may round and for a number beyond its range.
func DecodeUntypedNumber(number string) any {
	value, err := strconv.ParseFloat(number, 64)
	if err != nil || math.Abs(value) >= 1<<53 && !strings.ContainsAny(number, ".eE") {
		return json.Number(number)
	}
	return value
}

// Decimal is Digits times 10 to the power of Exponent. Equal numbers have equal Decimals.
type Decimal struct {
	Sign     int    // -1, 0 or 1
	Digits   string // without leading or trailing zeros
	Exponent int
}

// ParseDecimal parses a valid JSON number. It clamps the exponent to 30 bits.
func ParseDecimal(number string) Decimal {
	d := Decimal{Sign: 1}
	if number[0] == '-' {
		d.Sign, number = -1, number[1:]
	}
	if i := strings.IndexAny(number, "eE"); i >= 0 {
		exponent, _ := strconv.ParseInt(number[i+1:], 10, 30) // On overflow it returns the nearest limit.
		d.Exponent, number = int(exponent), number[:i]
	}
	integer, fraction, _ := strings.Cut(number, ".")
	digits := strings.TrimLeft(integer+fraction, "0")
	if d.Digits = strings.TrimRight(digits, "0"); d.Digits == "" {
		return Decimal{}
	}
	d.Exponent += len(digits) - len(d.Digits) - len(fraction)
	return d
}

// Compare returns -1, 0 or 1 as d is less than, equal to or greater than other.
func (d Decimal) Compare(other Decimal) int {
	if d.Sign != other.Sign {
		return cmp.Compare(d.Sign, other.Sign)
	}
	magnitude := cmp.Compare(len(d.Digits)+d.Exponent, len(other.Digits)+other.Exponent)
	return d.Sign * cmp.Or(magnitude, strings.Compare(d.Digits, other.Digits))
}
