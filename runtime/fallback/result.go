package fallback

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/structgen/structgen/runtime/schema"
)

// maxResultDepth stops the conversion of a value that refers to itself.
const maxResultDepth = 200

var resultRules sync.Map // of schema.Rule, by the text of the schema

// CheckResult returns an unmarshaler that decodes into the pointer target with its
// own method, then validates what that stored. It is for generated code.
func CheckResult(target any, schemaText string) json.Unmarshaler {
	return &checkedResult{target, schemaText}
}

type checkedResult struct {
	target     any
	schemaText string
}

func (c *checkedResult) UnmarshalJSON(data []byte) error {
	if err := json.Unmarshal(data, c.target); err != nil {
		return err
	}
	rule, isCached := resultRules.Load(c.schemaText)
	if !isCached {
		rule, _ = resultRules.LoadOrStore(c.schemaText, New(c.schemaText).At(""))
	}
	var call schema.Call
	var violations []string
	rule.(schema.Rule)(&call, convertResult(reflect.ValueOf(c.target), 0), func(pointer, expected string) {
		violations = append(violations, strings.TrimSpace(pointer+" expected "+expected))
	})
	if call.Err == nil && violations != nil {
		return errors.New(strings.Join(violations, "; "))
	}
	return call.Err
}

// convertResult returns v as an untyped JSON value, without calling any marshaler.
func convertResult(v reflect.Value, depth int) any {
	switch kind := v.Kind(); {
	case depth > maxResultDepth:
	case kind == reflect.Pointer:
		return convertResult(v.Elem(), depth+1)
	case kind == reflect.Bool:
		return v.Bool()
	case kind == reflect.String:
		return v.String()
	case v.CanInt():
		return json.Number(strconv.FormatInt(v.Int(), 10))
	case v.CanUint():
		return json.Number(strconv.FormatUint(v.Uint(), 10))
	case v.CanFloat():
		if text := strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits()); json.Valid([]byte(text)) { // NaN and the infinities are not.
			return json.Number(text)
		}
	case kind == reflect.Slice || kind == reflect.Array:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = convertResult(v.Index(i), depth+1)
		}
		return items
	case kind == reflect.Map:
		members := map[string]any{}
		for key, value := range v.Seq2() {
			members[fmt.Sprint(convertResult(key, depth+1))] = convertResult(value, depth+1)
		}
		return members
	case kind == reflect.Struct:
		return convertFields(v, depth)
	}
	return nil
}

// convertFields leaves out a nil pointer, slice or map, which stands for an absent key.
func convertFields(v reflect.Value, depth int) map[string]any {
	members := map[string]any{}
	for field, value := range v.Fields() {
		tag := strings.Split(field.Tag.Get("json"), ",")
		isNilable := slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map}, value.Kind())
		if field.Tag.Get("json") == "-" || !field.IsExported() && !field.Anonymous || isNilable && value.IsNil() {
			continue
		}
		converted := convertResult(value, depth+1)
		embedded, isObject := converted.(map[string]any)
		if !isObject || tag[0] != "" || !field.Anonymous && !slices.Contains(tag[1:], "embed") {
			members[cmp.Or(tag[0], field.Name)] = converted
			continue
		}
		for key, member := range embedded {
			if _, isShadowed := members[key]; !isShadowed {
				members[key] = member
			}
		}
	}
	return members
}
