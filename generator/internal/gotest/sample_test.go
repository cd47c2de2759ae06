package gotest

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// pool has values at and around every limit in the sample types.
var pool = must(decodeTree(`[
	null, true, false, [], {}, [1], ["a"], [null], {"a": 1}, {"1": {"b": [2.50, "<"]}},
	0, -0, 1, -1, 2, 3, 4, 5, 12, 13, 100, 105, 127, 128, -128, -129, 255, 256, 32767, 32768, 65535, 65536,
	2147483647, 2147483648, -2147483649, 4294967295, 4294967296, 5000000000, 5000000001,
	9223372036854775807, 9223372036854775808, -9223372036854775808, -9223372036854775809,
	18446744073709551615, 18446744073709551616, 123456789012345678901234567890,
	0.5, -0.5, 0.1, 1.0, 2.0, 1e2, 15e-1, 0.0, 3.4e38, 3.5e38, 1e308, 1e309, 1E+400,
	"", "a", "ab", "abc", "abcd", "abcdef", "AB", "é", "日本語", "😀😀", "a\"b", "a\nb", " a", "a, b", "null", "None",
	"0", "-0", "1", "3", "4", "-1", "007", "+1", "1.0", "1e2", "0.5", "100", "255", "256", "32768", " 1", "1,234",
	"9223372036854775808", "18446744073709551616", "true", "false", "True", "\"a\"", "\"a\"b\"", "[1]", "{}",
	"done", "DONE", "in-progress", "wip", "EUR", "circle", "group",
	"YQ==", "YWI=", "YQ", "++//", "--__",
	"2024-02-29", "2023-02-29", "2024-02-29T12:00:00Z", "2024-02-29T12:00:00.123456789+05:30", "2024-02-29 12:00:00",
	"192.0.2.1", "192.0.2.256", "2001:db8::1"
]`)).([]any)

// sampler makes JSON values from a schema. They conform, or nearly, but for
// one mutation at about every rarity-th node.
type sampler struct {
	*rand.Rand
	rarity int // 0 for no mutations
}

func pick[T any](s sampler, options []T) T { return options[s.IntN(len(options))] }

func (s sampler) sample(schema *jsonschema.Schema, depth int) any {
	value := s.conforming(schema, depth)
	if s.rarity > 0 && s.IntN(s.rarity) == 0 {
		return s.mutate(value)
	}
	return value
}

func (s sampler) conforming(schema *jsonschema.Schema, depth int) any {
	switch {
	case schema.Ref != nil:
		return s.conforming(schema.Ref, depth)
	case schema.AnyOf != nil:
		return s.conforming(pick(s, schema.AnyOf), depth)
	case schema.Constant != nil:
		return schema.Constant[0]
	case schema.Enum != nil:
		return pick(s, schema.Enum)
	case schema.Items2020 != nil:
		items := []any{}
		for range max(schema.MinItems, s.count(depth, schema.MaxItems)) {
			items = append(items, s.sample(schema.Items2020, depth+1))
		}
		return items
	case schema.Properties != nil || schema.AdditionalProperties != nil:
		return s.object(schema, depth)
	}
	for {
		if value := pick(s, pool); schema.Validate(value) == nil {
			return value
		}
	}
}

// count returns a size that shrinks with depth, so that recursive types end.
func (s sampler) count(depth, most int) int {
	n := s.IntN(max(4-depth/2, 1))
	if most >= 0 {
		return min(n, most)
	}
	return n
}

func (s sampler) object(schema *jsonschema.Schema, depth int) map[string]any {
	members := map[string]any{}
	// A few optional keys at a time, or some fault would be in nearly every value.
	optional := s.count(depth, -1)
	for _, key := range slices.Sorted(maps.Keys(schema.Properties)) {
		if slices.Contains(schema.Required, key) || s.IntN(len(schema.Properties)) < optional {
			members[key] = s.sample(schema.Properties[key], depth+1)
		}
	}
	if values, ok := schema.AdditionalProperties.(*jsonschema.Schema); ok {
		for range s.count(depth, schema.MaxProperties) {
			members[s.key(schema.PropertyNames)] = s.sample(values, depth+1)
		}
	}
	return members
}

func (s sampler) key(names *jsonschema.Schema) string {
	for {
		value := pick(s, pool)
		if names != nil {
			value = s.sample(names, 0)
		}
		if key, ok := value.(string); ok {
			return key
		}
	}
}

func (s sampler) mutate(value any) any {
	members, _ := value.(map[string]any)
	items, _ := value.([]any)
	switch choice := s.IntN(10); {
	case choice < 5 && len(members) > 0:
		members = maps.Clone(members)
		key := pick(s, slices.Sorted(maps.Keys(members)))
		members[pick(s, []string{strings.ToUpper(key), key + "s", "unknown"})] = members[key]
		if s.IntN(2) == 0 {
			delete(members, key)
		}
		return members
	case choice < 5 && len(items) > 0:
		return pick(s, []any{items[0], items[1:], append(slices.Clone(items), items[0])})
	case choice == 5:
		return string(must(json.Marshal(value)))
	case choice == 6:
		return pick(s, []any{[]any{value}, map[string]any{"result": value}})
	}
	return pick(s, pool)
}
