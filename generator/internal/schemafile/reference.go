package schemafile

import (
	"encoding/json/jsontext"
	"errors"
	"go/token"
	"net/url"
	"strconv"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
)

// resolve returns the schema that the string ref, written within r, refers to.
func (s *fileSet) resolve(ref *value, r *resource) (*value, error) {
	address, fragment, _ := strings.Cut(ref.text, "#")
	if address == "" {
		return find(r.root, fragment, ref.pos)
	}
	parsed, err := url.Parse(address)
	if err != nil {
		return nil, schema.Errorf(ref.pos, "%q is not a URL or a path: %v; correct the reference", address, errors.Unwrap(err))
	}
	uri := r.absolute(parsed).String()
	for _, f := range append([]*file{r.file}, s.files...) {
		if declared := f.ids[uri]; declared != nil {
			return find(declared, fragment, ref.pos)
		}
	}

	name := r.fileName(parsed)
	if name == "" || parsed.Host != "" && !s.exists(name) {
		return nil, schema.Errorf(ref.pos, "no loaded file has the $id %s, and the network is never used; save that schema in a file and refer to it by its relative path", address)
	}
	f, err := s.open(name, ref.pos)
	if err != nil {
		return nil, err
	}
	return find(f.root, fragment, ref.pos)
}

// find returns the schema that a fragment, percent-encoded or not, picks from root.
func find(root *value, fragment string, wanted token.Position) (*value, error) {
	for _, spelling := range []string{unescape(fragment), fragment} {
		if v := lookup(root, spelling); v != nil {
			// A pointer can lead into an unknown keyword, which indexing passed by.
			enclosing := v
			for enclosing.resource == nil {
				enclosing = enclosing.parent
			}
			index(v, enclosing.resource)
			return v, nil
		}
	}
	if !strings.HasPrefix(fragment, "/") {
		return nil, schema.Errorf(wanted, "%s has no anchor %q; declare it with $anchor, or use a pointer such as #/$defs/Name", root.pos.Filename, fragment)
	}
	if root.parent != nil {
		return nil, schema.Errorf(wanted, "there is nothing at #%s in the schema at %s, whose id makes pointers start from it; correct the pointer or remove that id", fragment, root.pos)
	}
	return nil, schema.Errorf(wanted, "there is nothing at #%s in %s; correct the pointer", fragment, root.pos.Filename)
}

// unescape decodes a fragment, unless it has a percent sign that is no escape.
func unescape(fragment string) string {
	if decoded, err := url.PathUnescape(fragment); err == nil {
		return decoded
	}
	return fragment
}

func lookup(v *value, fragment string) *value {
	if fragment == "" || fragment == "/" && v.get("") == nil { // Many write "#/" for "#".
		return v
	}
	if !strings.HasPrefix(fragment, "/") {
		return v.resource.anchors[fragment]
	}
	for step := range jsontext.Pointer(fragment).Tokens() {
		if i, err := strconv.Atoi(step); err == nil && 0 <= i && i < len(v.parts(list)) {
			v = v.children[i]
		} else {
			v = v.get(step)
		}
	}
	return v
}

// references converts $ref and its dynamic kin. A node has room for one, so others join allOf.
func (r reader) references(n *schema.Node) {
	for _, keyword := range []string{"$ref", "$dynamicRef", "$recursiveRef"} {
		ref := r.typed(keyword, text)
		if ref == nil {
			continue
		}
		holder := n
		if n.Ref != nil || n.Metaschema != "" {
			holder = &schema.Node{Pos: ref.pos}
			n.AllOf = append(n.AllOf, holder)
		}
		if holder.Metaschema = metaschemaAt(ref.text); holder.Metaschema != "" {
			continue
		}
		target, err := r.files.resolve(ref, r.source.resource)
		if err != nil {
			r.fail(err)
			return
		}
		if keyword != "$ref" {
			target = r.scope.rebind(ref.text, target)
		}
		holder.Ref = r.convertReference(target)
	}
}
