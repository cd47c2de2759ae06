package scan_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime/scan"
)

// decodeAll runs tier 1 alone, and reports whether it accepts all of text.
func decodeAll[T any](text string, decode func(*scan.Reader, *T)) (value T, ok bool) {
	end := scan.Decode(new(scan.Reader), text, 0, 4, &value, decode)
	return value, end == len(text)
}

// checkAgreement compares tier 1 with encoding/json, at the end of the text and before more of it.
func checkAgreement[T any](t *testing.T, decode func(*scan.Reader, *T), texts ...string) {
	t.Helper()
	decodeItems := func(r *scan.Reader, v *[]T) {
		for item := range scan.ReadItems(r, v) {
			decode(r, item)
		}
	}
	for _, text := range texts {
		for _, array := range []string{"[" + text + "]", "[" + text + strings.Repeat(" ", 150) + "]"} {
			var expected []T
			err := json.Unmarshal([]byte(array), &expected)
			if got, ok := decodeAll(array, decodeItems); ok != (err == nil) || ok && !reflect.DeepEqual(got, expected) {
				t.Fatalf("%q: got %v, %t; expected %v, %v", text, got, ok, expected, err)
			}
		}
	}
}

func TestScalars(t *testing.T) {
	integers := strings.Fields(`0 1 -1 01 -01 - + 1.5 127 128 -128 -129 255 256 12345678 123456789 1234567890123456 "1" 1:
		9223372036854775807 9223372036854775808 -9223372036854775808 -9223372036854775809 18446744073709551615 18446744073709551616`)
	checkAgreement(t, scan.ReadInt[int8], integers...)
	checkAgreement(t, scan.ReadInt[int64], integers...)
	checkAgreement(t, scan.ReadUint[uint8], integers...)
	checkAgreement(t, scan.ReadUint[uint64], integers...)
	numbers := append(integers, strings.Fields(`0.5 -0.25 1. .5 1.e1 1e 1e+ 1e2 1E-2 1.5e+2 00.5 1e39 1e309 9007199254740993`)...)
	checkAgreement(t, scan.ReadFloat64[float64], numbers...)
	checkAgreement(t, scan.ReadFloat32[float32], numbers...)
	checkAgreement(t, scan.ReadBool[bool], strings.Fields(`true false tru fals trux falsx txue trxe fxlse faxse falxe xalse True 1`)...)
	checkAgreement(t, scan.ReadBase64[[]byte], `"aGk="`, `"?"`)
	checkAgreement(t, scan.ReadAny[any], `{"a" : [1, null, true, "x"],"b":{ }}`, `{"a" 1}`, `{"a":1,}`, `[1 2]`, `[1}`, `nul`, "[\r\n\t1\n]", `{1:2}`)
}

func TestFloatsRoundAsStrconv(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 100_000 {
		digits := strconv.FormatUint(rng.Uint64()>>rng.IntN(64), 10)
		point := 1 + rng.IntN(len(digits))
		text := []string{"", "-"}[rng.IntN(2)] + strings.TrimSuffix(digits[:point]+"."+digits[point:], ".")
		expected, _ := strconv.ParseFloat(text, 64)
		if got, ok := decodeAll(text, scan.ReadFloat64[float64]); !ok || math.Float64bits(got) != math.Float64bits(expected) {
			t.Fatalf("%s: got %v, %t", text, got, ok)
		}
	}
}

// Each piece falls on every offset of the words and blocks that strings are read in.
func TestStringsAtEveryOffset(t *testing.T) {
	for _, piece := range []string{`\n`, `\\`, `\"#`, `\u00e9`, `\ud83d\ude00`, `\ud83d`, "é", "\xe5\x95", "\x1f", "\x7f !", `\x`, `\u12`, `:\n`, `"`} {
		for before := range 140 {
			for _, head := range []string{"", `\/`} {
				checkAgreement(t, scan.ReadString[string], `"`+head+strings.Repeat(".", before)+piece+strings.Repeat(".", before%70)+`"`)
			}
		}
	}
}

func TestUTF8AgreesWithEncodingJSON(t *testing.T) {
	const edges = "\x7f\x80\x8f\x90\x9f\xa0\xbf\xc1\xc2\xdf\xe0\xe1\xed\xef\xf0\xf3\xf4\xf5"
	const n = len(edges)
	for i := range n * n * n * n {
		content := strings.Repeat(".", i%5) + string([]byte{edges[i%n], edges[i/n%n], edges[i/n/n%n], edges[i/n/n/n]})
		if got, _ := decodeAll(`"`+content+`"`, scan.ReadString[string]); got != string([]rune(content)) {
			t.Fatalf("%q: got %q", content, got)
		}
	}
}

func TestWhatIsLeftToTier2(t *testing.T) {
	for _, value := range []string{`"\times"`, `"\text{"`, `"\frac"`, `"\beta"`, `"C:\temp\new.txt"`, `"<name>"`, `{"a":1,"a":1}`, `[[[[1]]]]`} {
		for padding := range 140 {
			if strings.Contains(value, `\`) {
				value = value[:1] + " " + value[1:]
			}
			if got, ok := decodeAll("["+value+"]", scan.ReadAny[any]); ok {
				t.Fatalf("padding %d: got %v", padding, got)
			}
		}
	}
}

func FuzzReadAny(f *testing.F) {
	f.Add(`{"a": [1.5, -2e3, "x\n\u00e9", null, true]}`)
	f.Fuzz(func(t *testing.T, text string) {
		got, ok := decodeAll(text, scan.ReadAny[any])
		if !ok {
			return
		}
		var expected, roundTripped any
		data, _ := json.Marshal(got)
		// A json.Number becomes a float64 on the way back, or overflows in both.
		err, roundTripErr := json.Unmarshal([]byte(text), &expected), json.Unmarshal(data, &roundTripped)
		if !json.Valid([]byte(text)) || (err == nil) != (roundTripErr == nil) || !reflect.DeepEqual(roundTripped, expected) {
			t.Fatalf("got %v, expected %v, %v", got, expected, err)
		}
	})
}
