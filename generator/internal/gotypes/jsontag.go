package gotypes

import (
	"errors"
	"fmt"
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
)

var (
	jsonOptions       = []string{"omitempty", "omitzero", "string", "embed", "case:strict", "case:ignore"}
	leadingIdentifier = regexp.MustCompile(`^[_\pL][_\pL\pN]*`)
)

// jsonName returns the key in a struct tag, or "" if encoding/json would find none.
func jsonName(tag string) string {
	name, _, _ := strings.Cut(reflect.StructTag(tag).Get("json"), ",")
	if strings.ContainsAny(name, "\\'\"`") {
		return leadingIdentifier.FindString(name)
	}
	return name
}

func hasJSONOption(tag reflect.StructTag, option string) bool {
	return slices.Contains(strings.Split(tag.Get("json"), ",")[1:], option)
}

func (t *tags) parseJSONTag(tag reflect.StructTag) error {
	words := strings.Split(tag.Get("json"), ",")
	if words[0] == "omitempty" || words[0] == "omitzero" {
		return fmt.Errorf(`the json tag makes %s the key; write json:",%[1]s"`, words[0])
	}
	for _, option := range words[1:] {
		if strings.HasPrefix(option, "format:") {
			return fmt.Errorf("encoding/json rejects the option %q; remove it, and use a type with UnmarshalText", option)
		}
		// Other options may be meant for other encoders.
		if near := similar(option, jsonOptions); len(near) > 0 && near[0] != option && option != "strict" {
			return fmt.Errorf("unknown json option %q; did you mean %q?", option, near[0])
		}
	}
	t.optional = hasJSONOption(tag, "omitempty") || hasJSONOption(tag, "omitzero")
	t.quoted = hasJSONOption(tag, "string")
	if hasJSONOption(tag, "case:strict") && hasJSONOption(tag, "case:ignore") {
		return errors.New("the json options case:strict and case:ignore contradict each other; keep one")
	}
	return nil
}

// isFallbackType reports whether a field of type t with the option "embed" receives the undeclared members.
func isFallbackType(t types.Type) bool {
	members, isMap := deref(t).Underlying().(*types.Map)
	return isMap && hasInfo(members.Key(), types.IsString) || wellKnown[qualifiedName(t)].form == schema.Raw
}

// addFallback binds the undeclared members of parent to f.
func (p *Package) addFallback(parent *schema.Node, f field) error {
	v := f.variable()
	location, err := p.locate(parent.Go.Type, f)
	if err != nil {
		return err
	}
	members, isMap := types.Unalias(v.Type()).(*types.Map)
	if !isMap || !types.Identical(members.Key(), types.Typ[types.String]) || location.Pointers != nil {
		return p.tagError(v, errors.New(`the json option "embed" keeps undeclared keys only in an unnamed map[string]T that is not behind a pointer; use one, such as map[string]jsontext.Value`))
	}
	if hasSchemaTags(reflect.StructTag(f.tag)) {
		return p.tagError(v, errors.New("an embedded map is not a property, so this tag has nothing to apply to; remove it"))
	}
	parent.Go.Fallback = location
	parent.AdditionalProperties, err = p.node(members.Elem(), site{pos: v.Pos()})
	return err
}
