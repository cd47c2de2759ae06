package gotypes

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/structgen/structgen/runtime/format"
)

// keyword is one item of a jsonschema tag, or a tag of its own.
type keyword struct {
	name, value string
	tagKey      string // of the struct tag that has it
	isBare      bool   // written without an equals sign
}

func (k keyword) String() string { return k.name + "=" + k.value }

// valueKind is what may follow a keyword's equals sign.
type valueKind int

const (
	textValue valueKind = iota
	countValue
	numberValue
	flagValue // true or false, and true if left out
)

type rule struct {
	value      valueKind
	constrains string // the JSON type that the keyword is for, if there is just one
	repeats    bool
}

var rules = map[string]rule{
	"title":            {},
	"description":      {},
	"type":             {},
	"oneof_type":       {},
	"anyof_type":       {},
	"const":            {},
	"enum":             {repeats: true},
	"default":          {repeats: true},
	"example":          {repeats: true},
	"oneof_required":   {repeats: true},
	"anyof_required":   {repeats: true},
	"required":         {value: flagValue},
	"nullable":         {value: flagValue},
	"deprecated":       {value: flagValue},
	"readOnly":         {value: flagValue},
	"writeOnly":        {value: flagValue},
	"x-lineage":        {value: flagValue},
	"pattern":          {constrains: "string"},
	"format":           {constrains: "string"},
	"minLength":        {value: countValue, constrains: "string"},
	"maxLength":        {value: countValue, constrains: "string"},
	"minimum":          {value: numberValue, constrains: "number"},
	"maximum":          {value: numberValue, constrains: "number"},
	"exclusiveMinimum": {value: numberValue, constrains: "number"},
	"exclusiveMaximum": {value: numberValue, constrains: "number"},
	"multipleOf":       {value: numberValue, constrains: "number"},
	"minItems":         {value: countValue, constrains: "array"},
	"maxItems":         {value: countValue, constrains: "array"},
	"uniqueItems":      {value: flagValue, constrains: "array"},
	"minProperties":    {value: countValue, constrains: "object"},
	"maxProperties":    {value: countValue, constrains: "object"},
}

// unsupported has the remedies for the keywords of invopop that we cannot honour.
var unsupported = map[string]string{
	"oneof_ref": "use an interface that the alternatives implement",
	"anyof_ref": "use an interface that the alternatives implement",
}

var jsonNumber = regexp.MustCompile(numberPattern)

// addKeyword records k, unless an earlier keyword says the same or contradicts it.
func (t *tags) addKeyword(k keyword) error {
	rule, isKnown := rules[k.name]
	if !isKnown {
		return t.addUnknownKeyword(k)
	}
	if rule.value != textValue {
		k.value = strings.TrimSpace(k.value)
	}
	if isTrue, err := strconv.ParseBool(k.value); rule.value == flagValue && (err == nil || k.isBare) {
		k.value = strconv.FormatBool(isTrue || k.isBare)
	}
	if err := k.lint(); err != nil && k.isSeparate() {
		return t.downgrade(k, ignorableError{err})
	} else if err != nil {
		return t.downgrade(k, err)
	}
	i := slices.IndexFunc(t.keywords, func(other keyword) bool { return other.name == k.name })
	switch {
	case i < 0 || rule.repeats:
		t.keywords = append(t.keywords, k)
	case t.keywords[i].value == k.value:
	case rule.value == numberValue && rational(t.keywords[i].value).Cmp(rational(k.value)) == 0:
	case k.isProse():
		t.warnf("the %s %q is ignored, as the field has another; keep one", k.name, k.value)
	default:
		return fmt.Errorf("%s contradicts %s; keep one", k, t.keywords[i])
	}
	return nil
}

// mergeLists keeps one tag's values of a repeated keyword. Another tag must have the same values.
func (t *tags) mergeLists(name string) error {
	valuesByTag := map[string][]string{}
	var firstTagKey string
	for _, k := range t.keywords {
		if k.name == name {
			firstTagKey, valuesByTag[k.tagKey] = cmp.Or(firstTagKey, k.tagKey), append(valuesByTag[k.tagKey], k.value)
		}
	}
	for _, tagKey := range slices.Sorted(maps.Keys(valuesByTag)) {
		expected, actual := valuesByTag[firstTagKey], valuesByTag[tagKey]
		if !slices.Equal(slices.Sorted(slices.Values(expected)), slices.Sorted(slices.Values(actual))) {
			return fmt.Errorf("%s %q in the %s tag contradicts %q in the %s tag; keep one", name, actual, tagKey, expected, firstTagKey)
		}
	}
	t.keywords = slices.DeleteFunc(t.keywords, func(k keyword) bool { return k.name == name && k.tagKey != firstTagKey })
	return nil
}

func (k keyword) lint() error {
	if k.isBare && rules[k.name].value != flagValue {
		return ignorablef("%s has no value; write %[1]s=VALUE", k.name)
	}
	switch rules[k.name].value {
	case countValue:
		if _, err := strconv.ParseUint(k.value, 10, 31); err != nil {
			return ignorablef("%s is not a count; write a whole number from 0 to 2147483647", k)
		}
	case numberValue:
		if rational(k.value) == nil {
			return ignorablef("%s is not a JSON number; write one like 3, -0.5 or 1e6", k)
		}
		if k.name == "multipleOf" && rational(k.value).Sign() <= 0 {
			return fmt.Errorf("%s is not positive; write a number above 0", k)
		}
	case flagValue:
		if k.value != "true" && k.value != "false" {
			return ignorablef("%s is neither true nor false; write just %s", k, k.name)
		}
	case textValue:
		if k.name == "format" {
			return lintFormat(k.value)
		}
		if k.name == "pattern" && strings.Contains(k.value, "\b") {
			return fmt.Errorf(`in a struct tag \b is a backspace; write \\b in the %s`, k.name)
		}
	}
	return nil
}

var commonFormats = []string{"date-time", "date", "time", "duration", "uuid", "email", "hostname", "ipv4", "ipv6", "uri", "uri-reference"}

// lintFormat refuses a near miss. Any other unknown format is only a hint to the model, as in JSON Schema.
func lintFormat(name string) error {
	if check, _ := format.Lookup(name); check != nil {
		return nil
	}
	for _, known := range commonFormats {
		if isShuffled(name, known) || distance(name, known) <= 1 {
			return fmt.Errorf("the format %q is unknown and would not be checked; did you mean %s?", name, known)
		}
	}
	return nil
}

func (t *tags) values(name string) []string {
	var values []string
	for _, k := range t.keywords {
		if k.name == name {
			values = append(values, k.value)
		}
	}
	return values
}

func (t *tags) isSet(flag string) bool { return slices.Contains(t.values(flag), "true") }

func (t *tags) hasKeyword(name string) bool { return t.values(name) != nil }
