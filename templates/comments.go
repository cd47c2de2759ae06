package templates

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"
)

// The comments that are the same in every file.
const (
	VersionGuard      = "If this line does not compile, the file and the runtime are from different versions of structgen. Run go generate."
	StructGuard       = "If one of these does not compile, the struct has changed. Run go generate."
	MarshalDoc        = "MarshalJSON writes v as its schema describes it."
	UnmarshalDoc      = "UnmarshalJSON reads what MarshalJSON writes, and validates it."
	UnmarshalUnionDoc = "UnmarshalJSON validates data and picks the variant of each union in it."
	DeprecatedDoc     = "Deprecated: The schema marks this property as deprecated."
)

// FuncDoc is the comment on the function that parses a type.
func FuncDoc(function, typeName string) string {
	return function + " finds the " + typeName + " in a model's reply, fixes it and validates it. " +
		"On failure it returns the zero value and a *runtime.Error with the evidence."
}

// ParserDoc is the comment on the parser of a type.
func ParserDoc(parser, typeName string) string {
	return parser + " asks a model for " + typeName + " values, and repairs, streams and explains replies."
}

var (
	article = regexp.MustCompile(`^(A|An|The) \p{Ll}`)
	verb    = regexp.MustCompile(`^(Contains|Defines|Describes|Holds|Represents|Specifies) `)
)

// TypeDoc is the comment on a type. It begins with the type's name, for which it
// takes the description if that lends itself, and else puts summary first.
func TypeDoc(name, summary, description string) string {
	sentence, _, _ := strings.Cut(description, ".")
	switch {
	case strings.HasPrefix(description, name+" "):
		return description
	case article.MatchString(description) && !strings.Contains(sentence, " is ") && !strings.Contains(sentence, " are "):
		return name + " is " + strings.ToLower(description[:1]) + description[1:]
	case verb.MatchString(description):
		return name + " " + strings.ToLower(description[:1]) + description[1:]
	}
	return summary + "\n\n" + description
}

// SourceDoc sums up a type that a schema file names.
func SourceDoc(name, file string) string { return name + " is defined in " + file + "." }

// PlaceDoc sums up a type that has no name in the schema. Its role is such as "item" or "variant".
func PlaceDoc(name, role, place string) string {
	switch role {
	case "type":
		return name + " is the type of " + place + "."
	case "item":
		return name + " is an item of " + place + "."
	}
	return name + " is a " + role + " of " + place + "."
}

// UnionDoc is the comment on a union.
func UnionDoc(name string, variants []string) string {
	return name + " holds " + cmp.Or(either(variants), "nothing") + "."
}

// ValuesDoc is the note on a field whose few values have no constants.
func ValuesDoc(values []string) string { return "Always " + either(values) + "." }

func either(items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " or " + items[last]
}

// DefaultDoc is the note on a field that has a default.
func DefaultDoc(value string) string { return "Defaults to " + value + "." }

// ConstantsDoc is the comment on the constants of an enum.
func ConstantsDoc(typeName string) string { return "The values of " + typeName + "." }

// ExtraDoc is the comment on the field for undeclared properties.
func ExtraDoc(field string) string { return field + " holds the other properties." }

// CommentLines makes line comments of any text. Nothing in it can end the
// comment, or be taken for a directive.
func CommentLines(text string) []string {
	const width = 80
	text = strings.Map(func(c rune) rune {
		if c != '\n' && !unicode.IsGraphic(c) {
			return ' '
		}
		return c
	}, text)
	var lines []string
	for paragraph := range strings.Lines(strings.TrimSpace(text)) {
		line := "//"
		for _, word := range strings.Fields(paragraph) {
			if len(line) > 2 && len(line)+1+len(word) > width {
				lines, line = append(lines, line), "//"
			}
			if line == "//" && strings.HasPrefix(word, "+build") {
				word = "\\" + word
			}
			line += " " + word
		}
		lines = append(lines, line)
	}
	return lines
}
