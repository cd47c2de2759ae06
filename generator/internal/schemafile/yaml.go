package schemafile

import (
	"bytes"
	"cmp"
	"errors"
	"go/token"
	"io"
	"regexp"

	"go.yaml.in/yaml/v4"

	"github.com/structgen/structgen/generator/internal/schema"
)

// Aliases of aliases grow exponentially, so what they copy is bounded, in rough bytes.
const (
	maxAliasBytes = 32 << 20
	bytesPerValue = 128
)

// yamlVersionDirective matches up to the minor version of a "%YAML 1.2" before the first document.
var yamlVersionDirective = regexp.MustCompile(`\A((?:(?:[ \t]*(?:#.*)?|%.*)\r?\n)*%YAML[ \t]+1\.)2\b`)

type yamlParser struct {
	name       string
	alias      *yaml.Node // the outermost one being expanded
	copied     int
	surrogates surrogateMask
}

func parseYAML(name string, data []byte) (*value, error) {
	// The library accepts only version 1.1. The versions differ in scalars, which convertScalar resolves.
	data = yamlVersionDirective.ReplaceAll(data, []byte("${1}1"))
	data, surrogates := maskSurrogates(data)
	p := &yamlParser{name: name, surrogates: surrogates}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	var root *yaml.Node
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, convertYAMLError(name, data, err)
		}
		switch content := document.Content[0]; {
		case content.ShortTag() == "!!null": // What a stray "---" leaves.
		case root != nil:
			return nil, schema.Errorf(p.position(content), "a second YAML document starts here; give it a file of its own")
		default:
			root = content
		}
	}
	if root == nil {
		return nil, schema.Errorf(token.Position{Filename: name}, "the file is empty; write a schema in it")
	}
	return p.value(root, 0)
}

func convertYAMLError(name string, data []byte, err error) error {
	line, message := 0, err.Error()
	if loadErr, ok := errors.AsType[*yaml.LoadError](err); ok {
		line, message = loadErr.Mark.Line, loadErr.Message
		if loadErr.Stage == yaml.ScannerStage { // The context is the start of the invalid token.
			line = cmp.Or(loadErr.ContextMark.Line, line)
		}
		// The library locates the end of the file after its last line.
		line = min(line, 1+bytes.Count(bytes.TrimSuffix(data, []byte("\n")), []byte("\n")))
	}
	return schema.Errorf(token.Position{Filename: name, Line: line}, "%s; correct the YAML", message)
}

func (p *yamlParser) position(n *yaml.Node) token.Position {
	return token.Position{Filename: p.name, Line: n.Line, Column: n.Column}
}

func (p *yamlParser) value(n *yaml.Node, depth int) (*value, error) {
	if p.alias != nil {
		p.copied += bytesPerValue + len(n.Value)
		if p.copied > maxAliasBytes || depth > maxDepth {
			return nil, schema.Errorf(p.position(p.alias), "the alias *%s contains itself or expands too far; use $ref instead", p.alias.Value)
		}
	}
	if depth > maxDepth {
		return nil, tooDeep(p.position(n))
	}
	switch n.Kind {
	case yaml.AliasNode:
		if p.alias == nil {
			p.alias = n
			defer func() { p.alias = nil }()
		}
		return p.value(n.Alias, depth)
	case yaml.SequenceNode:
		return p.list(n, depth)
	case yaml.MappingNode:
		return p.object(n, depth)
	}
	return p.convertScalar(n)
}

func (p *yamlParser) list(n *yaml.Node, depth int) (*value, error) {
	v := &value{pos: p.position(n), kind: list}
	for _, child := range n.Content {
		item, err := p.value(child, depth+1)
		if err != nil {
			return nil, err
		}
		v.addItem(item)
	}
	return v, nil
}

func (p *yamlParser) object(n *yaml.Node, depth int) (*value, error) {
	written := map[string]bool{} // These keys beat merged ones, wherever they stand.
	for i := 0; i < len(n.Content); i += 2 {
		written[p.surrogates.unmask(cmp.Or(n.Content[i].Alias, n.Content[i]))] = true
	}
	v := &value{pos: p.position(n), kind: object}
	for i := 0; i < len(n.Content); i += 2 {
		key, at := cmp.Or(n.Content[i].Alias, n.Content[i]), p.position(n.Content[i])
		member, err := p.value(n.Content[i+1], depth+1)
		switch {
		case err != nil:
		case key.Kind != yaml.ScalarNode:
			err = schema.Errorf(at, "this key is a list or an object; use a string")
		case key.ShortTag() == "!!merge":
			err = merge(v, member, written)
		default: // A key such as 404 or true is the text that was written.
			err = v.addMember(p.surrogates.unmask(key), at, member)
		}
		if err != nil {
			return nil, err
		}
	}
	return v, nil
}

// merge applies a "<<" key, whose value is an object or a list of them.
func merge(into, from *value, written map[string]bool) error {
	sources := []*value{from}
	if from.is(list) {
		sources = from.children
	}
	for _, source := range sources {
		if !source.is(object) {
			return schema.Errorf(source.pos, "<< merges only objects; give it the alias of one")
		}
		for _, member := range source.children {
			if !written[member.key] {
				_ = into.addMember(member.key, member.pos, member) // Of two sources, the earlier wins.
			}
		}
	}
	return nil
}
