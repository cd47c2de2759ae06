package scan

import (
	"math"
	"math/bits"
	"strconv"

	"github.com/structgen/structgen/runtime/internal/literal"
)

// maxShortDigits is the number of digits that cannot overflow an int64.
const maxShortDigits = 18

// accumulateDigits appends the digits at offset to value, and returns that with their end. It may overflow.
func accumulateDigits(text string, offset int, value uint64) (uint64, int) {
	for ; offset+8 <= len(text); offset += 8 {
		digits := loadWord(text[offset:offset+8]) ^ lowBits*'0'
		count := bits.TrailingZeros64((digits+lowBits*(0x80-10)|digits)&highBits) / 8
		// Each step combines neighbouring groups of digits.
		digits <<= uint(64 - 8*count)
		digits = digits * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
		digits = digits * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
		if value = value*powersOfTen[count] + digits*(10000<<32+1)>>32; count < 8 {
			return value, offset + count
		}
	}
	for ; offset < len(text) && literal.IsDigit(text[offset]); offset++ {
		value = value*10 + uint64(text[offset]-'0')
	}
	return value, offset
}

// readUint reads digits. A fraction or an exponent after them fails as a missing separator.
func (r *Reader) readUint() uint64 {
	start := r.offset
	value, end := accumulateDigits(r.text, start, 0)
	if r.numberStart, r.offset = start, end; end == start || end-start > 1 && r.text[start] == '0' {
		r.Fail()
	} else if end-start > maxShortDigits {
		var err error
		if value, err = strconv.ParseUint(r.text[start:end], 10, 64); err != nil {
			r.Fail()
		}
	}
	return value
}

// ReadUint reads an integer in plain digits.
func ReadUint[T ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr](r *Reader, v *T) {
	value := r.readUint()
	if *v = T(value); uint64(*v) != value {
		r.Fail()
	}
}

// ReadInt reads an integer in plain digits.
func ReadInt[T ~int | ~int8 | ~int16 | ~int32 | ~int64](r *Reader, v *T) {
	isNegative := r.consumeByte('-')
	value := int64(r.readUint())
	if isNegative {
		value = -value
	}
	if *v = T(value); int64(*v) != value || (value < 0) != isNegative {
		r.Fail()
	}
}

// ReadNumber reads a number as it is written.
func ReadNumber[T ~string](r *Reader, v *T) { *v = T(r.readNumber()) }

func (r *Reader) readNumber() string {
	r.numberStart = r.offset
	length := literal.MeasureNumber(r.text[r.offset:])
	if length == 0 {
		r.Fail()
		return "0"
	}
	r.offset += length
	return r.text[r.numberStart:r.offset]
}

// ReadFloat32 reads a number.
func ReadFloat32[T ~float32](r *Reader, v *T) { *v = T(r.parseFloat(r.readNumber(), 32)) }

// ReadFloat64 reads a number.
func ReadFloat64[T ~float64](r *Reader, v *T) { *v = T(r.readFloat64()) }

func (r *Reader) parseFloat(number string, bitSize int) float64 {
	value, err := strconv.ParseFloat(number, bitSize)
	if err != nil {
		r.Fail()
	}
	return value
}

var powersOfTen = [maxShortDigits + 1]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18}

// readFloat64 has a fast path for a decimal with no exponent.
func (r *Reader) readFloat64() float64 {
	text, signBit := r.text, 0
	if literal.ByteAt(text, r.offset) == '-' {
		signBit = 1
	}
	start := r.offset + signBit
	mantissa, end := accumulateDigits(text, start, 0)
	integerLength, fractionLength := end-start, 0
	if literal.ByteAt(text, end) == '.' && literal.IsDigit(literal.ByteAt(text, end+1)) {
		mantissa, end = accumulateDigits(text, end+1, mantissa)
		fractionLength = end - start - integerLength - 1
	}
	if integerLength == 0 || integerLength > 1 && text[start] == '0' || literal.ByteAt(text, end)|0x20 == 'e' {
		return r.parseFloat(r.readNumber(), 64)
	}
	if r.numberStart, r.offset = r.offset, end; integerLength+fractionLength > maxShortDigits {
		return r.parseFloat(text[r.numberStart:end], 64)
	}
	return math.Float64frombits(math.Float64bits(divideRounded(mantissa, powersOfTen[fractionLength])) | uint64(signBit)<<63)
}

// divideRounded returns the float64 nearest to the quotient of two numbers below 10^18, the second a power of ten.
func divideRounded(dividend, divisor uint64) float64 {
	if dividend <= 1<<53 { // Both are exact as floats.
		return float64(int64(dividend)) / float64(int64(divisor))
	}
	// The quotient of the scaled operands has 62 or 63 bits. Its last one records a remainder, to break ties.
	dividendShift, divisorShift := bits.LeadingZeros64(dividend)-2, bits.LeadingZeros64(divisor)
	quotient, remainder := bits.Div64(dividend<<dividendShift, 0, divisor<<divisorShift)
	return math.Ldexp(float64(int64(quotient|min(remainder, 1))), divisorShift-dividendShift-64)
}
