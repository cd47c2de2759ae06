package gotypes

import (
	"encoding/json"
	"go/types"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/structgen/structgen/generator/internal/schema"
)

// validatorFormats maps validator rules to the formats of JSON Schema.
var validatorFormats = map[string]string{
	"email": "email", "url": "uri", "uuid": "uuid", "uuid_rfc4122": "uuid", "ipv4": "ipv4", "ipv6": "ipv6", "hostname_rfc1123": "hostname",
	"datetime=" + time.DateOnly: "date", "datetime=" + time.RFC3339: "date-time",
}

// validatorPatterns maps validator rules to patterns.
var validatorPatterns = map[string]string{
	"alpha":       `^[A-Za-z]+$`,
	"alphanum":    `^[0-9A-Za-z]+$`,
	"ascii":       `^[\x00-\x7f]*$`,
	"number":      `^\d+$`,
	"numeric":     `^[+-]?\d+(\.\d+)?$`,
	"hexadecimal": `^(0[Xx])?[0-9A-Fa-f]+$`,
	"e164":        `^\+?[1-9][0-9]{7,14}$`,
	"uuid4":       `^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$`,
}

var (
	oneOfValue       = regexp.MustCompile(`'[^']*'|\S+`)
	parameterEscapes = strings.NewReplacer("0x2C", ",", "0x7C", "|")
)

// translateRule returns the schema that says what a validator rule does about a value of n, or nil if there is none.
func translateRule(n *schema.Node, rule string) *schema.Node {
	if strings.Contains(rule, "|") {
		return translateAlternatives(n, strings.Split(rule, "|"))
	}
	name, parameter, _ := strings.Cut(rule, "=")
	parameter = parameterEscapes.Replace(parameter)
	switch form := n.Go.Form; form {
	case schema.String:
		return translateStringRule(n, name, parameter)
	case schema.Int, schema.Uint, schema.Float:
		return translateNumberRule(n, name, parameter)
	case schema.Bool:
		if value, err := strconv.ParseBool(parameter); err == nil && (name == "eq" || name == "ne") {
			return &schema.Node{Enum: []json.RawMessage{schema.Marshal(value == (name == "eq"))}}
		}
	case schema.Slice, schema.Array, schema.Map:
		if rule == "unique" && n.Items != nil && zeroValues[resolved(pointee(n.Items)).Go.Form] != nil {
			return &schema.Node{UniqueItems: true}
		}
		if minimum, maximum, ok := translateLength(name, parameter); ok && form == schema.Map {
			return &schema.Node{MinProperties: minimum, MaxProperties: maximum}
		} else if ok {
			return &schema.Node{MinItems: minimum, MaxItems: maximum}
		}
	}
	return nil
}

func translateAlternatives(n *schema.Node, rules []string) *schema.Node {
	union, values, isEnum := &schema.Node{}, []json.RawMessage{}, true
	for _, rule := range rules {
		alternative := translateRule(n, rule)
		if alternative == nil {
			return nil
		}
		union.AnyOf, values = append(union.AnyOf, alternative), append(values, alternative.Enum...)
		isEnum = isEnum && alternative.Enum != nil
	}
	if isEnum {
		return &schema.Node{Enum: distinctValues(values)}
	}
	return union
}

func translateStringRule(n *schema.Node, name, parameter string) *schema.Node {
	switch literal := regexp.QuoteMeta(parameter); name {
	case "eq", "ne", "oneof":
		return translateValues(name, parameter, func(text string) json.RawMessage { return schema.Marshal(text) })
	case "startswith":
		return &schema.Node{Pattern: "^" + literal}
	case "endswith":
		return &schema.Node{Pattern: literal + "$"}
	case "contains":
		return &schema.Node{Pattern: literal}
	case "excludes":
		return &schema.Node{Not: &schema.Node{Pattern: literal}}
	case "http_url":
		return &schema.Node{Format: "uri", Pattern: `^[Hh][Tt][Tt][Pp][Ss]?://[^/?#]`}
	case "ip":
		return translateAlternatives(n, []string{"ipv4", "ipv6"})
	}
	if format := validatorFormats[strings.TrimSuffix(name+"="+parameter, "=")]; format != "" {
		return &schema.Node{Format: format}
	}
	if pattern := validatorPatterns[name]; pattern != "" {
		return &schema.Node{Pattern: pattern}
	}
	if minimum, maximum, ok := translateLength(name, parameter); ok {
		return &schema.Node{MinLength: minimum, MaxLength: maximum}
	}
	return nil
}

func translateNumberRule(n *schema.Node, name, parameter string) *schema.Node {
	parseNumber := func(text string) json.RawMessage {
		if duration, err := time.ParseDuration(text); err == nil && qualifiedName(n.Go.Type) == "time.Duration" {
			return schema.Marshal(int64(duration))
		}
		if value := rational(text); value != nil && value.IsInt() {
			return json.RawMessage(value.Num().String())
		} else if value != nil && n.Go.Form == schema.Float {
			return json.RawMessage(text)
		}
		return nil
	}
	switch bound := json.Number(parseNumber(parameter)); {
	case name == "eq" || name == "ne" || name == "oneof" || name == "len":
		return translateValues(name, parameter, parseNumber)
	case name == "number" || name == "numeric":
		return &schema.Node{}
	case name == "latitude":
		return &schema.Node{Minimum: "-90", Maximum: "90"}
	case name == "longitude":
		return &schema.Node{Minimum: "-180", Maximum: "180"}
	case bound == "":
	case name == "min" || name == "gte":
		return &schema.Node{Minimum: bound}
	case name == "max" || name == "lte":
		return &schema.Node{Maximum: bound}
	case name == "gt":
		return &schema.Node{ExclusiveMinimum: bound}
	case name == "lt":
		return &schema.Node{ExclusiveMaximum: bound}
	}
	return nil
}

// translateValues handles the rules that list values. parseValue returns nil for text that is not one.
func translateValues(name, parameter string, parseValue func(string) json.RawMessage) *schema.Node {
	texts := []string{parameter}
	if name == "oneof" {
		texts = oneOfValue.FindAllString(parameter, -1)
	}
	var values []json.RawMessage
	for _, text := range texts {
		if name == "oneof" {
			text = strings.ReplaceAll(text, "'", "")
		}
		value := parseValue(text)
		if value == nil {
			return nil
		}
		values = append(values, value)
	}
	if name == "ne" {
		return &schema.Node{Not: &schema.Node{Enum: values}}
	}
	return &schema.Node{Enum: distinctValues(values)}
}

// translateLength returns the inclusive bounds that a rule puts on a length.
func translateLength(name, parameter string) (minimum, maximum *int, ok bool) {
	parsed, err := strconv.ParseUint(parameter, 0, 30)
	switch length := int(parsed); {
	case err != nil:
	case name == "min" || name == "gte":
		minimum = &length
	case name == "max" || name == "lte":
		maximum = &length
	case name == "gt":
		minimum = new(length + 1)
	case name == "lt" && length > 0:
		maximum = new(length - 1)
	case name == "len" || name == "eq":
		minimum, maximum = &length, &length
	}
	return minimum, maximum, minimum != nil || maximum != nil
}

func unqualifiedName(t types.Type) string {
	return types.TypeString(t, func(*types.Package) string { return "" })
}
