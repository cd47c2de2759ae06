package gotest

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func decodeTree(text string) (tree any, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&tree)
	return tree, err
}

func compile(schema []byte) *jsonschema.Schema {
	const url = "mem:///schema.json"
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat, compiler.ExtractAnnotations = true, true
	if err := compiler.AddResource(url, strings.NewReader(string(schema))); err != nil {
		panic(err)
	}
	return compiler.MustCompile(url)
}

// reference is what a parser should do in strict mode, made of the validator,
// encoding/json and the Validate methods. It uses no part of the runtime.
func reference[T any](schema *jsonschema.Schema, tree any) (value T, err error) {
	if err := schema.Validate(tree); err != nil {
		return value, err
	}
	data := must(json.Marshal(withKnownKeys(schema, tree, true)))
	switch target := any(&value).(type) {
	case *Shape:
		var decoded anyShape
		err = unmarshal(data, &decoded)
		*target = decoded.Shape
	case *Drawing:
		var decoded struct {
			Main, Cover anyShape
			Others      []anyShape
		}
		err = unmarshal(data, &decoded)
		*target = Drawing{Main: decoded.Main.Shape, Others: shapes(decoded.Others), Cover: decoded.Cover.Shape}
	default:
		err = unmarshal(data, &value)
	}
	if err != nil {
		return value, err
	}
	return value, validate(value)
}

// withKnownKeys copies a valid tree without its unknown keys, which
// encoding/json would match in any case, and with or without defaults.
func withKnownKeys(schema *jsonschema.Schema, tree any, defaults bool) any {
	if schema.Ref != nil {
		return withKnownKeys(schema.Ref, tree, defaults)
	}
	for _, branch := range schema.AnyOf {
		if branch.Validate(tree) == nil {
			return withKnownKeys(branch, tree, defaults)
		}
	}
	if items, ok := tree.([]any); ok && schema.Items2020 != nil {
		items = slices.Clone(items)
		for i := range items {
			items[i] = withKnownKeys(schema.Items2020, items[i], defaults)
		}
		return items
	}
	members, ok := tree.(map[string]any)
	others, isMap := schema.AdditionalProperties.(*jsonschema.Schema)
	if !ok || schema.Properties == nil && !isMap {
		return tree
	}
	known := map[string]any{}
	for key, property := range schema.Properties {
		if value, present := members[key]; present {
			known[key] = withKnownKeys(property, value, defaults)
		} else if defaults && property.Default != nil {
			known[key] = property.Default
		}
	}
	for key, value := range members {
		if isMap {
			known[key] = withKnownKeys(others, value, defaults)
		}
	}
	return known
}

var keepLongNumbers = jsonv2.WithUnmarshalers(jsonv2.UnmarshalFromFunc(func(decoder *jsontext.Decoder, v *any) error {
	if decoder.PeekKind() != '0' {
		return errors.ErrUnsupported
	}
	number := json.Number(must(decoder.ReadValue()))
	float, err := number.Float64()
	if *v = float; err != nil || max(float, -float) >= 1<<53 && !strings.ContainsAny(number.String(), ".eE") {
		*v = number
	}
	return nil
}))

// unmarshal is json.Unmarshal, except that 1.0 and 1e2 are integers, as in JSON Schema,
// and that an any keeps a number that a float64 would corrupt.
func unmarshal[T any](data []byte, value *T) error {
	var zero T
	*value = zero
	err := jsonv2.Unmarshal(data, value, json.DefaultOptionsV1(), keepLongNumbers)
	var mismatch *json.UnmarshalTypeError
	if !errors.As(err, &mismatch) || int(mismatch.Offset) > len(data) {
		return err
	}
	written := strings.TrimPrefix(mismatch.Value, "number ")
	before, found := strings.CutSuffix(string(data[:mismatch.Offset]), written)
	number, isNumber := new(big.Rat).SetString(written)
	if !found || !isNumber || !number.IsInt() || number.Num().String() == written {
		return err
	}
	return unmarshal([]byte(before+number.Num().String()+string(data[mismatch.Offset:])), value)
}

// anyShape decodes the union as one would by hand.
type anyShape struct{ Shape }

func (a *anyShape) UnmarshalJSON(data []byte) (err error) {
	switch data[0] {
	case '"':
		var caption Caption
		err = unmarshal(data, &caption)
		a.Shape = caption
	case '[':
		var path Path
		err = unmarshal(data, &path)
		a.Shape = path
	default:
		var object struct {
			Circle
			Members []anyShape
		}
		err = unmarshal(data, &object)
		if a.Shape = object.Circle; object.Kind == "group" {
			a.Shape = &Group{Kind: object.Kind, Members: shapes(object.Members)}
		}
	}
	if err != nil {
		return fmt.Errorf("in a shape: %s", err.Error()) // Its offset means nothing outside.
	}
	return nil
}

func shapes(decoded []anyShape) []Shape {
	if decoded == nil {
		return nil
	}
	all := []Shape{}
	for _, one := range decoded {
		all = append(all, one.Shape)
	}
	return all
}

// validate calls every Validate method in the sample types.
func validate(value any) error {
	booking, _ := value.(Booking)
	errs := []error{booking.Validate()}
	for _, stay := range booking {
		errs = append(errs, stay.Validate(), stay.From.Validate())
		if stay.To != nil {
			errs = append(errs, stay.To.Validate())
		}
		for key, night := range stay.Guests {
			errs = append(errs, key.Validate(), night.Validate())
		}
	}
	return errors.Join(errs...)
}

// same is reflect.DeepEqual, except for the spelling of raw JSON and the location behind a time's offset.
func same(a, b any) bool { return reflect.DeepEqual(normalized(a), normalized(b)) }

func normalized(value any) any {
	respell := func(raw json.RawMessage) json.RawMessage {
		if tree, err := decodeTree(string(raw)); err == nil {
			return must(json.Marshal(tree))
		}
		return raw
	}
	switch v := value.(type) {
	case Tagged:
		v.Object = respell(v.Object)
		return v
	case Encodings:
		v.Raw, v.RawList = respell(v.Raw), slices.Clone(v.RawList)
		for i, raw := range v.RawList {
			v.RawList[i] = respell(raw)
		}
		if v.MaybeRaw != nil {
			raw := respell(*v.MaybeRaw)
			v.MaybeRaw = &raw
		}
		times := fmt.Sprint(v.Time.Format(time.RFC3339Nano), v.Deadline != nil)
		if v.Deadline != nil {
			times += v.Deadline.Format(time.RFC3339Nano)
		}
		v.Time, v.Deadline = time.Time{}, nil
		return []any{v, times}
	}
	return value
}
