package dialect

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"math"
	"net/url"
	"strconv"
	"strings"
)

// value is a JSON value that remembers the order of its keys, which a map would
// lose. The methods that look inside take nil for an absent value.
type value struct {
	raw      string
	offset   int // identifies it within the document
	parent   *value
	key      string // or index
	children []*value
	byKey    map[string]*value
}

func parse(document []byte) (*value, error) {
	var compact bytes.Buffer
	if err := json.Compact(&compact, document); err != nil {
		return nil, err
	}
	text := compact.String()
	decoder := json.NewDecoder(&compact)
	decoder.UseNumber()
	return read(decoder, text), nil
}

// read ignores errors, as text is known to be JSON.
func read(decoder *json.Decoder, text string) *value {
	v := &value{offset: int(decoder.InputOffset())}
	if token, _ := decoder.Token(); token == json.Delim('{') || token == json.Delim('[') {
		v.byKey = map[string]*value{}
		for decoder.More() {
			key := strconv.Itoa(len(v.children))
			if token == json.Delim('{') {
				name, _ := decoder.Token()
				key, _ = name.(string)
			}
			child := read(decoder, text)
			child.parent, child.key = v, key
			v.children, v.byKey[key] = append(v.children, child), child
		}
		_, _ = decoder.Token()
	}
	v.raw = strings.TrimLeft(text[v.offset:decoder.InputOffset()], ",:")
	return v
}

func (v *value) get(key string) *value {
	if v == nil {
		return nil
	}
	return v.byKey[key]
}

func (v *value) list() []*value {
	if v == nil {
		return nil
	}
	return v.children
}

func (v *value) is(raw string) bool { return v != nil && v.raw == raw }

// text returns the string that v is, or else "".
func (v *value) text() (s string) {
	if v != nil && v.kind() == "string" {
		_ = json.Unmarshal([]byte(v.raw), &s)
	}
	return s
}

// kind returns the narrowest type that v has in JSON Schema.
func (v *value) kind() string {
	switch v.raw[0] {
	case '{':
		return "object"
	case '[':
		return "array"
	case '"':
		return "string"
	case 't', 'f':
		return "boolean"
	case 'n':
		return "null"
	}
	if n, _ := strconv.ParseFloat(v.raw, 64); n == math.Trunc(n) {
		return "integer"
	}
	return "number"
}

// canonical is the same for two spellings of one value.
func (v *value) canonical() string {
	var decoded any
	if json.Unmarshal([]byte(v.raw), &decoded) != nil {
		return v.raw
	}
	text, _ := json.Marshal(decoded)
	return string(text)
}

func (v *value) pointer() string {
	if v.parent == nil {
		return ""
	}
	return string(jsontext.Pointer(v.parent.pointer()).AppendToken(v.key))
}

// find follows the fragment of a reference down from v.
func (v *value) find(fragment string) *value {
	pointer, err := url.PathUnescape(fragment)
	if err != nil || pointer != "" && pointer[0] != '/' {
		return nil
	}
	for token := range jsontext.Pointer(pointer).Tokens() {
		v = v.get(token)
	}
	return v
}

func quote(s string) string {
	quoted, _ := jsonv2.Marshal(s, jsontext.EscapeForJS(true), jsontext.AllowInvalidUTF8(true)) // Every string can be encoded.
	return string(quoted)
}

// fields are the members of an object being written.
type fields []string

func (f *fields) add(key, raw string) { *f = append(*f, quote(key)+":"+raw) }
func (f fields) String() string       { return "{" + strings.Join(f, ",") + "}" }

func array(items []string) string { return "[" + strings.Join(items, ",") + "]" }

func raws(values []*value) []string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = v.raw
	}
	return texts
}
