package schemafile

import "github.com/structgen/structgen/generator/internal/schema"

// converter turns values into nodes. It keeps its first error, and then does no more.
type converter struct {
	files     *fileSet
	nodes     map[occurrence]*schema.Node
	sources   map[*schema.Node]*value
	converted []*schema.Node // in order, so that errors are repeatable
	scopes    map[scope]*scope
	unions    []taggedUnion // inner ones first
	err       error

	sourceFiles []*file // those of the roots
	hierarchies map[*value]*hierarchy
	warnings    schema.WarningList
}

// occurrence is a schema in one dynamic scope.
type occurrence struct {
	source *value
	scope  *scope
	isBase bool // the parent of a hierarchy, without its subtypes
}

func newConverter(files *fileSet) *converter {
	return &converter{
		files:   files,
		nodes:   map[occurrence]*schema.Node{},
		sources: map[*schema.Node]*value{},
		scopes:  map[scope]*scope{},

		hierarchies: map[*value]*hierarchy{},
	}
}

func (c *converter) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// convertNamed converts a root or the target of a reference.
func (c *converter) convertNamed(at occurrence) *schema.Node {
	n := c.convert(at)
	n.Name, n.Nested = nameOf(at.source), isNested(at.source)
	return n
}

func (c *converter) node(v *value, outer *scope) *schema.Node {
	return c.convert(occurrence{source: v, scope: outer})
}

// convert takes an occurrence whose scope is the one outside its source.
func (c *converter) convert(at occurrence) *schema.Node {
	v := at.source
	if !v.is(object) && !v.is(boolean) {
		c.fail(schema.Errorf(v.pos, `expected a schema, found %s; write an object such as {"type": "string"}`, v.kind))
		return &schema.Node{}
	}
	at.scope = c.enter(at.scope, v.resource)
	if n := c.nodes[at]; n != nil {
		return n
	}
	n := &schema.Node{Pos: v.pos}
	c.nodes[at], c.sources[n] = n, v
	c.converted = append(c.converted, n)

	switch {
	case c.err != nil:
	case v.is(boolean):
		n.Never = !v.isTrue()
	case isOpenAPI(v):
		c.fail(notASchema(v))
	default:
		reader{c, at, v.resource.file.draft}.read(n)
	}
	return n
}
