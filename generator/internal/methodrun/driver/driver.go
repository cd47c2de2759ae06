// Package driver calls schema methods. Its source is compiled into a temporary
// program with the user's package, so it imports the standard library only.
package driver

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"
)

// The methods that invopop/jsonschema calls.
const (
	Schema   = "JSONSchema"
	Extend   = "JSONSchemaExtend"
	Alias    = "JSONSchemaAlias"
	Property = "JSONSchemaProperty"
	FieldDoc = "GetFieldDocString"
)

// Request is one call of a method on the zero value of a type.
type Request struct {
	Method   string
	Index    []int  // of the embedded struct that is the receiver, if any
	Argument string // a key, a field name or, for Extend, a schema
	// ReflectsType asks for invopop's schema of the whole type, which includes the effect of Method.
	ReflectsType bool
}

// Result is the outcome of a Request.
type Result struct {
	Before string // Extend's argument, as its library encodes it
	Value  string // a schema, or FieldDoc's text; empty if Property returned nil
	Error  string
}

// Reflector returns invopop's schema for a type.
type Reflector func(reflect.Type) any

// Run reads a request for each of receivers from the file os.Args[1], and writes the results to os.Args[2].
func Run(reflector Reflector, receivers ...reflect.Type) error {
	input, err := os.ReadFile(os.Args[1])
	if err != nil {
		return err
	}
	var requests []Request
	if err := json.Unmarshal(input, &requests); err != nil {
		return err
	}
	results := make([]Result, len(requests))
	for i, request := range requests {
		if results[i], err = callMethod(reflector, receivers[i], request); err != nil {
			results[i].Error = err.Error()
		}
	}
	output, err := json.Marshal(results)
	if err != nil {
		return err
	}
	return os.WriteFile(os.Args[2], output, 0o600)
}

func callMethod(reflector Reflector, receiver reflect.Type, request Request) (result Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	for _, i := range request.Index {
		if receiver = receiver.Field(i).Type; receiver.Kind() == reflect.Pointer {
			receiver = receiver.Elem()
		}
	}
	method := reflect.New(receiver).MethodByName(request.Method)
	var value any
	switch {
	case request.ReflectsType:
		// invopop would skip a method that takes another library's schema.
		if value = reflector(receiver); request.Method == Extend && method.Type().In(0) != reflect.TypeOf(value) {
			return result, fmt.Errorf("its parameter is a %s that is not invopop's", method.Type().In(0))
		}
	case request.Method == FieldDoc:
		return Result{Value: method.Interface().(func(string) string)(request.Argument)}, nil
	case request.Method == Property:
		alias := method.Interface().(func(string) any)(request.Argument)
		if alias == nil {
			return result, nil
		}
		value = reflector(reflect.TypeOf(alias))
	case request.Method == Alias:
		alias := method.Interface().(func() any)()
		if alias == nil {
			return result, errors.New("it returned nil")
		}
		value = reflector(reflect.TypeOf(alias))
	case request.Method == Extend:
		argument := reflect.New(method.Type().In(0).Elem())
		value = argument.Interface()
		if err := json.Unmarshal([]byte(request.Argument), value); err != nil {
			return result, err
		}
		if result.Before, err = encodeSchema(value); err != nil {
			return result, err
		}
		method.Call([]reflect.Value{argument})
	default:
		value = method.Call(nil)[0].Interface()
	}
	result.Value, err = encodeSchema(value)
	return result, err
}

func encodeSchema(value any) (string, error) {
	text, err := json.Marshal(value)
	if string(text) == "null" {
		return "", errors.New("it returned nil")
	}
	return string(text), err
}
