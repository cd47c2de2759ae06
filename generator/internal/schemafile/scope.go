package schemafile

import (
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
)

// maxScopes stops resources that all refer to one another from multiplying without end.
const maxScopes = 256

// scope is a dynamic scope: those resources on the way to a schema that bound a
// dynamic anchor first. It is nil unless dynamic anchors are in use. Converting
// a schema once for each scope turns dynamic references into plain ones.
type scope struct {
	outer    *scope
	resource *resource
}

// enter returns the scope within r. Equal scopes are the same pointer.
func (c *converter) enter(outer *scope, r *resource) *scope {
	for name := range r.dynamic {
		if outer.anchor(name) != nil {
			continue
		}
		inner := scope{outer, r}
		if c.scopes[inner] == nil {
			c.scopes[inner] = &inner
		}
		if len(c.scopes) > maxScopes {
			c.fail(schema.Errorf(r.root.pos, "dynamic anchors combine in more than %d ways; replace some with $anchor and $ref", maxScopes))
		}
		return c.scopes[inner]
	}
	return outer
}

// anchor returns the outermost schema with the named dynamic anchor, or nil.
func (s *scope) anchor(name string) *value {
	var outermost *value
	for ; s != nil; s = s.outer {
		if v := s.resource.dynamic[name]; v != nil {
			outermost = v
		}
	}
	return outermost
}

// rebind returns what a dynamic reference means in s, given what it would mean as a $ref.
func (s *scope) rebind(ref string, target *value) *value {
	_, name, _ := strings.Cut(ref, "#")
	if outermost := s.anchor(name); outermost != nil && target.resource.dynamic[name] == target {
		return outermost
	}
	return target
}
