package schemafile

import (
	"encoding/json"
	"go/token"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
)

// These bounds are arbitrary, and far beyond what a real schema needs.
const (
	maxDepth    = 500
	maxExponent = 400
	maxDigits   = 1000
)

// kind is a JSON type, spelt as messages name it.
type kind string

const (
	null    kind = "null"
	boolean kind = "true or false"
	number  kind = "a number"
	text    kind = "a string"
	list    kind = "a list"
	object  kind = "an object"
)

// value is a piece of a JSON or YAML file, with its order and position kept.
type value struct {
	pos      token.Position
	kind     kind
	text     string            // a string's content, or another scalar's JSON
	children []*value          // of a list or an object
	members  map[string]*value // an object's children by key

	parent *value
	key    string // in the parent, if that is an object

	resource *resource // set once the value is known to be a schema
}

// get returns an object's member, or nil. Like is, it accepts a nil v, so calls can be chained.
func (v *value) get(key string) *value {
	if v == nil {
		return nil
	}
	return v.members[key]
}

func (v *value) is(k kind) bool { return v != nil && v.kind == k }

func (v *value) isTrue() bool { return v.is(boolean) && v.text == "true" }

// content returns a string's content, and "" for anything else.
func (v *value) content() string {
	if v.is(text) {
		return v.text
	}
	return ""
}

// parts returns the children of v if it is of kind k.
func (v *value) parts(k kind) []*value {
	if v.is(k) {
		return v.children
	}
	return nil
}

// describe names v in a message.
func (v *value) describe() string {
	if v.kind == boolean {
		return v.text
	}
	return string(v.kind)
}

func (v *value) addItem(child *value) {
	child.parent = v
	v.children = append(v.children, child)
}

func (v *value) addMember(key string, at token.Position, child *value) error {
	if first := v.members[key]; first != nil {
		return schema.Errorf(at, "the key %q is already used at line %d; remove one of the two", key, first.pos.Line)
	}
	if v.members == nil {
		v.members = map[string]*value{}
	}
	child.key = key
	v.members[key] = child
	v.addItem(child)
	return nil
}

func newNumber(pos token.Position, literal string) (*value, error) {
	_, exponent, _ := strings.Cut(strings.ToLower(literal), "e")
	power, _ := strconv.Atoi(exponent) // Zero when absent, the nearest int on overflow.
	if len(literal) > maxDigits || power > maxExponent || power < -maxExponent {
		return nil, schema.Errorf(pos, "this number is out of range; use at most %d digits and an exponent within ±%d", maxDigits, maxExponent)
	}
	return &value{pos: pos, kind: number, text: literal}, nil
}

func tooDeep(pos token.Position) error {
	return schema.Errorf(pos, "values are nested more than %d deep; move some into $defs", maxDepth)
}

// rat returns the exact value of a number.
func (v *value) rat() *big.Rat {
	r, _ := new(big.Rat).SetString(v.text)
	return r
}

// raw returns v as compact JSON in source order, or nil for a nil v.
func (v *value) raw() json.RawMessage {
	if v == nil {
		return nil
	}
	return v.appendTo(nil, false)
}

// identity returns a string that is the same for values that JSON Schema calls equal.
func (v *value) identity() string { return string(v.appendTo(nil, true)) }

func (v *value) appendTo(out []byte, canonical bool) []byte {
	switch {
	case v.kind == text:
		return append(out, schema.Marshal(v.text)...)
	case v.kind == number && canonical:
		return append(out, v.rat().String()...)
	case v.kind == list:
		out = append(out, '[')
		for i, item := range v.children {
			if i > 0 {
				out = append(out, ',')
			}
			out = item.appendTo(out, canonical)
		}
		return append(out, ']')
	case v.kind == object:
		members := v.children
		if canonical {
			members = slices.SortedFunc(maps.Values(v.members), func(a, b *value) int { return strings.Compare(a.key, b.key) })
		}
		out = append(out, '{')
		for i, member := range members {
			if i > 0 {
				out = append(out, ',')
			}
			out = append(append(out, schema.Marshal(member.key)...), ':')
			out = member.appendTo(out, canonical)
		}
		return append(out, '}')
	}
	return append(out, v.text...)
}
