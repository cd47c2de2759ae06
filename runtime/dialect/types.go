package dialect

import (
	"cmp"
	"slices"
	"strconv"
)

// byType returns a union with one variant for each type that c allows, since
// providers want keywords beside the one type that they apply to.
func (m *model) byType(c conjunction, at *value) *shape {
	kinds, typed := allowedKinds(c.parts)
	values, enumerated := allowedValues(c.parts)
	switch {
	case typed:
	case enumerated:
		kinds = []string{"string", "number", "boolean", "object", "array", "null"}
	case first(c.parts, "properties") != nil:
		kinds = []string{"object"}
	case first(c.parts, "items") != nil, first(c.parts, "prefixItems") != nil:
		kinds = []string{"array"}
	default:
		s := &shape{at: at}
		for _, part := range c.parts {
			if constrains(part) {
				s.note(words(part, 0))
			}
		}
		return s
	}
	var variants []*shape
	for _, kind := range kinds {
		s := &shape{at: at, kind: kind}
		s.enum = slices.DeleteFunc(slices.Clone(values), func(v *value) bool { return !includes(kind, v.kind()) })
		if !enumerated || len(s.enum) > 0 {
			variants = append(variants, m.fill(s, c))
		}
	}
	return union(at, variants...)
}

func includes(kind, other string) bool {
	return kind == other || kind == "number" && other == "integer"
}

func allowedKinds(parts []*value) (kinds []string, typed bool) {
	for _, part := range parts {
		keyword := part.get("type")
		if keyword == nil {
			continue
		}
		names := keyword.list()
		if names == nil {
			names = []*value{keyword}
		}
		var common []string
		for _, name := range names {
			kind := name.text()
			if kind == "number" && typed && !slices.Contains(kinds, kind) {
				kind = "integer"
			}
			allowed := !typed || slices.ContainsFunc(kinds, func(k string) bool { return includes(k, kind) })
			if allowed && !slices.Contains(common, kind) {
				common = append(common, kind)
			}
		}
		kinds, typed = common, true
	}
	return kinds, typed
}

func allowedValues(parts []*value) (values []*value, enumerated bool) {
	restrict := func(to []*value) {
		if !enumerated {
			values, enumerated = slices.Clone(to), true
			return
		}
		allowed := map[string]bool{}
		for _, v := range to {
			allowed[v.canonical()] = true
		}
		values = slices.DeleteFunc(values, func(v *value) bool { return !allowed[v.canonical()] })
	}
	for _, part := range parts {
		if v := part.get("const"); v != nil {
			restrict([]*value{v})
		}
		if v := part.get("enum"); v != nil {
			restrict(v.list())
		}
	}
	return values, enumerated
}

// fill adds what c says about values of s's type.
func (m *model) fill(s *shape, c conjunction) *shape {
	if s.kind == "null" {
		s.enum = nil
		return s
	}
	for _, part := range c.parts {
		for _, keyword := range constraintsOf[s.kind] {
			if found, ok := constraintAt(part, keyword); ok {
				s.constrain(found)
			}
		}
		for _, keyword := range slices.Concat(rulesInWords[""], rulesInWords[s.kind]) {
			if v := part.get(keyword); v != nil {
				s.note(phrase(v, 0))
			}
		}
	}
	for _, list := range c.unions {
		s.note(phrase(list, 0))
	}
	switch s.kind {
	case "array":
		m.fillArray(s, c.parts)
	case "object":
		return m.fillObject(s, c.parts)
	}
	return s
}

// tuple returns the schemas of the first items and of the others, in any draft's spelling.
func tuple(v *value) (prefix []*value, rest *value) {
	items := v.get("items")
	if items != nil && items.kind() == "array" {
		return items.list(), v.get("additionalItems")
	}
	return v.get("prefixItems").list(), items
}

// itemSchemas returns what parts ask of the item at an index, and whether one names that index.
func itemSchemas(parts []*value, index int) (schemas []*value, inPrefix bool) {
	for _, part := range parts {
		if prefix, rest := tuple(part); index < len(prefix) {
			schemas, inPrefix = append(schemas, prefix[index]), true
		} else if rest != nil {
			schemas = append(schemas, rest)
		}
	}
	if rest := first(parts, "unevaluatedItems"); schemas == nil && rest != nil && first(parts, "contains") == nil {
		schemas = append(schemas, rest)
	}
	return schemas, inPrefix
}

// fillArray leaves s.items nil for a tuple that says nothing of further items.
func (m *model) fillArray(s *shape, parts []*value) {
	for {
		schemas, inPrefix := itemSchemas(parts, len(s.prefix))
		if schemas == nil && s.prefix != nil {
			return
		}
		item := m.shape(firstOr(schemas, s.at), schemas...)
		if item == nil {
			s.constrain(constraint{"maxItems", &value{raw: strconv.Itoa(len(s.prefix))}})
		}
		if item == nil || !inPrefix {
			s.items = item
			return
		}
		s.prefix = append(s.prefix, item)
	}
}

func firstOr(schemas []*value, otherwise *value) *value {
	if len(schemas) == 0 {
		return otherwise
	}
	return schemas[0]
}

func (m *model) fillObject(s *shape, parts []*value) *shape {
	var names []string
	required := map[string]bool{} // has every name
	add := func(name string, isRequired bool) {
		if _, seen := required[name]; !seen {
			names = append(names, name)
		}
		required[name] = required[name] || isRequired
	}
	for _, part := range parts {
		for _, p := range part.get("properties").list() {
			add(p.key, false)
		}
	}
	for _, part := range parts {
		for _, name := range part.get("required").list() {
			add(name.text(), true)
		}
	}
	for _, name := range names {
		m.budget -= len(parts)
		schemas := propertySchemas(parts, name)
		if p := m.shape(firstOr(schemas, s.at), schemas...); p != nil {
			s.properties = append(s.properties, property{name, p, required[name]})
		} else if required[name] {
			return nil
		}
	}
	m.fillExtras(s, parts)
	return s
}

// propertySchemas returns what parts ask of one key, its declarations first.
// Patterns are not tried on it, which can only make the result laxer.
func propertySchemas(parts []*value, name string) []*value {
	var declared, others []*value
	for _, part := range parts {
		if p := part.get("properties").get(name); p != nil {
			declared = append(declared, p)
		} else if rest := part.get("additionalProperties"); rest != nil && part.get("patternProperties") == nil {
			others = append(others, rest)
		}
	}
	return append(declared, others...)
}

// fillExtras decides whether keys beyond the properties are data. An object that
// merely tolerates them can be closed without loss.
func (m *model) fillExtras(s *shape, parts []*value) {
	var patterned []*shape
	var rest []*value
	for _, part := range parts {
		for _, p := range part.get("patternProperties").list() {
			patterned = append(patterned, m.shape(p, p))
			s.note("keys like /" + p.key + "/: " + words(p, 1))
		}
		if v := cmp.Or(part.get("additionalProperties"), part.get("unevaluatedProperties")); v != nil {
			rest = append(rest, v)
		}
	}
	other := m.shape(firstOr(rest, s.at), rest...)
	isMap := patterned == nil && (first(parts, "properties") == nil || rest != nil && s.properties == nil)
	if s.closed = other == nil; isMap || slices.ContainsFunc(rest, binds) || patterned != nil && rest != nil {
		patterned = append(patterned, other)
	}
	s.extras = union(s.at, patterned...)
}
