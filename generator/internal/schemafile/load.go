// Package schemafile reads JSON Schema and OpenAPI files, in JSON or YAML and
// of any draft from 4 to 2020-12, into [schema.Node] graphs.
//
// A file is parsed into a tree of values, its identifiers are indexed, and then
// only the values that a root reaches are converted. It never uses the network.
package schemafile

import (
	"go/token"
	"slices"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
)

// Load returns one root for each source, which is FILE or FILE#fragment
// relative to dir. The fragment is a JSON Pointer or an anchor. Roots share the
// nodes of the subschemas they have in common. The warnings name keywords that have no effect.
func Load(dir string, sources []string) (roots []*schema.Node, warnings []error, err error) {
	files := &fileSet{dir: dir}
	// All sources are opened first, so that each can refer to any other's $id.
	targets := make([]*value, len(sources))
	for i, source := range sources {
		name, fragment, _ := strings.Cut(source, "#")
		f, err := files.open(name, token.Position{})
		if err != nil {
			return nil, nil, err
		}
		if targets[i], err = find(f.root, fragment, token.Position{Filename: name}); err != nil {
			return nil, nil, err
		}
	}

	c := newConverter(files)
	c.sourceFiles = slices.Clone(files.files)
	roots = make([]*schema.Node, len(targets))
	for i, target := range targets {
		roots[i] = c.convertNamed(occurrence{source: target})
	}
	if err := c.finishConversion(); err != nil {
		return nil, nil, err
	}
	return roots, c.warnings.Errors, nil
}

// finishConversion runs the steps that need every node, and returns the first error of the conversion.
func (c *converter) finishConversion() error {
	if c.err != nil {
		return c.err
	}
	if err := checkCycles(c.converted); err != nil {
		return err
	}
	for _, u := range c.unions {
		if err := c.pinVariants(u); err != nil {
			return err
		}
	}
	return nil
}
