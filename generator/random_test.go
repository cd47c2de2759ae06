package generator_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// dice makes random schemas and instances. Its pools are small, so that keywords meet and values nearly fit.
type dice struct {
	intn func(n int) int
	// loose allows "properties" with no "type", of which a parser takes only objects.
	loose bool
	root  object
}

var (
	randomKeys    = []string{"a", "b", "c", "type", "a_b", "aB", "items", "extra", "1st", "名", "", "x,y", "q\"`\n"}
	randomStrings = []string{"", "a", "b", "ab", "A", "abc", "1", "é😀", "a-b", "2024-02-29", "2024-02-29T10:00:00Z", "*/ `\"\\\n"}
	randomNumbers = []json.Number{"0", "1", "2", "3", "-1", "4", "6", "10", "0.5", "1.5", "2.0", "1e1", "-0.25", "0.1", "0.3", "4294967296"}
	randomTypes   = []string{"object", "object", "array", "string", "string", "integer", "number", "boolean", "null"}
	randomRegexps = []string{"^a", "b$", "^[a-c]*$", `\d`, "^.{2}$"}
	definitions   = []string{"A", "a", "Node", "string"}
)

func pick[T any](d *dice, from []T) T { return from[d.intn(len(from))] }
func (d *dice) oneIn(n int) bool      { return d.intn(n) == n-1 }

func some[T any](d *dice, most int, next func() T) []T {
	list := make([]T, 1+d.intn(most))
	for i := range list {
		list[i] = next()
	}
	return list
}

func set(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }

func (d *dice) key() string {
	if d.oneIn(4) {
		return pick(d, randomKeys)
	}
	return pick(d, randomKeys[:4])
}

// document returns a schema in which every cycle of references enters a property or an item.
func (d *dice) document() object {
	defs := object{}
	for i, name := range definitions {
		defs[name] = d.schema(2, definitions[i+1:])
	}
	d.root = object{"allOf": []any{false}}
	if root, ok := d.schema(3, definitions).(object); ok {
		d.root = root
	}
	d.root["$defs"] = defs
	return d.root
}

// schema may refer, for the same value, to the definitions in refs.
func (d *dice) schema(depth int, refs []string) any {
	s := object{}
	switch n := d.intn(24); {
	case n == 23:
		return d.oneIn(2)
	case n == 22:
	case n >= 19 && len(refs) > 0:
		s["$ref"] = "#/$defs/" + pick(d, refs)
	case n >= 13 && depth > 0:
		d.combine(s, depth, refs)
	case n == 12:
		s["enum"] = some(d, 4, func() any { return d.value(1) })
	default:
		d.typed(s, pick(d, randomTypes), depth)
	}
	if depth > 0 && d.oneIn(8) {
		d.combine(s, depth, refs)
	}
	if depth > 0 && d.oneIn(20) {
		s[pick(d, []string{"not", "if"})], s["then"], s["else"] = d.schema(depth-1, refs), d.schema(depth-1, refs), d.schema(0, nil)
	}
	d.maybe(s, 8, "default", func() any { return d.value(1) })
	d.maybe(s, 8, pick(d, []string{"title", "description"}), func() any { return pick(d, randomStrings) })
	return s
}

func (d *dice) maybe(s object, odds int, keyword string, value func() any) {
	if d.oneIn(odds) {
		s[keyword] = value()
	}
}

func (d *dice) combine(s object, depth int, refs []string) {
	name, tagged := pick(d, randomTypes), d.oneIn(3)
	s[pick(d, []string{"anyOf", "oneOf", "allOf"})] = some(d, 3, func() any {
		if !tagged && d.oneIn(2) {
			return d.schema(depth-1, refs)
		}
		branch := object{}
		if !tagged {
			d.typed(branch, name, depth-1)
			return branch
		}
		branch["type"], branch["properties"] = "object", object{"type": object{"const": pick(d, randomStrings[:5])}, d.key(): d.part(depth)}
		d.maybe(branch, 2, "required", func() any { return []string{"type"} })
		return branch
	})
}

// part returns a schema for a property or an item.
func (d *dice) part(depth int) any {
	if d.oneIn(20) {
		return object{"$ref": "#"}
	}
	return d.schema(max(depth-1, 0), definitions)
}

func (d *dice) typed(s object, name string, depth int) {
	switch s["type"] = name; d.intn(10) {
	case 9:
		delete(s, "type")
	case 8:
		s["type"] = set([]string{name, "null"})
	case 7:
		s["type"] = set([]string{name, pick(d, randomTypes)})
	}
	count, number := func() any { return d.intn(4) }, func() any { return pick(d, randomNumbers) }
	text := func() any { return pick(d, randomStrings) }
	switch name {
	case "string":
		d.maybe(s, 5, "minLength", count)
		d.maybe(s, 5, "maxLength", count)
		d.maybe(s, 5, "pattern", func() any { return pick(d, randomRegexps) })
		d.maybe(s, 6, "format", func() any { return pick(d, []string{"date", "date-time", "colour"}) })
		d.maybe(s, 4, "enum", func() any { return some(d, 4, text) })
		d.maybe(s, 10, "const", text)
	case "integer", "number":
		for _, bound := range []string{"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"} {
			d.maybe(s, 6, bound, number)
		}
		d.maybe(s, 6, "multipleOf", func() any { return pick(d, []json.Number{"2", "3", "0.5", "0.1"}) })
		d.maybe(s, 6, "enum", func() any { return some(d, 4, number) })
	case "boolean":
		d.maybe(s, 4, "const", func() any { return d.oneIn(2) })
	case "array":
		d.listKeywords(s, depth)
	case "object":
		d.objectKeywords(s, depth)
	}
}

func (d *dice) listKeywords(s object, depth int) {
	count, part := func() any { return d.intn(4) }, func() any { return d.part(depth) }
	d.maybe(s, 5, "minItems", count)
	d.maybe(s, 5, "maxItems", count)
	d.maybe(s, 5, "uniqueItems", func() any { return true })
	if depth == 0 {
		return
	}
	if !d.oneIn(4) {
		s["items"] = part()
	}
	d.maybe(s, 4, "prefixItems", func() any { return some(d, 3, part) })
	d.maybe(s, 16, pick(d, []string{"contains", "unevaluatedItems"}), part)
}

func (d *dice) objectKeywords(s object, depth int) {
	count, part := func() any { return d.intn(4) }, func() any { return d.part(depth) }
	keys := func() any { return set(some(d, 2, d.key)) }
	d.maybe(s, 2, "required", keys)
	d.maybe(s, 12, "minProperties", count)
	d.maybe(s, 12, "maxProperties", count)
	d.maybe(s, 6, "additionalProperties", func() any { return d.oneIn(3) })
	d.maybe(s, 24, "dependentRequired", func() any { return object{d.key(): keys()} })
	d.maybe(s, 12, "propertyNames", func() any {
		names := object{}
		d.typed(names, "string", 0)
		return names
	})
	if depth == 0 {
		return
	}
	if !d.oneIn(5) && (d.loose || s["type"] != nil) {
		properties := object{}
		for _, key := range some(d, 4, d.key) {
			properties[key] = part()
		}
		s["properties"] = properties
	}
	d.maybe(s, 6, "additionalProperties", part)
	d.maybe(s, 8, "patternProperties", func() any { return object{pick(d, randomRegexps): part(), pick(d, randomRegexps[:1]): part()} })
	d.maybe(s, 24, "unevaluatedProperties", part)
}

// value returns any JSON.
func (d *dice) value(depth int) any { return d.valueOf(pick(d, randomTypes), nil, depth) }

// instance returns a value that follows most of what the schema says.
func (d *dice) instance(schema any, depth int) any {
	if depth < 0 || d.oneIn(25) {
		return d.value(0)
	}
	all := d.follow(schema)
	var names []string
	for _, s := range all {
		if value, ok := s["const"]; ok {
			return value
		}
		if values := asList(s["enum"]); values != nil {
			return pick(d, values)
		}
		if name, ok := s["type"].(string); ok {
			names = append(names, name)
		} else if list, ok := s["type"].([]string); ok {
			names = append(names, list...)
		}
	}
	if names == nil {
		names = randomTypes
	}
	return d.valueOf(pick(d, names), all, depth)
}

// follow returns the schema, what it extends, and one branch of each union.
func (d *dice) follow(schema any) []object {
	s := asObject(schema)
	all, next := []object{s}, slices.Clone(asList(s["allOf"]))
	if ref, ok := s["$ref"].(string); ok && ref == "#" {
		next = append(next, d.root)
	} else if ok {
		next = append(next, asObject(d.root["$defs"])[strings.TrimPrefix(ref, "#/$defs/")])
	}
	for _, union := range []string{"anyOf", "oneOf"} {
		if branches := asList(s[union]); branches != nil {
			next = append(next, pick(d, branches))
		}
	}
	for _, part := range next {
		all = append(all, d.follow(part)...)
	}
	return all
}

func (d *dice) valueOf(name string, schemas []object, depth int) any {
	switch name {
	case "string":
		return pick(d, randomStrings)
	case "integer":
		return json.Number(strconv.Itoa(d.intn(8) - 1))
	case "number":
		return pick(d, randomNumbers)
	case "boolean":
		return d.oneIn(2)
	case "array":
		items := make([]any, d.intn(4*min(depth, 1)+1))
		for i := range items {
			var parts []any
			for _, s := range schemas {
				if prefix := asList(s["prefixItems"]); i < len(prefix) {
					parts = append(parts, prefix[i])
				} else {
					parts = append(parts, s["items"])
				}
			}
			items[i] = d.instance(object{"allOf": parts}, depth-1)
		}
		return items
	case "object":
		return d.members(schemas, depth)
	}
	return nil
}

func (d *dice) members(schemas []object, depth int) object {
	var keys []string
	for _, s := range schemas {
		required, _ := s["required"].([]string)
		keys = append(append(keys, required...), slices.DeleteFunc(slices.Sorted(maps.Keys(asObject(s["properties"]))), func(string) bool { return d.oneIn(3) })...)
	}
	for depth > 0 && d.oneIn(3) {
		keys = append(keys, d.key())
	}
	members := object{}
	for _, key := range keys {
		var parts []any
		for _, s := range schemas {
			if declared, ok := asObject(s["properties"])[key]; ok {
				parts = append(parts, declared)
			} else {
				parts = append(parts, s["additionalProperties"])
			}
		}
		if !d.oneIn(25) {
			members[key] = d.instance(object{"allOf": parts}, depth-1)
		}
	}
	return members
}
