package gotypes

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var keywordName = regexp.MustCompile(`^[A-Za-z$][\w$-]*$`)

// parseSchemaTag reads a jsonschema or jsonschema_extras tag. invopop's syntax is
// keywords, google/jsonschema-go's is a description, and mcp-go's mixes the two.
func (t *tags) parseSchemaTag(tagKey, tag string) error {
	var items []keyword // A description without "description=" has no name.
	parts := splitTag(tag)
	for i, part := range parts {
		var previous *keyword
		if len(items) > 0 {
			previous = &items[len(items)-1]
		}
		name, value, hasValue := strings.Cut(strings.TrimSpace(part), "=")
		isLast := i == len(parts)-1
		switch {
		case strings.TrimSpace(part) == "":
			if previous != nil && (previous.name == "pattern" || previous.name == "const") {
				return fmt.Errorf(`a surplus comma follows %s; remove it, or write \\, for a comma inside a value`, previous)
			}
		case startsKeyword(part, previous, isLast):
			if hasValue {
				_, value, _ = strings.Cut(part, "=") // Trailing whitespace belongs to the value.
			}
			items = append(items, keyword{name: name, value: value, tagKey: tagKey, isBare: !hasValue})
		case previous != nil && previous.isProse():
			previous.value += "," + part
		case previous != nil && (previous.name == "const" || previous.name == "default") && !strings.Contains(name, " "):
			return fmt.Errorf(`a comma ends %s before %q, which is no keyword; repeat the keyword, or write \\, for a comma inside a value`, previous, part)
		case previous != nil && (previous.name == "pattern" || previous.name == "example"):
			previous.value += "," + part
			t.warnf(`%s is read with its comma, where invopop ends the value; write \\, for a comma inside a value`, previous)
		case previous != nil && previous.name == "enum" && !strings.Contains(name, " "):
			t.warnf("%q is read as a value of enum, which invopop ignores; write enum=%[1]s", strings.TrimSpace(part))
			items = append(items, keyword{name: "enum", value: strings.TrimSpace(part), tagKey: tagKey})
		case previous != nil && previous.name == "enum":
			t.warnf("%q follows %s and is read as a description; write description= or enum= before it", part, previous)
			fallthrough
		default:
			items = append(items, keyword{value: strings.TrimSpace(part), tagKey: tagKey})
		}
	}
	for _, item := range items {
		if item.name == "" {
			item.name = "description"
		}
		if err := t.addKeyword(item); err != nil {
			return err
		}
	}
	return nil
}

func (k keyword) isProse() bool { return k.name == "" || k.name == "description" || k.name == "title" }

// startsKeyword reports whether a comma-separated part of a tag is a keyword, a misspelt one included, rather than text.
func startsKeyword(part string, previous *keyword, isLast bool) bool {
	name, _, hasValue := strings.Cut(strings.TrimSpace(part), "=")
	if !keywordName.MatchString(name) {
		return false
	}
	rule, isKnown := rules[name]
	isInProse := previous != nil && previous.isProse()
	switch {
	case isInProse && part[0] == ' ': // In prose, a space follows a comma.
		return hasValue && previous.name != "" && (isKnown || findSimilarKeyword(name) != "")
	case hasValue:
		return isKnown || !isInProse || !strings.Contains(previous.value, "=")
	case isKnown:
		return rule.value == flagValue || rule.constrains != "" && rule.value != textValue
	case previous != nil && !isInProse && rules[previous.name].repeats:
		return false
	case name == "omitempty" || name == "optional":
		return previous != nil || isLast
	}
	return rules[findSimilarKeyword(name)].value == flagValue && (isLast || unicode.IsLower(rune(name[0])))
}

// findSimilarKeyword returns the keyword that name is a misspelling of, or "".
func findSimilarKeyword(name string) string {
	if near := similar(name, slices.Sorted(maps.Keys(rules))); len(near) > 0 {
		return near[0]
	}
	return ""
}

// addUnknownKeyword handles a keyword that has no entry in rules.
func (t *tags) addUnknownKeyword(k keyword) error {
	if remedy, isUnsupported := unsupported[k.name]; isUnsupported {
		return fmt.Errorf("%s is not supported; %s", k.name, remedy)
	}
	if near := findSimilarKeyword(k.name); near != "" {
		return fmt.Errorf("unknown keyword %q; did you mean %s?", k.name, near)
	}
	hint := "remove it"
	switch {
	case strings.HasPrefix(k.name, "x-") && !slices.Contains(optionKeywords, k.name):
		t.annotations = append(t.annotations, k)
		return nil
	case strings.HasPrefix(k.name, "x-"):
		hint = "use the structgen tag"
	case k.name == "additionalProperties":
		hint = "add the field _ struct{} `structgen:\"closed\"` to the struct that must reject unknown keys"
	case k.name == "omitempty" || k.name == "optional":
		hint = "write required=false"
	case strings.HasPrefix(k.name, "min") || strings.HasPrefix(k.name, "max"):
		hint = fmt.Sprintf("did you mean %simum, %[1]sLength or %[1]sItems?", k.name[:3])
	}
	t.warnf("unknown keyword %q in the %s tag is ignored; %s", k.name, k.tagKey, hint)
	return nil
}

// optionKeywords are written from the structgen tag, so they cannot pass through as annotations.
var optionKeywords = []string{"x-aliases", "x-enum-aliases", "x-grouped-number", "x-wrap-single", "x-enum-prefix"}
