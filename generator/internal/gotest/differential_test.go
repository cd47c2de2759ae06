package gotest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/big"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/structgen/structgen/runtime"
)

// subject is a parser and its reference, with their type erased.
type subject struct {
	name      string
	schema    *jsonschema.Schema
	strings   []string // in the schema: keys and enum values among them
	reference func(tree any) (any, error)
	strict    func(text string) (any, error)
	lenient   func(text string) (any, error)
	explain   func(text string) (any, []runtime.Fix, error)
}

func subjectOf[T any](parser *runtime.Parser[T]) subject {
	schema := compile(parser.Schema())
	return subject{
		name:      strings.Split(reflect.TypeFor[T]().Name(), "[")[0],
		schema:    schema,
		strings:   regexp.MustCompile(`"[\w\x{80}-\x{10FFFF}-]+"`).FindAllString(string(parser.Schema()), -1),
		reference: func(tree any) (any, error) { return reference[T](schema, tree) },
		strict:    func(text string) (any, error) { return parser.Parse(text, runtime.Strict()) },
		lenient:   func(text string) (any, error) { return parser.Parse(text) },
		explain: func(text string) (any, []runtime.Fix, error) {
			report := parser.Explain(text)
			return report.Value, report.Fixes, report.Err
		},
	}
}

var subjects = []subject{
	subjectOf(ScalarsParser), subjectOf(CollectionsParser), subjectOf(EncodingsParser), subjectOf(EnumsParser),
	subjectOf(TaggedParser), subjectOf(DefaultsParser), subjectOf(EmbeddingParser), subjectOf(TreeParser),
	subjectOf(OrdersParser), subjectOf(PricesParser), subjectOf(DrawingParser), subjectOf(ShapeParser),
	subjectOf(BookingParser), subjectOf(PriorityParser), subjectOf(OptionsParser),
}

// text returns the JSON that a seed stands for. Two thirds of them have mutations.
func (s subject) text(seed uint64) string {
	source := sampler{Rand: rand.New(rand.NewPCG(seed, 0)), rarity: []int{0, 4, 15}[seed%3]}
	tree := source.sample(s.schema, 0)
	if seed%2 == 0 {
		return string(must(json.MarshalIndent(tree, "", "  ")))
	}
	return string(must(json.Marshal(tree)))
}

type outcome int

const (
	accepted outcome = iota
	refused
	aligned      // refused in strict mode, and checked after the one fix that it took otherwise
	incomparable // the reference has no say
)

// compare holds both modes of a parser against the reference, on valid JSON.
func (s subject) compare(text string) (outcome, error) {
	tree := must(decodeTree(text))
	got, err := s.strict(text)
	value, lenientErr := s.lenient(text)
	explained, fixes, explainErr := s.explain(text)
	if (lenientErr == nil) != (explainErr == nil) || !same(value, explained) {
		return 0, fmt.Errorf("Parse gives %+v, %v but Explain %+v, %v", value, message(lenientErr), explained, message(explainErr))
	}
	if isBeyondReference(text) {
		return incomparable, nil
	}
	want, wantErr := s.reference(tree)
	switch {
	case (err == nil) != (wantErr == nil):
		return 0, fmt.Errorf("strict: got error %v, want %v", message(err), message(wantErr))
	case err == nil && !same(got, want):
		return 0, fmt.Errorf("strict: got %+v, want %+v", got, want)
	}
	fixes = slices.DeleteFunc(fixes, func(fix runtime.Fix) bool { return fix.Kind == runtime.FixUnknownKey })
	if wantErr == nil {
		// An unknown key may be a misspelling or a wrapper, and a backslash part of a path or of LaTeX.
		isClean := reflect.DeepEqual(withKnownKeys(s.schema, tree, false), tree) && !doubtfulEscape.MatchString(text)
		if (isClean || lenientErr == nil && len(fixes) == 0) && (lenientErr != nil || !same(value, want)) {
			return 0, fmt.Errorf("lenient: got %+v, %v, want %+v", value, message(lenientErr), want)
		}
		return accepted, nil
	}
	switch {
	case lenientErr != nil:
		return refused, nil
	case len(fixes) == 0:
		return 0, fmt.Errorf("lenient: got %+v with no fix, want %v", value, message(wantErr))
	case len(fixes) != 1 || fixes[0].Kind == runtime.FixExtracted:
		return incomparable, nil
	case !s.fixExplains(text, fixes[0], value):
		return 0, fmt.Errorf("lenient: got %+v, which the fix %+v does not account for", value, fixes[0])
	}
	return aligned, nil
}

func message(err error) string { return strings.ReplaceAll(fmt.Sprint(err), "\n", "; ") }

var doubtfulEscape = regexp.MustCompile(`\\[bfnrt][A-Za-z]|:\\`)

// fixExplains reports whether the reference gives value once the fix is made in the text.
func (s subject) fixExplains(text string, fix runtime.Fix, value any) bool {
	var written json.RawMessage // the key or value at which the fix starts
	rest := json.NewDecoder(strings.NewReader(text[fix.Start:]))
	if rest.Decode(&written) != nil {
		return false
	}
	return slices.ContainsFunc(s.rewrites(fix.Kind, string(written)), func(rewrite string) bool {
		tree, err := decodeTree(text[:fix.Start] + rewrite + text[fix.Start+int(rest.InputOffset()):])
		if err != nil {
			return false
		}
		want, err := s.reference(withoutAbsent(tree))
		return err == nil && same(value, want)
	})
}

const absent = "(absent)"

// rewrites returns all that the parsing rules allow a fix of some kind to make of a piece of JSON.
func (s subject) rewrites(kind runtime.FixKind, written string) []string {
	var unquoted string
	_ = json.Unmarshal([]byte(written), &unquoted) // It stays empty for other values.
	switch kind {
	case runtime.FixType, runtime.FixStringified:
		rewrites := []string{unquoted, strings.ToLower(unquoted), strconv.Quote(written), strconv.Quote(strconv.Quote(written))}
		if number, ok := new(big.Rat).SetString(cmp.Or(unquoted, written)); ok && number.IsInt() {
			rewrites = append(rewrites, strconv.Quote(number.Num().String()))
		}
		return rewrites
	case runtime.FixNull:
		return []string{`"` + absent + `"`, "[]", "{}"}
	case runtime.FixList:
		return []string{"[" + written + "]"}
	case runtime.FixSpelling:
		return slices.DeleteFunc(slices.Clone(s.strings), func(known string) bool { return letters(known) != letters(unquoted) })
	case runtime.FixWrapper:
		var items []json.RawMessage
		var members map[string]json.RawMessage
		_, _ = json.Unmarshal([]byte(written), &items), json.Unmarshal([]byte(written), &members)
		for _, member := range members {
			items = append(items, member)
		}
		if len(items) == 1 {
			return []string{string(items[0])}
		}
	}
	return nil
}

var separators = regexp.MustCompile(`[^\pL\pN]`)

func letters(s string) string { return strings.ToLower(separators.ReplaceAllString(s, "")) }

func withoutAbsent(tree any) any {
	switch tree := tree.(type) {
	case []any:
		for _, item := range tree {
			withoutAbsent(item)
		}
	case map[string]any:
		for key, value := range tree {
			if withoutAbsent(value) == absent {
				delete(tree, key)
			}
		}
	}
	return tree
}

var (
	// The validator's exact arithmetic takes too long on these.
	hugeExponent = regexp.MustCompile(`[\d.][eE][+-]?\d{4}`)
	// A float's bounds are checked on the value as stored, and the validator's on the digits.
	roundedFraction = regexp.MustCompile(`\.\d{7}\d*\s*[,\]}eE]|\d{7}[eE]-|[eE]-0*[1-9]\d`)
	// RFC 3339 allows these, and encoding/json does not.
	rareTime = regexp.MustCompile(`-\d\dt\d|:\d\d(\.\d+)?z`)
)

// isBeyondReference reports whether text has one of the documented differences from encoding/json.
func isBeyondReference(text string) bool {
	return hugeExponent.MatchString(text) || roundedFraction.MatchString(text) || rareTime.MatchString(text) || repeatsKey(json.NewDecoder(strings.NewReader(text)))
}

// repeatsKey reads one value.
func repeatsKey(decoder *json.Decoder) (repeats bool) {
	decoder.UseNumber()
	opener, isContainer := must(decoder.Token()).(json.Delim)
	if !isContainer {
		return false
	}
	seen := map[json.Token]bool{}
	for decoder.More() {
		if opener == '{' {
			key := must(decoder.Token())
			repeats, seen[key] = repeats || seen[key], true
		}
		repeats = repeatsKey(decoder) || repeats
	}
	must(decoder.Token())
	return repeats
}

func TestAgreesWithEncodingJSONAndValidator(t *testing.T) {
	const samples = 1500
	for _, s := range subjects {
		t.Run(s.name, func(t *testing.T) {
			counts, failures := map[outcome]int{}, 0
			for seed := range uint64(samples) {
				result, err := s.compare(s.text(seed))
				if counts[result]++; err != nil {
					t.Errorf("seed %d: %s\n%v", seed, strings.Join(strings.Fields(s.text(seed)), " "), err)
					if failures++; failures == 3 {
						return
					}
				}
			}
			t.Logf("%d accepted, %d refused, %d aligned, %d incomparable", counts[accepted], counts[refused], counts[aligned], counts[incomparable])
			if counts[accepted] < samples/10 || counts[refused] < samples/20 || counts[aligned] == 0 || counts[incomparable] > samples/10 {
				t.Error("the samples are too one-sided to show agreement")
			}
		})
	}
}

// FuzzAgreement checks text if it is JSON, and else the sample for a seed.
func FuzzAgreement(f *testing.F) {
	for i, s := range subjects {
		for seed := range uint64(6) {
			f.Add(uint8(i), seed, s.text(seed))
		}
	}
	f.Fuzz(func(t *testing.T, index uint8, seed uint64, text string) {
		s := subjects[int(index)%len(subjects)]
		if !json.Valid([]byte(text)) {
			text = s.text(seed)
		}
		if _, err := s.compare(text); err != nil {
			t.Fatalf("%s: %s\n%v", s.name, text, err)
		}
	})
}
