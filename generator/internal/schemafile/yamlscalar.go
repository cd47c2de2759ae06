package schemafile

import (
	"bytes"
	"cmp"
	"fmt"
	"go/token"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"go.yaml.in/yaml/v4"

	"github.com/structgen/structgen/generator/internal/schema"
)

// The scalars of YAML 1.2's core schema. The library also resolves those of YAML 1.1, such as 2024_01.
var (
	yamlNull      = regexp.MustCompile(`^(?:|~|null|Null|NULL)$`)
	yamlBoolean   = regexp.MustCompile(`^(?:true|True|TRUE|false|False|FALSE)$`)
	yamlInteger   = regexp.MustCompile(`^(?:[-+]?\d+|0o[0-7]+|0x[[:xdigit:]]+)$`)
	yamlDecimal   = regexp.MustCompile(`^(?:\+|(-))?(?:0*(\d+)(?:\.|(\.\d+))?|(\.\d+))([eE][-+]?\d+)?$`)
	yamlNonFinite = regexp.MustCompile(`^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$`)
)

func (p *yamlParser) convertScalar(n *yaml.Node) (*value, error) {
	pos, literal := p.position(n), p.surrogates.unmask(n)
	isTagged := n.Style&yaml.TaggedStyle != 0
	canBe := func(tag string) bool { return n.Style == 0 && n.Tag != "!" || isTagged && n.ShortTag() == tag }
	switch {
	case canBe("!!null") && yamlNull.MatchString(literal):
		return &value{pos: pos, kind: null, text: "null"}, nil
	case canBe("!!bool") && yamlBoolean.MatchString(literal):
		return &value{pos: pos, kind: boolean, text: strings.ToLower(literal)}, nil
	case canBe("!!int") && yamlInteger.MatchString(literal),
		canBe("!!float") && (yamlDecimal.MatchString(literal) || yamlNonFinite.MatchString(literal)):
		return convertYAMLNumber(pos, literal)
	}
	if example := yamlExamples[n.ShortTag()]; isTagged && example != "" {
		return nil, schema.Errorf(pos, "%q is not a valid %s in YAML 1.2; write a value such as %s, or remove the tag", literal, n.ShortTag(), example)
	}
	return &value{pos: pos, kind: text, text: literal}, nil // Timestamps too.
}

var yamlExamples = map[string]string{"!!null": "null", "!!bool": "true", "!!int": "1000", "!!float": "1.5"}

// convertYAMLNumber formats +1, .5, 1., 007 and 0x1F as JSON, losing no digit.
func convertYAMLNumber(pos token.Position, literal string) (*value, error) {
	if m := yamlDecimal.FindStringSubmatch(literal); m != nil {
		sign, integer, fraction, exponent := m[1], cmp.Or(m[2], "0"), m[3]+m[4], m[5]
		return newNumber(pos, sign+integer+fraction+exponent)
	}
	if integer, ok := new(big.Int).SetString(literal, 0); ok {
		return newNumber(pos, integer.String())
	}
	return nil, schema.Errorf(pos, "JSON has no number %s; use a finite one, or quote it", literal)
}

// A surrogateMask hides escaped surrogate pairs from the library, which rejects them although
// YAML 1.2 includes JSON. It is a character that replaces their backslashes, so no column moves.
type surrogateMask string

// The first alternative skips an escaped backslash.
var escapedSurrogatePair = regexp.MustCompile(`\\\\|\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}`)

func maskSurrogates(data []byte) ([]byte, surrogateMask) {
	// The mask is a private-use character that the file has neither literally nor as an escape.
	const firstMask, lastMask = 0xF0000, 0xF00FF
	lowercase := bytes.ToLower(data)
	for c := rune(firstMask); c <= lastMask; c++ {
		if bytes.ContainsRune(data, c) || bytes.Contains(lowercase, fmt.Appendf(nil, `\u%08x`, c)) {
			continue
		}
		return escapedSurrogatePair.ReplaceAllFunc(data, func(escape []byte) []byte {
			if len(escape) == len(`\\`) {
				return escape
			}
			return bytes.ReplaceAll(escape, []byte(`\`), []byte(string(c)))
		}), surrogateMask(c)
	}
	return data, ""
}

// unmask returns the content of a scalar. Only a double-quoted one has escapes.
func (m surrogateMask) unmask(n *yaml.Node) string {
	switch {
	case m == "" || !strings.Contains(n.Value, string(m)):
		return n.Value
	case n.Style&yaml.DoubleQuotedStyle == 0:
		return strings.ReplaceAll(n.Value, string(m), `\`)
	}
	parts := strings.Split(n.Value, string(m)+"u")
	var out strings.Builder
	out.WriteString(parts[0])
	for i := 1; i+1 < len(parts); i += 2 {
		high, _ := strconv.ParseUint(parts[i], 16, 16)
		low, _ := strconv.ParseUint(parts[i+1][:4], 16, 16)
		out.WriteRune(utf16.DecodeRune(rune(high), rune(low)))
		out.WriteString(parts[i+1][4:])
	}
	return out.String()
}
