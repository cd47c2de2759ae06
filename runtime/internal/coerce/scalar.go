package coerce

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/internal/literal"
	"github.com/structgen/structgen/runtime/internal/syntax"
	"github.com/structgen/structgen/runtime/schema"
)

func (c *Coercer) convertScalar(node *syntax.Node, t *schema.Type, location Location) Value {
	v := Value{Type: t, Node: node, Kind: node.Kind, Text: node.Text}
	if t.Enum != nil {
		return c.convertEnum(v)
	}
	if node.Kind&t.Kinds == 0 && !c.Strict && !t.Opaque {
		v.Kind, v.Text = convertKind(node, t)
		v.addFix(diagnostic.FixType, node)
	}
	switch {
	case v.Kind&t.Kinds == 0 || node.Has(syntax.IsUnquoted):
		return newTypeError(node, describeType(t))
	case v.Kind == schema.KindNumber:
		return convertNumber(v, c.Strict)
	case node.Has(syntax.HasAmbiguousEnd) && !location.isSkipped:
		v.addViolation("a string with an unambiguous end, with its quotes escaped")
	case v.Kind == schema.KindString && !c.Strict && !location.IsItem && !location.isSkipped && !location.isConstant && isUnfilledTemplate(v.Text, location.Key):
		v.addViolation("the value itself, not a template")
	}
	return v
}

// convertKind returns a scalar as another JSON type that t accepts, or else kind 0.
func convertKind(node *syntax.Node, t *schema.Type) (schema.Kind, string) {
	text := strings.TrimSpace(node.Text)
	if t.Grouped {
		text = removeGroupSeparators(text)
	}
	switch {
	case node.Kind == schema.KindNumber && t.Kinds&schema.KindString != 0:
		return schema.KindString, node.Text
	case node.Kind != schema.KindString:
	case literal.IsNumber(text):
		return schema.KindNumber, text
	case strings.EqualFold(text, "true"), strings.EqualFold(text, "false"):
		return schema.KindBoolean, strings.ToLower(text)
	}
	return 0, ""
}

// removeGroupSeparators turns "1,234.5" into "1234.5", if the groups have three digits.
func removeGroupSeparators(text string) string {
	integer, _, _ := strings.Cut(strings.TrimPrefix(text, "-"), ".")
	groups := strings.Split(integer, ",")
	isIrregular := func(group string) bool { return len(group) != 3 }
	if groups[0] == "" || len(groups[0]) > 3 || slices.ContainsFunc(groups[1:], isIrregular) {
		return text
	}
	return strings.Replace(text, ",", "", len(groups)-1)
}

func (c *Coercer) convertEnum(v Value) Value {
	enum, index := v.Type.Enum, -1
	switch {
	case v.Kind == schema.KindString && c.Strict:
		index = enum.FindExact(v.Text)
	case !c.Strict && v.Kind&(schema.KindString|schema.KindNumber|schema.KindBoolean) != 0:
		index = enum.Find(v.Text)
	}
	if index < 0 || v.Node.Has(syntax.HasAmbiguousEnd) {
		return newTypeError(v.Node, describeType(v.Type))
	}
	if v.Kind != schema.KindString {
		v.addFix(diagnostic.FixType, v.Node)
	} else if v.Text != enum.Values[index] {
		v.addFix(diagnostic.FixSpelling, v.Node)
	}
	v.Kind, v.Text = schema.KindString, enum.Values[index]
	return v
}

// convertNumber checks that v fits its Go type, and writes an integer in plain digits.
func convertNumber(v Value, isStrict bool) Value {
	number := v.Type.Number
	if !number.Integer {
		if number.Bits > 0 && (len(v.Text) > 30 || strings.ContainsAny(v.Text, "eE")) {
			if _, err := strconv.ParseFloat(v.Text, number.Bits); err != nil {
				return newTypeError(v.Node, "a number that fits a float"+strconv.Itoa(number.Bits))
			}
		}
		return v
	}
	if strings.ContainsAny(v.Text, ".eE") || v.Text == "-0" {
		const maxDigits = 21 // More than any integer type has.
		decimal := literal.ParseDecimal(v.Text)
		if decimal.Exponent < 0 {
			return newTypeError(v.Node, "an integer")
		}
		v.Text = decimal.Digits + strings.Repeat("0", min(decimal.Exponent, maxDigits))
		if decimal.Sign <= 0 {
			v.Text = [...]string{"-" + v.Text, "0"}[decimal.Sign+1]
		}
		// JSON Schema counts 1.0 as an integer, so this does not rank a union's variants.
		if !isStrict {
			v.notes = &note{previous: v.notes, node: v.Node, fix: diagnostic.FixType}
		}
	}
	minimum, maximum := int64(math.MinInt64)>>(64-number.Bits), uint64(math.MaxInt64)>>(64-number.Bits)
	_, err := strconv.ParseInt(v.Text, 10, number.Bits)
	if number.Unsigned {
		minimum, maximum = 0, 2*maximum+1
		_, err = strconv.ParseUint(v.Text, 10, number.Bits)
	}
	if err != nil {
		return newTypeError(v.Node, "an integer from "+strconv.FormatInt(minimum, 10)+" to "+strconv.FormatUint(maximum, 10))
	}
	return v
}

// describeType returns a phrase that follows "expected".
func describeType(t *schema.Type) string {
	switch {
	case t.Enum != nil:
		return describeValues(t.Enum.Values, diagnostic.Quote)
	case t.Number.Integer:
		return "an integer"
	case t.Kinds == schema.KindAny:
		return "a JSON value"
	}
	return t.Kinds.String()
}

func describeValues(values []string, format func(string) string) string {
	const maxListed = 20
	var listed []string
	for _, value := range values[:min(len(values), maxListed)] {
		listed = append(listed, format(value))
	}
	if len(values) == 1 {
		return listed[0]
	}
	if len(values) > maxListed {
		listed = append(listed, "and "+strconv.Itoa(len(values)-maxListed)+" more")
	}
	return "one of " + strings.Join(listed, ", ")
}

// isUnfilledTemplate reports whether text is only <…> around words that include key.
func isUnfilledTemplate(text, key string) bool {
	if len(text) < 3 || text[0] != '<' || text[len(text)-1] != '>' {
		return false
	}
	text = text[1 : len(text)-1]
	return !strings.ContainsAny(text, "<>=\"\n") && schema.IsWordRune([]rune(text)[0]) && containsWords(text, key)
}
