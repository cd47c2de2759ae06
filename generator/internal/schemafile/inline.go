package schemafile

import (
	"go/token"
	"net/url"
	"slices"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
)

// ownExtensions are read into fields of a node, and so are no annotations.
var ownExtensions = []string{"x-lineage", "x-aliases", "x-enum-aliases", "x-grouped-number", "x-wrap-single", "x-enum-prefix"}

// LoadInline reads a JSON schema that the Go method at pos computed. Every node
// gets that position, and keeps the annotations that a struct tag can have too.
func LoadInline(text string, pos token.Position) (root *schema.Node, warnings []error, err error) {
	document, err := parseJSON(pos.Filename, []byte(text))
	if err != nil {
		return nil, nil, err
	}
	f := &file{root: document, draft: draftAt(document.get("$schema").content()), ids: map[string]*value{}}
	index(document, newResource(f, document, &url.URL{Scheme: "file", Path: "/"}, "."))
	c := newConverter(&fileSet{dir: ".", files: []*file{f}})
	root = c.convert(occurrence{source: document})
	if err := c.finishConversion(); err != nil {
		return nil, nil, err
	}
	for _, n := range c.converted {
		n.Pos = pos
		for _, member := range c.sources[n].parts(object) {
			isExtension := strings.HasPrefix(member.key, "x-") && !slices.Contains(ownExtensions, member.key)
			if isExtension || member.key == "readOnly" || member.key == "writeOnly" {
				n.Annotations = append(n.Annotations, schema.Annotation{Name: member.key, Value: member.raw()})
			}
		}
	}
	return root, c.warnings.Errors, nil
}
