package schema_test

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime/schema"
)

func TestNormalizeName(t *testing.T) {
	for name, expected := range map[string]string{
		" Dry_Run ": "dryrun", "a - b.c": "abc", "A-": "a-", "_id": "_id", "1.5": "1.5", "v-1": "v1", "1-a": "1a", "a_+": "a_+", "É_é": "éé",
	} {
		if got := schema.NormalizeName(name); got != expected {
			t.Errorf("%q: got %q, expected %q", name, got, expected)
		}
	}
}

func TestEnumFind(t *testing.T) {
	enum := schema.NewEnum("", "mW", "low", "Low-A", "a_b", "aB", "USD", "Watt", "A", "B").AddAlias("dollar", "USD").AllowPrefix()
	for text, expected := range map[string]string{
		"": "", "mW": "mW", " mW ": "mW", "MW": "-", "LOW": "low", "low a": "Low-A", "usd": "-", "WATT": "Watt", "Dollar": "USD",
		"aB": "aB", "A-B": "-", "A. First": "A", "(B) Second": "B", "A) or A)": "A", "A) or B)": "-", "A first": "-", "or B)": "-", "B: A is wrong": "B",
	} {
		got := "-"
		if index := enum.Find(text); index >= 0 {
			got = enum.Values[index]
		}
		if got != expected {
			t.Errorf("%q: got %q, expected %q", text, got, expected)
		}
	}
}

func TestEnumWithMoreValuesThanSignatures(t *testing.T) {
	var values []string
	for i := range 300 {
		values = append(values, strings.Repeat("x", i))
	}
	enum := schema.NewEnum(values...)
	for i, value := range values {
		if got := enum.FindExact(value); got != i {
			t.Errorf("got the index %d, expected %d", got, i)
		}
	}
	if got := schema.NewEnum().FindExact("x"); got != -1 {
		t.Errorf("got the index %d in an empty enum", got)
	}
}

func TestLengthsCountCharacters(t *testing.T) {
	for _, character := range []string{"a", "é", "😀"} {
		for length := range 6 {
			text := strings.Repeat(character, length)
			if schema.HasMinLength(text, 3) != (length >= 3) || schema.HasMaxLength(text, 3) != (length <= 3) {
				t.Errorf("%q is misjudged against the length 3", text)
			}
		}
	}
}

func TestIsMultipleAgreesWithBigRat(t *testing.T) {
	numbers := strings.Fields("0 -0.0 1 -3 7 0.01 19.99 19.991 0.5 1e2 12e-1 1024 1e70 3e70 9999999999999999999 19999999999999999998 99999999999999999990")
	for _, number := range numbers {
		for _, divisor := range slices.Concat(numbers[4:11], []string{"1", "3", "9999999999999999999", "9223372036854775808"}) {
			n, _ := new(big.Rat).SetString(number)
			d, _ := new(big.Rat).SetString(divisor)
			if got, expected := schema.IsMultiple(number, divisor), n.Quo(n, d).IsInt(); got != expected {
				t.Errorf("%s by %s: got %t", number, divisor, got)
			}
		}
	}
}

func TestFindDuplicate(t *testing.T) {
	for text, expected := range map[string]int{"": -1, "abc": -1, "aa": 1, "abcbb": 3} {
		if got := schema.FindDuplicate([]byte(text)); got != expected {
			t.Errorf("%q: got %d, expected %d", text, got, expected)
		}
	}
}
