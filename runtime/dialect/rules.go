package dialect

import (
	"regexp"
	"slices"
	"strings"
)

// rules say what a provider accepts. A limit of zero is no limit.
type rules struct {
	provider string
	// takes reports whether a constraint can stay a keyword.
	takes func(c constraint) bool
	// refWrapper holds a lone $ref, which may have no description beside it.
	refWrapper string
	// legalKey is what a key of "properties" must match, or nil.
	legalKey *regexp.Regexp

	closed           bool // no maps, extra properties or untyped values
	allRequired      bool // an optional property is a nullable one
	typeLists        bool
	rootRef          bool // "#"
	tuples           bool
	booleanEnums     bool
	propertyOrdering bool
	restrictedEnums  bool // no value that needs an escape, and no constraint beside an enum
	recursion        recursion

	maxOptionals, maxUnions                                    int
	maxProperties, maxLevels, maxEnumValues, maxNameCharacters int
	// An enum of more than longEnum values has at most maxLongEnumCharacters.
	longEnum, maxLongEnumCharacters int
}

type recursion int

const (
	anyRecursion recursion = iota
	optionalRecursion
	noRecursion
)

var (
	commonFormats = []string{"date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"}

	// Lookaround and backreferences are refused, and the rest is not in every engine.
	unportablePattern = regexp.MustCompile(`\(\?[^:]|\\[1-9ckpPAzZQ]|\\[xu]\{|\[:|\[\^?\]`)
	// Anthropic does not say what a large repeat is; a hundred is a guess.
	costlyPattern = regexp.MustCompile(`\\[bB]|\{(\d*,)?\d{3}`)

	anthropicKey = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,64}$`)
)

func rulesOf(p Provider) (rules, bool) {
	switch p {
	case OpenAI:
		return rules{
			provider: "OpenAI", takes: openAITakes, refWrapper: "anyOf",
			closed: true, allRequired: true, typeLists: true, rootRef: true, booleanEnums: true, restrictedEnums: true,
			maxProperties: 5000, maxLevels: 10, maxEnumValues: 1000, maxNameCharacters: 120_000,
			longEnum: 250, maxLongEnumCharacters: 15_000,
		}, true
	case Anthropic:
		return rules{
			provider: "Anthropic", takes: anthropicTakes, legalKey: anthropicKey,
			refWrapper: "allOf", // anyOf would count as a union.
			closed:     true, booleanEnums: true, recursion: noRecursion,
			// The published 24 and 16 are already refused as too complex in one schema.
			maxOptionals: 20, maxUnions: 12,
		}, true
	case Gemini:
		return rules{
			provider: "Gemini", takes: geminiTakes, refWrapper: "anyOf",
			tuples: true, propertyOrdering: true, recursion: optionalRecursion,
		}, true
	}
	return rules{}, false
}

// relaxed returns the rules that still hold without strict mode.
func (r rules) relaxed() rules {
	if !r.closed {
		return r // Gemini has no such mode.
	}
	return rules{
		takes: takesPortable, refWrapper: r.refWrapper, legalKey: r.legalKey,
		typeLists: true, rootRef: r.rootRef, tuples: true, booleanEnums: true,
	}
}

// takesEnum reports whether the values of s can stay a keyword.
func (r rules) takesEnum(s *shape) bool {
	switch s.kind {
	case "object", "array":
		return false
	case "boolean":
		return r.booleanEnums
	}
	return !r.restrictedEnums || !slices.ContainsFunc(s.enum, needsEscape)
}

// needsEscape reports whether v is a string that JSON cannot write literally. OpenAI
// is known to reject '"' and '\n'; the other such characters are included to be safe.
func needsEscape(v *value) bool {
	return strings.ContainsFunc(v.text(), func(c rune) bool { return c < ' ' || c == '"' || c == '\\' })
}

func takesPortable(c constraint) bool {
	return c.keyword != "pattern" || !unportablePattern.MatchString(c.value.text())
}

func openAITakes(c constraint) bool {
	switch c.keyword {
	case "format":
		return slices.Contains(commonFormats, c.value.text())
	case "pattern", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minItems", "maxItems":
		return takesPortable(c)
	}
	return false
}

func anthropicTakes(c constraint) bool {
	switch c.keyword {
	case "format":
		return c.value.text() == "uri" || slices.Contains(commonFormats, c.value.text())
	case "pattern":
		return takesPortable(c) && !costlyPattern.MatchString(c.value.text())
	case "minItems":
		return c.value.raw == "0" || c.value.raw == "1"
	}
	return false
}

func geminiTakes(c constraint) bool {
	if c.keyword == "format" {
		return slices.Contains([]string{"date-time", "date", "time"}, c.value.text())
	}
	return slices.Contains([]string{"minimum", "maximum", "minItems", "maxItems"}, c.keyword)
}
