package pipeline_test

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime/internal/casefile"
	"github.com/structgen/structgen/runtime/internal/verify"
)

var rounds = flag.Int("rounds", 300, "random values for each property")

// recoveredShare damages random values. The result must be the value or an error.
func recoveredShare(t *testing.T, seed uint64, rounds int, kinds func(*rand.Rand) []string) float64 {
	rng := rand.New(rand.NewPCG(seed, 1))
	recovered := 0
	for i := range rounds {
		expected, name := randomValue(rng)
		applied := kinds(rng)
		text := damaged(rng, expected, applied...)
		got, err := parsers[name].Parse(text)
		switch {
		case err != nil:
			t.Logf("%q\n%s\n%v", applied, text, err)
		case reflect.DeepEqual(got, expected):
			recovered++
		case !saysOtherwise(text, got):
			t.Errorf("WRONG %q\n%s\n got %s\nwant %s", applied, text, verify.JSON(got), verify.JSON(expected))
		}
		if err := parsers[name].Consistent(text, 1+i%9); err != nil {
			t.Errorf("%s\n%v", text, err)
		}
	}
	return float64(recovered) / float64(rounds)
}

// saysOtherwise reports whether the damage happened to make valid JSON of another value.
func saysOtherwise(text string, got any) bool {
	other := reflect.New(reflect.TypeOf(got))
	return json.Unmarshal([]byte(text), other.Interface()) == nil && reflect.DeepEqual(other.Elem().Interface(), got)
}

func TestEachDamage(t *testing.T) {
	for i, kind := range damages {
		t.Run(kind, func(t *testing.T) {
			share := recoveredShare(t, uint64(i), *rounds, func(*rand.Rand) []string { return []string{kind} })
			if t.Logf("recovered %.1f%%", 100*share); share < 0.8 {
				t.Error("too few recovered")
			}
		})
	}
}

func TestCombinedDamage(t *testing.T) {
	share := recoveredShare(t, 100, 10**rounds, func(rng *rand.Rand) []string {
		return append(some(rng, 3, func() string { return pick(rng, damages...) }), pick(rng, damages...), pick(rng, damages...))
	})
	if t.Logf("recovered %.1f%%", 100*share); share < 0.9 {
		t.Error("too few recovered")
	}
}

func TestNoPrefixGivesAnotherValue(t *testing.T) {
	rng := rand.New(rand.NewPCG(200, 1))
	for range *rounds {
		value, name := randomValue(rng)
		text := damaged(rng, value, some(rng, 2, func() string { return pick(rng, damages...) })...)
		expected, err := parsers[name].Parse(text)
		start := 0
		if i := strings.Index(text, "good.\n</think>"); i >= 0 { // With no opening tag, reasoning is only known by its end.
			start = i + len("good.\n</think>")
		}
		for end := start; end < len(text) && err == nil; end++ {
			if got, err := parsers[name].Parse(text[:end]); err == nil && !reflect.DeepEqual(got, expected) {
				t.Errorf("PREFIX %s\n got %s\nwant %s", text[:end], verify.JSON(got), verify.JSON(expected))
				break
			}
		}
	}
}

// Each reply meets a pooled decoder that other replies have used, which a fuzzer's replay of one input never does.
func TestEditedRepliesInARow(t *testing.T) {
	replies := casefile.Read(t, ruleFiles)
	pieces := strings.Fields(`" ' \ \n \times $ \u00e9 \ud83d é , : null None [ ] { } - 12345678 1.5e3 // </think> "note":null,`)
	rng := rand.New(rand.NewPCG(7, 1))
	for range 40 * *rounds {
		r := pick(rng, replies...)
		text, p := r.Input, parsers[r.Header[0]]
		for range 1 + rng.IntN(3) {
			i := rng.IntN(len(text) + 1)
			text = text[:i] + pick(rng, pieces...) + text[min(i+rng.IntN(3), len(text)):]
		}
		if hugeExponent.MatchString(text) {
			continue
		}
		if err := p.Consistent(text, 7); err != nil {
			t.Fatalf("%s: %q\n%v", r.Header[0], text, err)
		}
		if value, err := p.Parse(text); err == nil && p.Valid(verify.JSON(value)) != nil {
			t.Fatalf("%s: %q gave the invalid %s", r.Header[0], text, verify.JSON(value))
		}
	}
}
