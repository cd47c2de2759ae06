package dialect

import "slices"

// cost is what a schema uses up each time it is referred to.
type cost struct{ optionals, unions, levels int }

// usage is what has been printed so far. Its levels are the deepest reached.
type usage struct {
	cost
	level                                  int
	properties, enumValues, nameCharacters int
}

func (p *printer) limit(s *shape, used, limit int, what, remedy string) {
	if limit > 0 && used > limit {
		p.refuse(s, "%s's strict mode is not safe with more than %d %s; %s", limit, what, remedy)
	}
}

func (p *printer) spend(s *shape, c cost) {
	p.optionals += c.optionals
	p.unions += c.unions
	p.levels = max(p.levels, p.level+c.levels)
	p.limit(s, p.optionals, p.maxOptionals, "optional properties", "make some required, or split the type")
	p.limit(s, p.unions, p.maxUnions, "unions and nullable values", "make some plain, or split the type")
	p.limit(s, p.levels, p.maxLevels, "levels of nesting", "flatten the type")
}

// measure returns the cost of what write prints.
func (p *printer) measure(write func()) cost {
	before := p.cost
	p.levels = p.level
	write()
	c := cost{p.optionals - before.optionals, p.unions - before.unions, p.levels - p.level}
	p.levels = max(p.levels, before.levels)
	return c
}

// nest runs write one level down. Lists count too, to be safe.
func (p *printer) nest(s *shape, write func()) {
	p.spend(s, cost{levels: 1})
	p.level++
	write()
	p.level--
}

func (p *printer) countProperty(prop property) {
	p.properties++
	p.limit(prop.shape, p.properties, p.maxProperties, "properties", "split the type")
	p.countName(prop.shape, prop.name)
	if !prop.required {
		p.spend(prop.shape, cost{optionals: 1})
	}
}

// countName counts bytes, which are never fewer than characters.
func (p *printer) countName(s *shape, name string) {
	p.nameCharacters += len(name)
	p.limit(s, p.nameCharacters, p.maxNameCharacters, "characters of names and enum values", "shorten them, or split the type")
}

func (p *printer) countEnum(s *shape) {
	const remedy = "use a plain string and check it in code"
	before := p.nameCharacters
	for _, v := range s.enum {
		p.countName(s, v.raw)
	}
	p.enumValues += len(s.enum)
	p.limit(s, p.enumValues, p.maxEnumValues, "enum values", remedy)
	if len(s.enum) > p.longEnum {
		p.limit(s, p.nameCharacters-before, p.maxLongEnumCharacters, "characters in a long enum", remedy)
	}
}

func (p *printer) refuseCycle(s *shape) {
	if p.recursion == noRecursion {
		p.refuse(s, "%s's strict mode takes no recursion; use a flat list with ids")
	} else {
		p.refuse(s, "%s takes recursion only through optional properties; make one on this cycle optional")
	}
}

// forbiddenCycles returns references without which no cycle breaks the rule.
func forbiddenCycles(root *definition, rule recursion) map[*shape]bool {
	if rule == anyRecursion {
		return nil
	}
	cut := map[*shape]bool{}
	open := map[*definition]bool{} // has every definition visited
	queue := []*shape{{ref: root}}
	var visit func(s *shape)
	visit = func(s *shape) {
		if s == nil {
			return
		}
		if isOpen, visited := open[s.ref]; visited {
			cut[s] = cut[s] || isOpen
		} else if s.ref != nil {
			open[s.ref] = true
			visit(s.ref.shape)
			open[s.ref] = false
		}
		for _, child := range slices.Concat(s.variants, s.prefix, []*shape{s.items, s.extras}) {
			visit(child)
		}
		for _, prop := range s.properties {
			if prop.required || rule == noRecursion {
				visit(prop.shape)
			} else {
				queue = append(queue, prop.shape)
			}
		}
	}
	for i := 0; i < len(queue); i++ {
		visit(queue[i])
	}
	return cut
}
