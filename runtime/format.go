package runtime

import (
	"encoding/json"
	"strings"
)

// ResponseFormat marshals to OpenAI's response_format object. Tag a field of
// this type omitzero, and an unset format adds nothing to the request.
type ResponseFormat struct {
	Name   string
	Schema json.RawMessage
	Strict bool
}

// JSONSchemaFormat returns a strict format for a schema that has no parser.
// Package dialect can make the name and the schema fit strict mode.
func JSONSchemaFormat(name string, schema json.RawMessage) ResponseFormat {
	return ResponseFormat{Name: name, Schema: schema, Strict: true}
}

// IsZero reports whether f is unset.
func (f ResponseFormat) IsZero() bool { return f.Name == "" && len(f.Schema) == 0 }

// MarshalJSON writes the response_format object, or null if f is unset.
func (f ResponseFormat) MarshalJSON() ([]byte, error) {
	if f.IsZero() {
		return []byte("null"), nil
	}
	type schema struct {
		Name   string          `json:"name"`
		Schema json.RawMessage `json:"schema"`
		Strict bool            `json:"strict"`
	}
	return json.Marshal(struct {
		Type   string `json:"type"`
		Schema schema `json:"json_schema"`
	}{"json_schema", schema(f)})
}

// Tool marshals to an item of OpenAI's tools list.
type Tool struct {
	Name        string
	Description string
	Parameters  json.RawMessage
	Strict      bool
}

// MarshalJSON writes the function tool.
func (t Tool) MarshalJSON() ([]byte, error) {
	type function struct {
		Name        string          `json:"name"`
		Description string          `json:"description,omitempty"`
		Parameters  json.RawMessage `json:"parameters"`
		Strict      bool            `json:"strict"`
	}
	return json.Marshal(struct {
		Type     string   `json:"type"`
		Function function `json:"function"`
	}{"function", function(t)})
}

// ResponseFormat returns the schema of T in OpenAI's dialect. It is strict
// unless strict mode cannot take the type.
func (p *Parser[T]) ResponseFormat(opts ...Option) ResponseFormat { return p.request(opts).Format }

// Tool returns the definition of a function whose arguments are a T.
func (p *Parser[T]) Tool(opts ...Option) Tool {
	format := p.ResponseFormat(opts...)
	return Tool{Name: format.Name, Description: p.spec.Description, Parameters: format.Schema, Strict: format.Strict}
}

// Prompt returns compact format instructions, for a model that is sent no schema.
func (p *Parser[T]) Prompt(opts ...Option) string { return p.request(opts).instructions }

func (p *Parser[T]) request(opts []Option) Request { return p.newCall(opts).newRequest() }

// newRequest describes the expected value, without the fields that the caller supplies.
func (s *session) newRequest() Request {
	trusted := s.trustedValues
	var prompt strings.Builder
	for _, part := range s.spec.Prompt {
		if trusted[part.Key] == "" {
			prompt.WriteString(part.Text)
		}
	}
	return Request{
		Description:  s.spec.Description,
		Schema:       json.RawMessage(withoutKeys(s.spec.Schema, trusted, false)),
		Format:       ResponseFormat{s.spec.FormatName, json.RawMessage(withoutKeys(s.spec.FormatSchema, trusted, s.spec.Wrapped)), s.spec.FormatStrict},
		instructions: prompt.String(),
	}
}
