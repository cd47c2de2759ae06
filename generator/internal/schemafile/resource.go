package schemafile

import (
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Where subschemas are found. An $id anywhere else, as in a default, is only data.
var (
	holdSchemas = []string{
		"additionalItems", "additionalProperties", "allOf", "anyOf", "contains", "contentSchema", "else", "if",
		"items", "not", "oneOf", "prefixItems", "propertyNames", "then", "unevaluatedItems", "unevaluatedProperties",
	}
	holdNamedSchemas = []string{"$defs", "definitions", "dependencies", "dependentSchemas", "patternProperties", "properties"}
)

// resource is a file, or a schema with an $id: what its references are relative to.
type resource struct {
	file    *file
	root    *value
	uri     *url.URL
	folder  string // where its relative references are on disk, as the user would spell it
	anchors map[string]*value
	// dynamic has the dynamic anchors. $recursiveAnchor is the one with no name.
	dynamic map[string]*value
}

func newResource(f *file, root *value, uri *url.URL, folder string) *resource {
	declare(f.ids, uri.String(), root)
	return &resource{file: f, root: root, uri: uri, folder: folder, anchors: map[string]*value{}, dynamic: map[string]*value{}}
}

// declare lets the first use of a name win, since real schemas repeat ids.
func declare(names map[string]*value, name string, v *value) {
	if names[name] == nil {
		names[name] = v
	}
}

// index records the identifiers of v and its subschemas, which lie within r.
// Malformed ones are skipped: they matter only to a reference, which then fails.
func index(v *value, r *resource) {
	if v.resource != nil {
		return
	}
	v.resource = identify(v, r)
	for _, member := range v.parts(object) {
		switch holds := slices.Contains(holdSchemas, member.key); {
		case holds && !member.is(list):
			index(member, v.resource)
		case holds, slices.Contains(holdNamedSchemas, member.key):
			for _, child := range member.children {
				index(child, v.resource)
			}
		}
	}
}

// identify declares the names of v, and returns r or the resource that v starts.
func identify(v *value, r *resource) *resource {
	d := r.file.draft
	id, otherID := d.keyword(v, "$id"), v.get("id")
	if d == draft4 {
		id, otherID = d.keyword(v, "id"), v.get("$id")
	}

	address, idAnchor, _ := strings.Cut(id.content(), "#")
	if ref, err := url.Parse(address); err == nil && address != "" {
		if uri := r.absolute(ref); uri.String() != r.uri.String() {
			folder := r.folder
			if v.parent != nil && isRelativePath(ref) {
				folder = filepath.Join(folder, path.Dir(ref.Path))
			}
			r = newResource(r.file, v, uri, folder)
		}
	}
	// The spelling of another draft can be referred to, but must not move the base.
	address, otherAnchor, _ := strings.Cut(otherID.content(), "#")
	if ref, err := url.Parse(address); err == nil && address != "" {
		declare(r.file.ids, r.absolute(ref).String(), v)
	}

	dynamicAnchor := d.keyword(v, "$dynamicAnchor").content()
	for _, anchor := range []string{idAnchor, otherAnchor, v.get("$anchor").content(), dynamicAnchor} {
		if anchor != "" {
			declare(r.anchors, anchor, v)
		}
	}
	if dynamicAnchor != "" {
		declare(r.dynamic, dynamicAnchor, v)
	}
	if v == r.root && d.keyword(v, "$recursiveAnchor").isTrue() {
		declare(r.dynamic, "", v)
	}
	return r
}

func (r *resource) absolute(ref *url.URL) *url.URL {
	if ref.IsAbs() || r.uri.Opaque == "" {
		return r.uri.ResolveReference(ref)
	}
	// A URN has no path to be relative to.
	return &url.URL{Scheme: r.uri.Scheme, Opaque: r.uri.Opaque + "/" + ref.String()}
}

// fileName returns the file that ref would mean, supposing that files lie on
// disk as their URLs do on the web, or "" if ref leads elsewhere.
func (r *resource) fileName(ref *url.URL) string {
	if isRelativePath(ref) {
		return filepath.Join(r.folder, ref.Path)
	}
	uri := r.absolute(ref)
	folder, _ := path.Split(r.uri.Path)
	if rest, ok := strings.CutPrefix(uri.Path, folder); ok && rest != "" && uri.Host == r.uri.Host {
		return filepath.Join(r.folder, rest)
	}
	if uri.Scheme == "file" && uri.Host == "" {
		return filepath.FromSlash(uri.Path)
	}
	return ""
}

func isRelativePath(ref *url.URL) bool {
	return !ref.IsAbs() && ref.Host == "" && !path.IsAbs(ref.Path)
}
