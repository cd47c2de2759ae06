// Package verify holds what must be true of any parser on any text. It judges
// with encoding/json and santhosh v5, which share no code with the runtime.
package verify

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"reflect"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/structgen/structgen/runtime"
)

// Parser is a parser of any type.
type Parser struct {
	Parse   func(text string, opts ...runtime.Option) (any, error)
	Explain func(text string, opts ...runtime.Option) runtime.Report[any]
	// Stream passes on each partial value as JSON.
	Stream func(text string, chunk int, show func(json string, reset bool)) (any, error)
	Schema *jsonschema.Schema
}

// Erase hides the type of p.
func Erase[T any](p *runtime.Parser[T]) Parser {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat = true
	if err := compiler.AddResource("schema.json", bytes.NewReader(p.Schema())); err != nil {
		panic(err)
	}
	return Parser{
		Schema: compiler.MustCompile("schema.json"),
		Parse:  func(text string, opts ...runtime.Option) (any, error) { return p.Parse(text, opts...) },
		Explain: func(text string, opts ...runtime.Option) runtime.Report[any] {
			r := p.Explain(text, opts...)
			return runtime.Report[any]{Value: r.Value, Err: r.Err, Salvaged: r.Salvaged, Fixes: r.Fixes, Violations: r.Violations}
		},
		Stream: func(text string, chunk int, show func(string, bool)) (any, error) {
			for partial, err := range p.Stream(Chunks(text, chunk)) {
				if partial.Done {
					return partial.Value, err
				}
				if show != nil {
					show(JSON(partial.Value), partial.Reset)
				}
			}
			return nil, errors.New("the stream ended without Done")
		},
	}
}

// Chunks cuts text every size bytes.
func Chunks(text string, size int) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for i := 0; i < len(text) && yield(text[i:min(i+size, len(text))], nil); i += size {
			continue
		}
	}
}

// JSON marshals value without escaping HTML, or says why it cannot.
func JSON(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err.Error()
	}
	return strings.TrimSpace(out.String())
}

// Valid returns why text is no JSON that fits the schema, or nil.
func (p Parser) Valid(text string) error {
	var value any
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if !json.Valid([]byte(text)) || decoder.Decode(&value) != nil {
		return errors.New("invalid JSON")
	}
	return p.Schema.Validate(value)
}

// Consistent checks that Explain and Stream end as Parse does.
func (p Parser) Consistent(text string, chunkSizes ...int) error {
	value, err := p.Parse(text)
	same := func(other any, otherErr error) bool {
		return reflect.DeepEqual(value, other) && fmt.Sprint(err) == fmt.Sprint(otherErr)
	}
	report := p.Explain(text)
	if !same(report.Value, report.Err) {
		return fmt.Errorf("from Parse: %s, %w; from Explain: %s, %w", JSON(value), err, JSON(report.Value), report.Err)
	}
	if err == nil && len(report.Fixes) == 0 && !json.Valid([]byte(text)) {
		return errors.New("invalid JSON was read with no fix reported")
	}
	for _, fix := range report.Fixes {
		if fix.Start < 0 || fix.Start > fix.End || fix.End > len(text) {
			return fmt.Errorf("the fix %+v is outside the reply", fix)
		}
	}
	for _, v := range report.Violations {
		if v.Start < 0 || v.Start > v.End || v.End > len(text) {
			return fmt.Errorf("the violation %+v is outside the reply", v)
		}
	}
	for _, size := range chunkSizes {
		if streamed, streamErr := p.Stream(text, size, nil); !same(streamed, streamErr) {
			return fmt.Errorf("from Parse: %s, %w; in chunks of %d: %s, %w", JSON(value), err, size, JSON(streamed), streamErr)
		}
	}
	return nil
}
