package emit

import (
	"encoding/json/jsontext"
	"strings"

	"github.com/dave/jennifer/jen"
)

// Long strings are divided by their structure, so that a new property adds lines and changes no other.

const (
	maxLineLength   = 100
	maxOperandCount = 1000 // The compiler recurses once for each +.
)

// concatenateLines returns lines as one string expression. A long line is divided after separator.
func concatenateLines(lines []string, separator string) *jen.Statement {
	var operands []string
	for _, line := range lines {
		if line != "" || len(operands) == 0 {
			operands = append(operands, wrapText(line, separator, maxLineLength)...)
		}
	}
	if len(operands) > maxOperandCount {
		text := strings.Join(lines, "")
		operands = wrapText(text, separator, max(maxLineLength, len(text)/maxOperandCount))
	}
	s := jen.Null()
	for i, operand := range operands {
		if i > 0 {
			s.Op("+").Line()
		}
		s.Add(literal(operand))
	}
	return s
}

// wrapText divides text after separator, into parts of about maxLength bytes.
func wrapText(text, separator string, maxLength int) (parts []string) {
	for len(text) > maxLength {
		cut := strings.LastIndex(text[:maxLength], separator)
		if cut < maxLength/2 {
			next := strings.Index(text[maxLength:len(text)-1], separator)
			if next < 0 {
				break
			}
			cut = maxLength + next
		}
		parts, text = append(parts, text[:cut+1]), text[cut+1:]
	}
	return append(parts, text)
}

func formatProse(text string) *jen.Statement { return concatenateLines([]string{text}, " ") }

func formatPrompt(text string) *jen.Statement {
	return concatenateLines(strings.SplitAfter(text, "\n"), "\n")
}

// formatSchema gives a line to each property and definition of a compact schema, and to
// each key in a long "required". A line starts with its comma, so that the last is like the others.
func formatSchema(schema string) *jen.Statement {
	var lines []string
	start := 0
	endLine := func(end int) {
		if end > start {
			lines, start = append(lines, schema[start:end]), end
		}
	}
	decoder := jsontext.NewDecoder(strings.NewReader(schema), jsontext.AllowDuplicateNames(true))
	isDivided, keyword := []bool{false}, "" // for each open container
	for {
		offset, depth := int(decoder.InputOffset()), decoder.StackDepth()
		container, length := decoder.StackIndex(depth)
		isKey := container == '{' && length%2 == 0
		if isDivided[depth] && (isKey || container == '[') {
			endLine(offset)
		}
		token, err := decoder.ReadToken()
		if err != nil { // The schema is valid JSON, so this is its end.
			endLine(len(schema))
			return concatenateLines(lines, ",")
		}
		switch token.Kind() {
		case '{':
			isDivided = append(isDivided[:depth+1], keyword == "properties" || keyword == "$defs")
		case '[':
			isLong := keyword == "required" && !strings.Contains(schema[offset:min(offset+maxInlineListLength, len(schema))], "]")
			isDivided = append(isDivided[:depth+1], isLong)
		}
		if keyword = ""; isKey && !isDivided[depth] && token.Kind() == '"' {
			keyword = token.String()
		}
	}
}
