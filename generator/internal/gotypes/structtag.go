package gotypes

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	schemaTagKeys = []string{"jsonschema", "jsonschema_description", "jsonschema_extras", "structgen"}
	tagPair       = regexp.MustCompile(`^ *([^\x00-\x20:",\x7f]+):("(?:[^"\\]|\\.)*")`)

	errTagOnUnexported = errors.New("an unexported field is not decoded, so this tag has nothing to apply to; export the field, or remove the tag")
	errTagOnEmbedded   = errors.New("an embedded struct is flattened, so this tag has nothing to apply to; move it to the struct's fields, or give the struct a key with a json tag")
)

// lintStructTag finds what would make [reflect.StructTag.Get] miss a tag without a word.
func lintStructTag(tag string) error {
	var seen []string
	for rest := tag; strings.TrimSpace(rest) != ""; {
		pair := tagPair.FindStringSubmatch(rest)
		if pair == nil {
			return fmt.Errorf(`the struct tag is malformed at %#q; write key:"value" pairs with only spaces between them`, strings.TrimSpace(rest))
		}
		rest = rest[len(pair[0]):]
		key := pair[1]
		if key != "json" && !slices.Contains(slices.Concat(schemaTagKeys, separateTagKeys, validatorTagKeys), key) {
			near := similar(key, schemaTagKeys)
			if isShuffled(key, "json") { // Its near neighbours, such as bson, are real tags.
				near = []string{"json"}
			}
			if len(near) > 0 {
				return fmt.Errorf("unknown tag %s; did you mean %s?", key, near[0])
			}
			continue
		}
		if _, err := strconv.Unquote(pair[2]); err != nil {
			return fmt.Errorf(`a lone backslash voids the whole %s tag; double it, as in \\d`, key)
		}
		if slices.Contains(seen, key) {
			return fmt.Errorf("only the first %s tag would count; merge them", key)
		}
		seen = append(seen, key)
	}
	return nil
}

func hasSchemaTags(tag reflect.StructTag) bool {
	return slices.ContainsFunc(schemaTagKeys, func(key string) bool { return tag.Get(key) != "" })
}

func hasConstraintTags(tag reflect.StructTag) bool {
	return hasSchemaTags(tag) || slices.ContainsFunc(slices.Concat(separateTagKeys, validatorTagKeys), func(key string) bool { return tag.Get(key) != "" })
}

// tags is what a field's struct tag asks for.
type tags struct {
	structTag        reflect.StructTag
	optional, quoted bool // from the json tag

	keywords    []keyword // from jsonschema, jsonschema_extras and separate tags
	annotations []keyword // extension keywords that pass through
	presence    presence  // from the validator rules
	warnings    []string

	options
}

// parseTags returns the tags even with an error, for their warnings.
func parseTags(text string) (*tags, error) {
	tag := reflect.StructTag(text)
	t := &tags{structTag: tag}
	errs := []error{t.parseJSONTag(tag), t.parseSchemaTag("jsonschema", tag.Get("jsonschema")), t.parseSchemaTag("jsonschema_extras", tag.Get("jsonschema_extras"))}
	if description := tag.Get("jsonschema_description"); description != "" {
		errs = append(errs, t.addKeyword(keyword{name: "description", value: description, tagKey: "jsonschema_description"}))
	}
	errs = append(errs, t.parseSeparateTags(tag), t.mergeLists("enum"), t.mergeLists("default"), t.parseOptions(tag.Get("structgen")))
	if values := t.values("enum"); len(values) == 1 && strings.ContainsAny(values[0], "|;") {
		t.warnf("enum=%s is one value; repeat the keyword for several, as in enum=a,enum=b", values[0])
	}
	return t, JoinErrors(errs...)
}

// splitTag cuts a tag at each comma that has no backslash before it, as invopop does.
func splitTag(tag string) []string {
	var parts []string
	for _, part := range strings.Split(tag, ",") {
		if last := len(parts) - 1; last >= 0 && strings.HasSuffix(parts[last], `\`) {
			parts[last] = strings.TrimSuffix(parts[last], `\`) + "," + part
		} else {
			parts = append(parts, part)
		}
	}
	return parts
}

// describesInput reports whether the tags say which JSON an unmarshaler takes, or ask for fixes to it.
func (t *tags) describesInput() bool {
	return t.hasKeyword("type") || t.hasKeyword("oneof_type") || t.hasKeyword("anyof_type") ||
		t.grouped || t.wrapSingle || t.enumPrefix || t.enumAliases != nil
}
