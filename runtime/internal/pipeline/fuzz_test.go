package pipeline_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/internal/casefile"
	"github.com/structgen/structgen/runtime/internal/sample"
	"github.com/structgen/structgen/runtime/internal/verify"
)

var parserNames = slices.Sorted(maps.Keys(parsers))

// fuzzParsers runs check on a parser and a text, starting from the cases of the other tests.
func fuzzParsers(f *testing.F, check func(t *testing.T, name, text string)) {
	for _, c := range casefile.Read(f, ruleFiles) {
		f.Add(uint8(slices.Index(parserNames, c.Header[0])), c.Input)
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for _, kind := range damages {
		value, name := randomValue(rng)
		f.Add(uint8(slices.Index(parserNames, name)), damaged(rng, value, kind))
	}
	f.Fuzz(func(t *testing.T, parser uint8, text string) {
		if !hugeExponent.MatchString(text) {
			check(t, parserNames[int(parser)%len(parserNames)], text)
		}
	})
}

var longNumber = regexp.MustCompile(`\d{16}|[eE]\+?\d{3}`)

// The independent validator would work such a number out in full.
var hugeExponent = regexp.MustCompile(`[eE][-+]?\d{4}`)

// FuzzTiers holds tier 1 to tier 2: Parse tries tier 1 first, and Explain never uses it.
// Each input is also tried as the valid JSON of its value, and as prose around a valid reply.
func FuzzTiers(f *testing.F) {
	fuzzParsers(f, func(t *testing.T, name, text string) {
		p, valid := parsers[name], validReplies[name]
		texts := []string{text, text + valid, valid + text, text[:len(text)/2] + "\n" + valid + "\n" + text[len(text)/2:]}
		if value, err := p.Parse(text); err == nil {
			texts = append(texts, verify.JSON(value))
		}
		for _, text := range texts {
			if err := p.Consistent(text); err != nil {
				t.Fatalf("%s: %q\n%v", name, text, err)
			}
		}
	})
}

var validReplies = map[string]string{
	"Answer": `{"reasoning": "r", "answer": "a"}`, "Names": `["a"]`, "Counts": `{"a": 1}`, "Tree": `{"name": "n"}`,
	"Items": `[{"title": "a", "count": 1}]`, "Indexes": `[]`, "Numbers": `{}`, "Status": `"open"`,
}

func FuzzLenient(f *testing.F) {
	fuzzParsers(f, func(t *testing.T, name, text string) {
		p := parsers[name]
		if err := p.Consistent(text); err != nil {
			t.Fatal(err)
		}
		value, err := p.Parse(text)
		if err != nil {
			return
		}
		if err := p.Valid(verify.JSON(value)); err != nil {
			t.Fatalf("%s gave %s: %v", name, verify.JSON(value), err)
		}
	})
}

func FuzzStream(f *testing.F) {
	fuzzParsers(f, func(t *testing.T, name, text string) {
		if err := parsers[name].Consistent(text, 1, 2+len(text)%13); err != nil {
			t.Fatal(err)
		}
	})
}

// beyondSchema matches the rejections that rest on more than JSON Schema: what
// the Go type cannot hold, and its own checks.
var beyondSchema = regexp.MustCompile(`an integer from|fits a float|its check|base64|inside a string|MaxDepth`)

// repeatsKey reports whether valid JSON has a key twice in one object, of which a validator sees only the last.
func repeatsKey(text string) bool {
	decoder, repeats := json.NewDecoder(strings.NewReader(text)), false
	decoder.UseNumber()
	var walk func()
	walk = func() {
		token, _ := decoder.Token()
		delimiter, isContainer := token.(json.Delim)
		for keys := map[json.Token]bool{}; isContainer && decoder.More(); walk() {
			if delimiter == '{' {
				key, _ := decoder.Token()
				repeats, keys[key] = repeats || keys[key], true
			}
		}
		if isContainer {
			_, _ = decoder.Token()
		}
	}
	walk()
	return repeats
}

func FuzzStrict(f *testing.F) {
	fuzzParsers(f, func(t *testing.T, name, text string) {
		p := parsers[name]
		report, invalid := p.Explain(text, runtime.Strict()), p.Valid(text)
		switch {
		case report.Err == nil && invalid != nil:
			t.Fatalf("%s accepted it: %v", name, invalid)
		case report.Err != nil && invalid == nil && !beyondSchema.MatchString(verify.JSON(report.Violations)+report.Err.Error()) && name != "Odd" && !repeatsKey(text):
			t.Fatalf("%s rejected it: %v", name, report.Err)
		}
	})
}

// A prefix of a reply that is one valid value must not pass for another value.
func FuzzPrefix(f *testing.F) {
	fuzzParsers(f, func(t *testing.T, name, text string) {
		p := parsers[name]
		value, err := p.Parse(text)
		if err != nil || len(text) > 400 {
			return
		}
		for _, whole := range []string{text, verify.JSON(value)} {
			expected, err := p.Parse(whole)
			if err != nil || !json.Valid([]byte(whole)) || !strings.ContainsAny(whole[:1], `{["`) {
				continue
			}
			for end := range len(whole) {
				if got, err := p.Parse(whole[:end]); err == nil && !reflect.DeepEqual(got, expected) {
					t.Fatalf("%s: %q gave %s, but %q gave %s", name, whole[:end], verify.JSON(got), whole, verify.JSON(expected))
				}
			}
		}
	})
}

// A parser must give what encoding/json gives for any value at all.
func FuzzUntyped(f *testing.F) {
	for _, seed := range []string{`[0.1, -0, 1e3, 123456789012345678, 9007199254740993, 0.30000000000000004]`, `{"a\n": ["\u00e9\ud83d", true, null]}`, "\"\xff\\\\\""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data string) {
		text := `{"name": "n", "data": [` + data + "]}"
		got, err := sample.ParseTree(text, runtime.Strict())
		var expected sample.Tree
		expectedErr := json.Unmarshal([]byte(text), &expected)
		switch {
		case !json.Valid([]byte(data)) && expectedErr == nil, err != nil && (beyondSchema.MatchString(err.Error()) || expectedErr == nil && repeatsKey(text)):
		case longNumber.MatchString(data): // It stays a json.Number.
		case (err == nil) != (expectedErr == nil):
			t.Fatalf("got %v, expected %v", err, expectedErr)
		case err == nil && verify.JSON(got) != verify.JSON(expected):
			t.Fatalf("got %s, expected %s", verify.JSON(got), verify.JSON(expected))
		}
	})
}
