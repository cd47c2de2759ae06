// Package encode lets encoding/json handle the declared types that struct tags
// cannot describe: tuples, unions, extra properties and odd keys. It is for generated code.
package encode

import (
	"encoding/json"
	"encoding/json/jsontext"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/scan"
	"github.com/structgen/structgen/runtime/schema"
)

// Member is a property or an item.
type Member struct {
	Key      string
	Value    any  // a pointer to the field, so that an interface that holds zero is not taken for nil
	Optional bool // it is absent when the field is zero
}

func (m Member) absent() bool { return m.Optional && reflect.ValueOf(m.Value).Elem().IsZero() }

// Object writes the fields of a struct, then members, then extra in the order of its keys.
func Object[V any](fields any, extra map[string]V, members ...Member) ([]byte, error) {
	out, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	out = out[:len(out)-1]
	for _, key := range slices.Sorted(maps.Keys(extra)) {
		members = append(members, Member{Key: key, Value: extra[key]})
	}
	for _, m := range slices.DeleteFunc(members, Member.absent) {
		value, err := json.Marshal(m.Value)
		if err != nil {
			return nil, err
		}
		if len(out) > 1 {
			out = append(out, ',')
		}
		out, _ = jsontext.AppendQuote(out, m.Key) // It replaces invalid UTF-8, as encoding/json does.
		out = append(append(out, ':'), value...)
	}
	return append(out, '}'), nil
}

// Tuple writes members up to the last that is present, then rest.
func Tuple[V any](rest []V, members ...Member) ([]byte, error) {
	for len(rest) == 0 && len(members) > 0 && members[len(members)-1].absent() {
		members = members[:len(members)-1]
	}
	items := make([]any, 0, len(members)+len(rest))
	for _, m := range members {
		items = append(items, m.Value)
	}
	for _, item := range rest {
		items = append(items, item)
	}
	return json.Marshal(items)
}

// Unmarshal reads data into v with no leniency. As is the custom, null changes nothing.
func Unmarshal[T any](data []byte, v *T, decode func(*scan.Reader, *T), t *schema.Type) error {
	if string(data) == "null" {
		return nil
	}
	parser := runtime.NewParser(decode, schema.Spec{Name: fmt.Sprintf("%T", *v), Type: t})
	value, err := parser.Parse(string(data), runtime.Strict(), runtime.MaxBytes(len(data)))
	if err == nil {
		*v = value
	}
	return err
}
