package scan

import (
	"encoding"
	"encoding/json"

	"github.com/structgen/structgen/runtime/internal/literal"
	"github.com/structgen/structgen/runtime/schema"
)

// ReadAny reads any value as encoding/json does, except that a number that a float64 would corrupt is a json.Number.
func ReadAny[T any](r *Reader, v *T) { *v, _ = r.readAny().(T) }

func (r *Reader) readAny() any {
	switch r.peekKind() {
	case schema.KindObject:
		members := map[string]any{}
		for hasMember := r.enter('{', '}'); hasMember; hasMember = r.advance('}') {
			key, length := r.readString(), len(members)
			r.readColon()
			members[key] = r.readAny()
			r.Check(len(members) > length)
		}
		return members
	case schema.KindArray:
		items := []any{}
		for hasItem := r.enter('[', ']'); hasItem; hasItem = r.advance(']') {
			items = append(items, r.readAny())
		}
		return items
	case schema.KindString:
		return r.readString()
	case schema.KindNumber:
		return literal.DecodeUntypedNumber(r.readNumber())
	}
	if r.ReadNull() {
		return nil
	}
	var value bool
	ReadBool(r, &value)
	return value
}

// ReadRaw reads any value as it is written.
func ReadRaw[T ~[]byte | ~string](r *Reader, v *T) {
	start := r.offset
	if r.isTrusted {
		r.skipValue()
	} else {
		r.readAny() // For its check of duplicate keys.
	}
	if !r.isFailed {
		*v = T(r.text[start:r.offset])
	}
}

// ReadJSONUnmarshaler passes the next value to v.
func (r *Reader) ReadJSONUnmarshaler(v json.Unmarshaler) {
	var raw []byte
	if ReadRaw(r, &raw); !r.isFailed {
		r.failOn(v.UnmarshalJSON(raw))
	}
}

// ReadTextUnmarshaler passes the next string to v.
func (r *Reader) ReadTextUnmarshaler(v encoding.TextUnmarshaler) {
	if text := r.readString(); !r.isFailed {
		r.failOn(v.UnmarshalText([]byte(text)))
	}
}

func (r *Reader) failOn(err error) {
	if err != nil {
		r.err = err
		r.Fail()
	}
}

// ReadReference stores the value that a hook has already decoded, if a reference to one is next.
func ReadReference[T any](r *Reader, v *T) bool {
	index := r.readMarker(literal.ReferenceMarker)
	if index >= 0 {
		*v, _ = r.references[index].(T)
	}
	return index >= 0
}

// NewHook returns the hook for a type with an unmarshaler.
func NewHook[T any](decode func(*Reader, *T)) schema.Hook {
	return newHook(decode, func(*T) error { return nil })
}

// NewValidatingHook returns the hook for a type with a Validate method. Calling
// that through P lets it use its own parser without an initialization cycle.
func NewValidatingHook[T any, P interface {
	*T
	Validator
}](decode func(*Reader, *T)) schema.Hook {
	return newHook(decode, func(v *T) error { return P(v).Validate() })
}

func newHook[T any](decode func(*Reader, *T), validate func(*T) error) schema.Hook {
	return func(text string, references []any) (any, error) {
		var value T
		err := DecodeTrusted(text, references, &value, decode)
		if err == nil {
			err = validate(&value)
		}
		return value, err
	}
}
