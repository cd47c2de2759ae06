// Package dialect rewrites a JSON Schema into the subset that a provider enforces.
//
//	s, err := dialect.Convert(dialect.OpenAI, parser.Schema())
//	// Send s.JSON, with "strict" set to s.Strict.
//
// A constraint that the provider cannot take moves into the description; the
// parser still enforces it. Only two things change the shape of a reply, and the
// parser undoes both: null for an optional property, and a wrapped root.
package dialect

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
)

// Provider names a dialect.
type Provider string

// The providers whose dialects are known.
const (
	OpenAI    Provider = "openai"
	Anthropic Provider = "anthropic"
	Gemini    Provider = "gemini"
)

// Schema is a schema as one provider gets it.
type Schema struct {
	// JSON is compact, keeps the order of properties, and has an object at its root.
	JSON json.RawMessage
	// Strict says that the provider can enforce JSON. If not, JSON must be sent
	// without strict mode, or in the prompt.
	Strict bool
	// Wrapped says that the reply will be {"value": ...}, because the root is not
	// one object. It is the same for every provider.
	Wrapped bool
	// Pointer is where in the input strict mode failed, and Reason is what is
	// wrong there and what to do.
	Pointer, Reason string
}

// Convert rewrites a self-contained JSON Schema for p. It fails only for an
// unknown provider, a document that is no schema, or a reference that leads nowhere.
func Convert(p Provider, document []byte) (Schema, error) {
	strict, ok := rulesOf(p)
	if !ok {
		return Schema{}, fmt.Errorf("dialect: unknown provider %q; use %s, %s or %s", p, OpenAI, Anthropic, Gemini)
	}
	m, err := newModel(document)
	if err != nil {
		return Schema{}, fmt.Errorf("dialect: %w", err)
	}
	text, obstacle := m.print(strict)
	if obstacle == nil {
		return Schema{JSON: text, Strict: true, Wrapped: m.wrapped}, nil
	}
	text, _ = m.print(strict.relaxed())
	return Schema{JSON: text, Wrapped: m.wrapped, Pointer: obstacle.at.pointer(), Reason: obstacle.reason}, nil
}

const maxNameLength = 64

var illegalInName = regexp.MustCompile(`[^A-Za-z0-9_-]+`)

// Name makes a type's name legal for a response format or tool at every provider.
func Name(typeName string) string {
	name := strings.Trim(illegalInName.ReplaceAllString(typeName, "_"), "_-")
	if name == "" {
		return "response"
	}
	if name[0] <= '9' { // Gemini wants no digit first.
		name = "_" + name
	}
	return name[:min(len(name), maxNameLength)]
}
