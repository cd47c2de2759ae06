package schemafile

import (
	"bytes"
	"encoding/json"
	"errors"
	"go/token"
	"strconv"

	"github.com/structgen/structgen/generator/internal/schema"
)

type jsonParser struct {
	data    []byte
	decoder *json.Decoder
	// The place last asked for. Counting on from it keeps a minified file linear.
	offset int
	pos    token.Position
}

func parseJSON(name string, data []byte) (*value, error) {
	p := &jsonParser{
		data:    data,
		decoder: json.NewDecoder(bytes.NewReader(data)),
		pos:     token.Position{Filename: name, Line: 1, Column: 1},
	}
	// Unlike the Decoder's, Unmarshal's offsets count from the start of the file.
	var syntax *json.SyntaxError
	if errors.As(json.Unmarshal(data, new(json.RawMessage)), &syntax) {
		return nil, schema.Errorf(p.advance(max(int(syntax.Offset)-1, 0)), "%v; correct the JSON, or name the file .yaml if it is YAML", syntax)
	}
	p.decoder.UseNumber()
	return p.value(0)
}

func (p *jsonParser) advance(offset int) token.Position {
	for _, r := range string(p.data[p.offset:offset]) {
		p.pos.Column++
		if r == '\n' {
			p.pos.Line++
			p.pos.Column = 1
		}
	}
	p.offset = offset
	return p.pos
}

// next returns a token and where it starts. It cannot fail, as the syntax has been checked.
func (p *jsonParser) next() (json.Token, token.Position) {
	rest := bytes.TrimLeft(p.data[p.decoder.InputOffset():], " \t\r\n,:")
	t, _ := p.decoder.Token()
	return t, p.advance(len(p.data) - len(rest))
}

func (p *jsonParser) value(depth int) (*value, error) {
	t, pos := p.next()
	if depth > maxDepth {
		return nil, tooDeep(pos)
	}
	switch t := t.(type) {
	case json.Delim:
		if t == '[' {
			return p.list(pos, depth)
		}
		return p.object(pos, depth)
	case json.Number:
		return newNumber(pos, string(t))
	case string:
		return &value{pos: pos, kind: text, text: t}, nil
	case bool:
		return &value{pos: pos, kind: boolean, text: strconv.FormatBool(t)}, nil
	}
	return &value{pos: pos, kind: null, text: "null"}, nil
}

func (p *jsonParser) list(pos token.Position, depth int) (*value, error) {
	v := &value{pos: pos, kind: list}
	for p.decoder.More() {
		item, err := p.value(depth + 1)
		if err != nil {
			return nil, err
		}
		v.addItem(item)
	}
	p.next()
	return v, nil
}

func (p *jsonParser) object(pos token.Position, depth int) (*value, error) {
	v := &value{pos: pos, kind: object}
	for p.decoder.More() {
		key, at := p.next()
		member, err := p.value(depth + 1)
		if err != nil {
			return nil, err
		}
		if err := v.addMember(key.(string), at, member); err != nil {
			return nil, err
		}
	}
	p.next()
	return v, nil
}
