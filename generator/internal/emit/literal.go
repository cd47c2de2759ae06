package emit

import (
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"
)

// literal writes a string as it reads best.
func literal(s string) *jen.Statement {
	if strings.ContainsAny(s, `"\`) && strconv.CanBackquote(s) && !strings.ContainsFunc(s, func(c rune) bool { return !strconv.IsPrint(c) }) {
		return jen.Id("`" + s + "`")
	}
	return jen.Lit(s)
}

func literals(values []string) []jen.Code {
	codes := make([]jen.Code, len(values))
	for i, value := range values {
		codes[i] = literal(value)
	}
	return codes
}

const maxInlineListLength = 90

// wrapped lists items between brackets, over several lines if they are many.
func wrapped(opener, closer string, values []string) *jen.Statement {
	if len(strings.Join(values, `", "`)) <= maxInlineListLength {
		return jen.Custom(jen.Options{Open: opener, Close: closer, Separator: ","}, literals(values)...)
	}
	var lines []jen.Code
	for start, size, i := 0, 0, 0; i < len(values); i++ {
		if size += len(values[i]) + 4; i+1 == len(values) || size+len(values[i+1]) > maxInlineListLength {
			lines, start, size = append(lines, jen.List(literals(values[start:i+1])...)), i+1, 0
		}
	}
	return jen.Custom(jen.Options{Open: opener, Close: closer, Separator: ",", Multi: true}, lines...)
}

func stringList(values []string) *jen.Statement {
	return jen.Index().String().Add(wrapped("{", "}", values))
}

// formatKeys is stringList with one key a line if they are many, so that a new key changes no other line.
func formatKeys(keys []string) *jen.Statement {
	if len(strings.Join(keys, `", "`)) <= maxInlineListLength {
		return stringList(keys)
	}
	return jen.Index().String().Add(composite(literals(keys)).lines())
}

// composite writes the fields of a struct literal in the order given, one a line.
type composite []jen.Code

func (c *composite) set(key string, value jen.Code, present bool) {
	if present {
		*c = append(*c, jen.Id(key).Op(":").Add(value))
	}
}

func (c composite) lines() *jen.Statement {
	return jen.Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}, c...)
}

func (c composite) inline() *jen.Statement { return jen.Values(c...) }
