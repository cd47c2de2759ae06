package runtime

import (
	"encoding/json"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/internal/pipeline"
	"github.com/structgen/structgen/runtime/schema"
)

// Lineage makes the non-zero lineage fields of trusted overrule the model.
// They satisfy "required", and are left out of the schema and prompt that are
// sent. Passed to another parser, the option is an error, and so is a value
// that breaks the schema.
func (p *Parser[T]) Lineage(trusted T) Option { return trust(&p.spec, &trusted) }

// trustedLineage is what one Lineage option holds.
type trustedLineage struct {
	spec   *schema.Spec
	values map[string]string
	err    error
}

func trust(spec *schema.Spec, trusted any) Option {
	given, err := json.Marshal(trusted)
	values, zeros := findLineage(spec, string(given)), findLineage(spec, marshalZero(trusted))
	maps.DeleteFunc(values, func(key, value string) bool { return value == zeros[key] })
	for _, value := range values {
		// encoding/json writes U+FFFD for invalid UTF-8, and a custom marshaler may escape it.
		if strings.Contains(value, "\ufffd") || strings.Contains(strings.ReplaceAll(value, `\\`, ""), `\ufffd`) {
			err = errors.New("an identifier is not valid UTF-8, or has U+FFFD in it")
		}
	}
	return func(c *config) { c.trusted = append(c.trusted, trustedLineage{spec, values, err}) }
}

// findLineage returns the lineage fields in a JSON object that are not null.
func findLineage(spec *schema.Spec, object string) map[string]string {
	fields := map[string]string{}
	for _, m := range members(object) {
		if slices.Contains(spec.Lineage, m.key) && m.value != "null" {
			fields[m.key] = m.value
		}
	}
	return fields
}

// marshalZero returns the JSON of the zero value of what v points to: in a union, of its variant.
func marshalZero(v any) string {
	value := reflect.ValueOf(v)
	for (value.Kind() == reflect.Pointer || value.Kind() == reflect.Interface) && !value.IsNil() {
		value = value.Elem()
	}
	zero, _ := json.Marshal(reflect.New(value.Type()).Interface()) // Then no field counts as zero.
	return string(zero)
}

// applyTrustedLineage applies the Lineage options. Of two values for a key, the later holds.
func (s *session) applyTrustedLineage() {
	for _, t := range s.trusted {
		switch {
		case t.spec != s.spec:
			s.optionErr = fmt.Errorf("the Lineage option is from the parser of %s", t.spec.Name)
		case t.err != nil:
			s.optionErr = fmt.Errorf("the value of the Lineage option does not marshal: %w", t.err)
		default:
			s.Overrides = mergeMaps(s.Overrides, t.values)
		}
	}
	s.trustedValues = s.Overrides
}

// mergeMaps returns a new map in which over has the last word, or nil for an empty one.
func mergeMaps(under, over map[string]string) map[string]string {
	if len(under)+len(over) == 0 {
		return nil
	}
	all := map[string]string{}
	maps.Copy(all, under)
	maps.Copy(all, over)
	return all
}

// findInvalidOverride returns the index of a violation that is about one of
// overrides, and so not about anything that the model wrote, or -1.
func findInvalidOverride(result *pipeline.Result, overrides map[string]string) int {
	return slices.IndexFunc(result.Violations, func(v Violation) bool {
		return result.Cause == diagnostic.Invalid && overrides[cutFirstKey(v.Path)] != "" && v.End == 0
	})
}

// cutFirstKey returns the first key of a JSON Pointer.
func cutFirstKey(pointer string) string {
	for key := range jsontext.Pointer(pointer).Tokens() {
		return key
	}
	return ""
}
