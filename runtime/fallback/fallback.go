// Package fallback enforces the keywords that generated decoders do not, such as
// not, if and unevaluatedProperties, on a value that has already been coerced.
//
//	var rules = fallback.New(`{"dependentRequired":{"a":["b"]}}`)
//	rule := rules.At("")
//	rule(call, map[string]any{"a": true}, report) // report("/b", `the key "b", because "a" is present`)
//
// All the rules of one [schema.Call] together take time linear in the size of the value.
//
// It is for generated code, and a separate package because the validation
// library adds more than a megabyte to a program.
package fallback

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/structgen/structgen/runtime/schema"
)

// Schema is a JSON Schema document. It is safe for concurrent use.
type Schema struct {
	loadDocument func() (*document, error)
	compileMutex sync.Mutex
}

// New returns the schema for a document of draft 2020-12 that refers only to
// itself and to the drafts' metaschemas, with $ref. It is compiled on first use.
func New(text string) *Schema {
	return &Schema{loadDocument: sync.OnceValues(func() (*document, error) { return loadDocument(text) })}
}

// Compile returns the document's compilation error, if any.
func (s *Schema) Compile() error {
	_, _, err := s.compileSubschema("")
	return err
}

// At returns the rule for the subschema at a JSON Pointer. The rule reports at
// most 100 violations, sorted by pointer. If the subschema does not compile, every
// value is a violation. Once call.Err is set, it reports nothing.
func (s *Schema) At(pointer string) schema.Rule {
	return s.newRule(pointer, func(complete *jsonschema.Schema) *jsonschema.Schema { return complete })
}

// Rest is like [Schema.At], but omits the subschema's own common keywords,
// which the caller has already validated.
func (s *Schema) Rest(pointer string) schema.Rule {
	return s.newRule(pointer, omitCommonKeywords)
}

// omitCommonKeywords returns a copy, so that a reference to complete keeps every keyword.
func omitCommonKeywords(complete *jsonschema.Schema) *jsonschema.Schema {
	if complete.UnevaluatedProperties != nil || complete.UnevaluatedItems != nil { // They depend on all the others.
		return complete
	}
	s := *complete
	s.Types, s.Enum, s.Constant = nil, nil, nil
	s.Properties, s.Required, s.PatternProperties, s.AdditionalProperties, s.PropertyNames = nil, nil, nil, nil, nil
	s.PrefixItems, s.Items2020, s.UniqueItems = nil, nil, false
	// Each of these subschemas has its own rule if it needs one, except a metaschema.
	s.AllOf, s.AnyOf, s.OneOf = nil, nil, nil
	if s.Ref != nil && strings.HasPrefix(s.Ref.Location, documentURL) {
		s.Ref = nil
	}
	return &s
}

func (s *Schema) newRule(pointer string, selectKeywords func(*jsonschema.Schema) *jsonschema.Schema) schema.Rule {
	var (
		once     sync.Once
		doc      *document
		compiled *jsonschema.Schema
		err      error
	)
	return func(call *schema.Call, value any, report func(pointer, expected string)) {
		once.Do(func() {
			if doc, compiled, err = s.compileSubschema(pointer); err == nil {
				compiled = selectKeywords(compiled)
			}
		})
		if err != nil {
			report("", "a schema that compiles ("+err.Error()+")")
			return
		}
		for _, v := range doc.validateInstance(call, compiled, value) {
			report(v.pointer, v.formatExpected())
		}
	}
}

func (s *Schema) compileSubschema(pointer string) (*document, *jsonschema.Schema, error) {
	doc, err := s.loadDocument()
	if err != nil {
		return nil, nil, err
	}
	rewrittenPointer, ok := doc.rewrittenPointers[pointer]
	if !ok {
		return nil, nil, fmt.Errorf("no schema at %q", pointer)
	}
	tokens := strings.Split(rewrittenPointer, "/")
	for i, token := range tokens {
		tokens[i] = url.PathEscape(token)
	}
	s.compileMutex.Lock()
	defer s.compileMutex.Unlock()
	// An error leaves incomplete schemas in the compiler, so it is permanent.
	if doc.err != nil {
		return nil, nil, doc.err
	}
	compiled, err := doc.compiler.Compile(documentURL + "#" + strings.Join(tokens, "/"))
	doc.err = errors.Unwrap(err)
	return doc, compiled, doc.err
}
