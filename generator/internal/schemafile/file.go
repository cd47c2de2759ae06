package schemafile

import (
	"errors"
	"go/token"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/structgen/structgen/generator/internal/schema"
)

type file struct {
	path  string // absolute, to tell files apart; never shown
	root  *value
	draft draft
	ids   map[string]*value // the schemas that declare a URI
}

// fileSet reads each file once.
type fileSet struct {
	dir   string
	files []*file
}

func (s *fileSet) locate(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.dir, name)
}

func (s *fileSet) exists(name string) bool {
	_, err := os.Stat(s.locate(name))
	return err == nil
}

// open returns the named file. A failure to read it is reported at wanted.
func (s *fileSet) open(name string, wanted token.Position) (*file, error) {
	location, err := filepath.Abs(s.locate(name))
	if err != nil {
		return nil, err
	}
	for _, f := range s.files {
		if f.path == location {
			return f, nil
		}
	}

	data, err := os.ReadFile(location)
	var failure *fs.PathError
	if errors.As(err, &failure) {
		return nil, schema.Errorf(wanted, "cannot read %s: %v; check the path", name, failure.Err)
	}
	root, err := parse(name, data)
	if err != nil {
		return nil, err
	}
	f := &file{path: location, root: root, draft: draftAt(root.get("$schema").content()), ids: map[string]*value{}}
	if isOpenAPI(root) {
		f.draft = undeclared // Its $schema is for editors, and describes the document.
	}
	s.files = append(s.files, f)

	uri := &url.URL{Scheme: "file", Path: path.Join("/", filepath.ToSlash(location))}
	index(root, newResource(f, root, uri, filepath.Dir(name)))
	for _, component := range components(root).parts(object) {
		index(component, root.resource)
	}
	return f, nil
}

func parse(name string, data []byte) (*value, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(data) {
		return nil, schema.Errorf(token.Position{Filename: name}, "the file is not Unicode text; save it as UTF-8")
	}
	if isYAML(name) {
		return parseYAML(name, data)
	}
	return parseJSON(name, data)
}

func isYAML(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".yaml" || extension == ".yml"
}
