package generator_test

import (
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// oracle compiles a schema with a validator that shares no code with generated decoders.
func oracle(t *testing.T, text []byte) *jsonschema.Schema {
	t.Helper()
	const url = "mem:///schema.json"
	compiler := jsonschema.NewCompiler()
	compiler.Draft, compiler.AssertFormat, compiler.ExtractAnnotations = jsonschema.Draft2020, true, true
	if err := compiler.AddResource(url, strings.NewReader(string(text))); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	compiled, err := compiler.Compile(url)
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return compiled
}

// applying returns the schemas that describe value through s. Where it fits
// several alternatives, they count only if doubtful is set.
func applying(s *jsonschema.Schema, value any, doubtful bool) []*jsonschema.Schema {
	if s == nil {
		return nil
	}
	all := append([]*jsonschema.Schema{s}, applying(s.Ref, value, doubtful)...)
	parts := slices.Clone(s.AllOf)
	for _, union := range [][]*jsonschema.Schema{s.AnyOf, s.OneOf} {
		fitting := slices.DeleteFunc(slices.Clone(union), func(branch *jsonschema.Schema) bool { return branch.Validate(value) != nil })
		if doubtful {
			parts = append(parts, union...)
		} else if len(fitting) == 1 {
			parts = append(parts, fitting...)
		}
	}
	for _, part := range parts {
		all = append(all, applying(part, value, doubtful)...)
	}
	return all
}

// scope has the schemas that surely describe a value, and those that may.
type scope struct{ sure, possible []*jsonschema.Schema }

// enter returns the scope of a part of the value, whose schemas in each of s are given by pick.
func (s scope) enter(part any, pick func(*jsonschema.Schema) []*jsonschema.Schema) (inner scope) {
	collect := func(outer []*jsonschema.Schema, doubtful bool) (all []*jsonschema.Schema) {
		for _, parent := range outer {
			for _, child := range pick(parent) {
				all = append(all, applying(child, part, doubtful)...)
			}
		}
		return all
	}
	return scope{collect(s.sure, false), collect(s.possible, true)}
}

func (s scope) member(key string, value any) scope {
	return s.enter(value, func(parent *jsonschema.Schema) (all []*jsonschema.Schema) {
		if declared := parent.Properties[key]; declared != nil {
			all = append(all, declared)
		}
		for pattern, child := range parent.PatternProperties {
			if pattern.MatchString(key) {
				all = append(all, child)
			}
		}
		if other, ok := parent.AdditionalProperties.(*jsonschema.Schema); ok && all == nil {
			all = append(all, other)
		} else if parent.AdditionalProperties == true {
			all = append(all, &jsonschema.Schema{})
		}
		return all
	})
}

func (s scope) item(index int, value any) scope {
	return s.enter(value, func(parent *jsonschema.Schema) []*jsonschema.Schema {
		prefix, rest := parent.PrefixItems, parent.Items2020
		switch items := parent.Items.(type) {
		case *jsonschema.Schema:
			rest = items
		case []*jsonschema.Schema:
			prefix = items
		}
		if index < len(prefix) {
			return prefix[index : index+1]
		}
		return []*jsonschema.Schema{rest}
	})
}

func (s scope) may(test func(*jsonschema.Schema) bool) bool {
	return slices.ContainsFunc(s.possible, test)
}

// lost returns where got is not the instance that was parsed, or "". Defaults,
// unknown keys, optional nulls and the spelling of times and numbers do not count.
func lost(schema *jsonschema.Schema, instance, got any) string {
	return scope{applying(schema, instance, false), applying(schema, instance, true)}.compare("", instance, got)
}

func (s scope) compare(path string, want, got any) (difference string) {
	switch want := want.(type) {
	case object:
		if got, ok := got.(object); ok {
			return s.compareObjects(path, want, got)
		}
	case []any:
		if got, ok := got.([]any); ok && len(got) == len(want) {
			for i := range want {
				difference += s.item(i, want[i]).compare(fmt.Sprint(path, "/", i), want[i], got[i])
			}
			return difference
		}
	default:
		if sameScalar(want, got) {
			return ""
		}
	}
	return fmt.Sprintf("%s is %v, not %v; ", path, got, want)
}

func (s scope) compareObjects(path string, want, got object) (difference string) {
	for key, value := range want {
		inner := s.member(key, value)
		required := slices.ContainsFunc(s.sure, func(s *jsonschema.Schema) bool { return slices.Contains(s.Required, key) })
		if kept, ok := got[key]; ok {
			difference += inner.compare(path+"/"+key, value, kept)
		} else if required || value != nil && inner.sure != nil {
			difference += path + "/" + key + " is gone; "
		}
	}
	for key, value := range got {
		if _, ok := want[key]; !ok && !s.member(key, value).may(func(s *jsonschema.Schema) bool { return s.Default != nil }) {
			difference += path + "/" + key + " is invented; "
		}
	}
	return difference
}

func sameScalar(want, got any) bool {
	switch want := want.(type) {
	case json.Number:
		a, _ := new(big.Rat).SetString(string(want))
		b, ok := new(big.Rat).SetString(fmt.Sprint(got))
		_, isNumber := got.(json.Number)
		return isNumber && ok && a.Cmp(b) == 0
	case string:
		a, errA := time.Parse(time.RFC3339, strings.ToUpper(want))
		b, errB := time.Parse(time.RFC3339, fmt.Sprint(got))
		return want == got || errA == nil && errB == nil && a.Equal(b)
	}
	return want == got
}

// reshape drops unknown keys and, if asked, fills in null for absent ones.
func reshape(s *jsonschema.Schema, instance any, fill bool) any {
	if s.Ref != nil {
		return reshape(s.Ref, instance, fill)
	}
	for _, variant := range slices.Concat(s.AnyOf, s.AllOf) {
		if shaped := reshape(variant, instance, fill); variant.Validate(shaped) == nil {
			return shaped
		}
	}
	if items, ok := instance.([]any); ok && s.Items2020 != nil {
		shaped := make([]any, len(items))
		for i, item := range items {
			shaped[i] = reshape(s.Items2020, item, fill)
		}
		return shaped
	}
	members, ok := instance.(object)
	if !ok || s.Properties == nil {
		return instance
	}
	shaped := object{}
	for name, property := range s.Properties {
		if member, present := members[name]; present || fill {
			shaped[name] = reshape(property, member, fill)
		}
	}
	return shaped
}
