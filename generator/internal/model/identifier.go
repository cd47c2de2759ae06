package model

import (
	"cmp"
	"go/token"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var initialisms = strings.Fields(`ACL AI API ASCII AWS CPU CSS CSV DB DNS EOF GPS GPU GUID HTML HTTP HTTPS IBAN ID IP ISBN
	ISO JSON JWT LLM MCP MIME OK OS PDF QPS RAM RPC SDK SKU SLA SMS SMTP SQL SSH SSL TCP TLS TTL UDP UI UID URI URL USD UTC
	UTF8 UUID VAT VM XML XSRF XSS YAML`)

var symbolWords = map[rune]string{
	'+': "Plus", '-': "Minus", '*': "Star", '/': "Slash", '<': "Less", '>': "Greater", '=': "Equal", '!': "Not",
	'#': "Sharp", '%': "Percent", '&': "And", '|': "Or", '?': "Question", '~': "Tilde", '^': "Caret",
}

// Identifier makes an exported Go name of any text.
func Identifier(text string) string {
	name := words(text)
	if !token.IsExported(name) { // It is empty, or begins with a digit or a letter that has no upper case.
		return "X" + name
	}
	return name
}

// words joins the words of text in Go's manner. Symbols are spelt out, unless they only stand between words.
func words(text string) string {
	isWord := func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }
	runes := []rune(text)
	var parts []string
	start := 0
	for i := 0; i <= len(runes); i++ {
		switch {
		case i == len(runes) || !isWord(runes[i]):
			parts, start = append(parts, string(runes[start:i])), i+1
			between := i > 0 && isWord(runes[i-1]) && i+1 < len(runes) && isWord(runes[i+1])
			if between && unicode.IsDigit(runes[i-1]) && unicode.IsDigit(runes[i+1]) {
				parts = append(parts, "_")
			} else if !between && i < len(runes) {
				parts = append(parts, symbolWords[runes[i]])
			}
		case i > start && unicode.IsUpper(runes[i]) &&
			(!unicode.IsUpper(runes[i-1]) || i+2 < len(runes) && unicode.IsLower(runes[i+1]) && unicode.IsLower(runes[i+2])):
			parts, start = append(parts, string(runes[start:i])), i
		}
	}
	shouted := text == strings.ToUpper(text) && !isCode(text)
	var name strings.Builder
	for _, part := range parts {
		upper := strings.ToUpper(part)
		switch singular := strings.TrimSuffix(upper, "S"); {
		case slices.Contains(initialisms, upper):
			part = upper
		case slices.Contains(initialisms, singular):
			part = singular + "s"
		case shouted:
			part = strings.ToLower(part)
		}
		name.WriteString(capitalize(part))
	}
	return name.String()
}

// isCode reports whether text is short enough for its capitals to be a code, such as SE or EUR.
func isCode(text string) bool { return len(text) <= 3 }

// spelling keeps as much of text as a Go name can.
func spelling(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return c
		}
		return '_'
	}, text)
}

func capitalize(name string) string {
	if name == "" {
		return ""
	}
	c, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(c)) + name[size:]
}

// uncapitalize makes a name unexported: URLList becomes urlList.
func uncapitalize(name string) string {
	runes := []rune(name)
	upper := slices.IndexFunc(runes, func(c rune) bool { return !unicode.IsUpper(c) })
	if upper < 0 {
		upper = len(runes)
	} else if upper > 1 && unicode.IsLower(runes[upper]) {
		upper--
	}
	lowered := strings.ToLower(string(runes[:upper])) + string(runes[upper:])
	if token.IsExported(lowered) {
		return "x" + lowered
	}
	return cmp.Or(lowered, "x")
}

var irregularPlurals = [][2]string{
	{"Children", "Child"}, {"People", "Person"}, {"Criteria", "Criterion"}, {"Analyses", "Analysis"}, {"Diagnoses", "Diagnosis"},
	{"Hypotheses", "Hypothesis"}, {"Indices", "Index"}, {"Vertices", "Vertex"}, {"Matrices", "Matrix"}, {"Axes", "Axis"},
}

// singular undoes an English plural, and returns any other word as it is.
func singular(word string) string {
	for _, forms := range irregularPlurals {
		if stem, found := strings.CutSuffix(word, forms[0]); found {
			return stem + forms[1]
		}
	}
	endsIn := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(strings.ToLower(word), ending) })
	}
	switch {
	case len(word) < 3 || !strings.HasSuffix(word, "s"),
		endsIn("ss", "us", "sis", "axis", "ias", "series", "species", "news", "yses"):
		return word
	case endsIn("ies") && len(word) > 4 && !endsIn("movies", "cookies"):
		return word[:len(word)-3] + "y"
	case endsIn("sses", "xes", "ches", "shes", "tuses", "iases") && !endsIn("caches"):
		return word[:len(word)-2]
	}
	return word[:len(word)-1]
}
