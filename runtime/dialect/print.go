package dialect

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// printer writes shapes under one set of rules, and notes the first that is broken.
type printer struct {
	rules
	usage
	obstacle *obstacle

	printed map[*definition]*printedDefinition
	taken   map[string]bool
	defs    fields
	cut     map[*shape]bool // references that would close a forbidden cycle
}

type printedDefinition struct {
	ref  string
	cost cost
}

func (m *model) print(r rules) (json.RawMessage, *obstacle) {
	p := &printer{rules: r, obstacle: m.obstacle, printed: map[*definition]*printedDefinition{}, taken: map[string]bool{}}
	p.cut = forbiddenCycles(m.root, r.recursion)
	root := m.root.shape
	if m.wrapped {
		root = &shape{at: root.at, kind: "object", closed: true, properties: []property{{"value", root, true}}}
	} else if r.rootRef {
		p.printed[m.root] = &printedDefinition{ref: "#"}
	}
	out := p.schema(root)
	if p.defs != nil {
		out.add("$defs", p.defs.String())
	}
	return json.RawMessage(out.String()), p.obstacle
}

// refuse takes a reason in which %s is the provider.
func (p *printer) refuse(s *shape, reason string, args ...any) {
	if p.obstacle == nil {
		p.obstacle = &obstacle{s.at, fmt.Sprintf(reason, slices.Insert(args, 0, any(p.provider))...)}
	}
}

// draft is a schema whose description can still grow.
type draft struct {
	fields
	description string
	notes       []string
}

func (p *printer) schema(s *shape) fields {
	d := p.draft(s)
	if d.notes != nil {
		d.description = strings.TrimSpace(d.description + " (" + strings.Join(d.notes, "; ") + ")")
	}
	if d.description == "" {
		return d.fields
	}
	var out fields
	out.add("description", quote(d.description))
	if len(d.fields) == 1 && strings.HasPrefix(d.fields[0], `"$ref"`) {
		out.add(p.refWrapper, array([]string{d.String()}))
		return out
	}
	return append(out, d.fields...)
}

// schemas leaves out repeats, as it is for the variants of a union.
func (p *printer) schemas(shapes []*shape) []string {
	var texts []string
	seen := map[string]bool{}
	for _, s := range shapes {
		if text := p.schema(s).String(); !seen[text] {
			texts, seen[text] = append(texts, text), true
		}
	}
	return texts
}

func (p *printer) draft(s *shape) draft {
	var d draft
	switch {
	case p.cut[s]:
		p.refuseCycle(s)
		d.notes = []string{"shaped like the enclosing " + cmp.Or(s.ref.name, "value")}
	case s.ref != nil && s.ref.shape != nil:
		d.add("$ref", quote(p.reference(s)))
	case p.typeLists && isNullableScalar(s):
		d = p.draft(s.variants[0])
		d.fields[0] = `"type":` + array([]string{quote(s.variants[0].kind), `"null"`})
	case s.variants != nil:
		p.spend(s, cost{unions: 1})
		d.add("anyOf", array(p.schemas(s.variants)))
	case s.kind != "":
		p.typed(&d, s)
	case p.closed:
		p.refuse(s, "%s's strict mode needs a type for every value; give this one a type")
	}
	d.description = strings.TrimSpace(s.description + " " + d.description)
	d.notes = append(d.notes, s.notes...)
	return d
}

func isNull(s *shape) bool { return s.kind == "null" }

func isNullableScalar(s *shape) bool {
	return len(s.variants) == 2 && isNull(s.variants[1]) && s.variants[1].description == "" && s.variants[0].enum == nil &&
		slices.Contains([]string{"string", "number", "integer", "boolean"}, s.variants[0].kind)
}

// reference prints a definition when it is first met. Its cost counts at every use.
func (p *printer) reference(s *shape) string {
	if known := p.printed[s.ref]; known != nil {
		p.spend(s, known.cost)
		return known.ref
	}
	base := Name(cmp.Or(s.ref.name, "Root"))
	name := base
	for n := 2; p.taken[name]; n++ {
		name = base + strconv.Itoa(n)
	}
	p.taken[name] = true
	p.countName(s, name)
	printed := &printedDefinition{ref: "#/$defs/" + name}
	p.printed[s.ref] = printed
	printed.cost = p.measure(func() {
		text := p.schema(s.ref.shape).String()
		p.defs.add(name, text)
	})
	return printed.ref
}

func (p *printer) typed(d *draft, s *shape) {
	d.add("type", quote(s.kind))
	sendsEnum := s.enum != nil && p.takesEnum(s)
	if sendsEnum {
		p.countEnum(s)
		d.add("enum", array(raws(s.enum)))
	} else if s.enum != nil {
		d.notes = append(d.notes, constraint{"enum", &value{children: s.enum}}.words())
	}
	// OpenAI rejects an enum value that fails a constraint beside it. Dropping such
	// values instead would need a validator here, with an ECMAScript regexp engine.
	takesConstraints := !sendsEnum || !p.restrictedEnums
	for _, c := range s.constraints {
		if takesConstraints && p.takes(c) {
			d.add(c.keyword, c.value.raw)
		} else {
			d.notes = append(d.notes, c.words())
		}
	}
	switch s.kind {
	case "array":
		p.nest(s, func() { p.array(d, s) })
	case "object":
		p.nest(s, func() { p.object(d, s) })
	}
}

func (p *printer) array(d *draft, s *shape) {
	if p.tuples && s.prefix != nil {
		var prefix []string
		for _, item := range s.prefix {
			prefix = append(prefix, p.schema(item).String())
		}
		d.add("prefixItems", array(prefix))
		d.add("items", p.schema(cmp.Or(s.items, &shape{})).String()) // OpenAI wants it even when not strict.
		return
	}
	choices := slices.Clone(s.prefix)
	if s.prefix != nil {
		var kinds []string
		for _, item := range s.prefix {
			kinds = append(kinds, summary(item))
		}
		d.notes = append(d.notes, "items in order: "+strings.Join(kinds, ", "))
	}
	if s.items != nil {
		choices = append(choices, s.items)
	}
	switch texts := p.schemas(choices); len(texts) {
	case 0:
		d.add("items", `{"type":"null"}`) // There are none, but they need a type.
	case 1:
		d.add("items", texts[0])
	default:
		p.spend(s, cost{unions: 1})
		d.add("items", `{"anyOf":`+array(texts)+"}")
	}
}

func summary(s *shape) string {
	if s.ref != nil {
		return cmp.Or(s.ref.name, "the whole")
	}
	return cmp.Or(s.description, words(s.at, maxWordsDepth-1))
}

func (p *printer) object(d *draft, s *shape) {
	if s.extras != nil && p.closed {
		p.refuse(s, "%s's strict mode takes no map or extra properties; list the properties, or use a list of key and value pairs")
	}
	var properties, patterns fields
	var required, order []string
	for _, prop := range s.properties {
		p.countProperty(prop)
		if !prop.required && p.allRequired {
			prop.shape, prop.required = nullable(prop.shape), true
		}
		if prop.required {
			required = append(required, quote(prop.name))
		}
		if p.legalKey != nil && !p.legalKey.MatchString(prop.name) {
			p.refuse(prop.shape, "%s takes only keys of 1 to 64 ASCII letters, digits, '_', '-' and '.'; rename this one")
			// The rule holds without strict mode too, but not for patterns.
			patterns.add("^"+regexp.QuoteMeta(prop.name)+"$", p.schema(prop.shape).String())
			continue
		}
		properties.add(prop.name, p.schema(prop.shape).String())
		order = append(order, quote(prop.name))
	}
	d.add("properties", properties.String())
	if patterns != nil {
		d.add("patternProperties", patterns.String())
	}
	if required != nil || p.allRequired {
		d.add("required", array(required))
	}
	if p.propertyOrdering && order != nil {
		d.add("propertyOrdering", array(order))
	}
	if s.extras != nil {
		d.add("additionalProperties", p.schema(s.extras).String())
	} else if s.closed || p.closed {
		d.add("additionalProperties", "false")
	}
}

// nullable returns s or null, with the description outside.
func nullable(s *shape) *shape {
	if isNull(s) || slices.ContainsFunc(s.variants, isNull) {
		return s
	}
	bare := *s
	bare.description, bare.notes = "", nil
	either := union(s.at, &bare, &shape{at: s.at, kind: "null"})
	either.description, either.notes = s.description, s.notes
	return either
}
