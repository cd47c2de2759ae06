package runtime

import (
	"encoding/json/jsontext"
	"slices"
	"strings"

	"github.com/structgen/structgen/runtime/internal/literal"
)

// redactText applies the Redact function to text in each form that a secret may
// have in it. If the function finds none, text keeps its escapes.
func (c *config) redactText(text string) string {
	const maxEscapeDepth = 3 // JSON in a string in a string
	if c.redact == nil || text == "" {
		return text
	}
	// A part of a secret may match before these are decoded, which would leave the rest.
	current, previous := decodeEscapes(text, true), ""
	for depth := 0; depth <= maxEscapeDepth && current != previous; depth++ {
		redacted := c.redact(current)
		if strings.Count(redacted, `"`)%2 == 1 { // A pattern for a whole string would miss a truncated one.
			if closed := c.redact(current + `"`); closed != redacted+`"` {
				redacted = closed
			}
		}
		if redacted != current {
			text = redacted
		}
		previous, current = redacted, decodeEscapes(redacted, false)
	}
	return text
}

// decodeEscapes decodes one level of JSON's escapes anywhere in text. With
// optionalOnly, it decodes only \u and \/, and those at every level.
func decodeEscapes(text string, optionalOnly bool) string {
	var decoded strings.Builder
	for {
		start := strings.IndexByte(text, '\\')
		if start < 0 {
			return decoded.String() + text
		}
		last := start
		if optionalOnly {
			last = len(text) - len(strings.TrimLeft(text[start:], `\`)) - 1
		}
		c, size := literal.DecodeEscape(text[last:])
		if size == 0 || optionalOnly && size == 2 && c != '/' {
			decoded.WriteString(text[:last+1])
			size = 1
		} else {
			decoded.WriteString(text[:start])
			decoded.WriteRune(c)
		}
		text = text[last+size:]
	}
}

// mapPathTokens returns the JSON Pointer path with replace applied to each decoded token.
func mapPathTokens(path string, replace func(string) string) string {
	var mapped strings.Builder
	for token := range jsontext.Pointer(path).Tokens() {
		mapped.WriteString(string(jsontext.Pointer("").AppendToken(replace(token))))
	}
	return mapped.String()
}

func (c *config) redactPath(path string) string {
	return c.redactText(mapPathTokens(path, c.redactText))
}

func (c *config) redactFixes(fixes []Fix) []Fix {
	if c.redact != nil {
		fixes = slices.Clone(fixes)
		for i := range fixes {
			fixes[i].Path = c.redactPath(fixes[i].Path)
		}
	}
	return fixes
}

// maxRedactedActuals bounds the searches of one reply, which keeps time linear.
const maxRedactedActuals = 100

// redactViolations withholds an offending text unless the redacted reply shows
// it too. By itself it may be half a secret, or lack the key that marks one.
func (c *config) redactViolations(violations []Violation, reply string) []Violation {
	if c.redact == nil || len(violations) == 0 {
		return violations
	}
	shown := c.redactText(reply)
	hasSecret := shown != reply
	violations = slices.Clone(violations)
	for i := range violations {
		v := &violations[i]
		v.Path, v.Expected, v.Actual = c.redactPath(v.Path), c.redactText(v.Expected), c.redactText(v.Actual)
		if hasSecret && v.Actual != "" && (i >= maxRedactedActuals || !strings.Contains(shown, v.Actual)) {
			v.Actual = "[redacted]"
		}
	}
	return violations
}
