// Package adapter is the part of an adapter that needs no SDK: deciding what to
// send, and putting a reply together.
package adapter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/dialect"
	"github.com/structgen/structgen/runtime/provider"
)

// The roles of a [runtime.Message].
const (
	System    = "system"
	User      = "user"
	Assistant = "assistant"
)

// Plan is what to send for one request.
type Plan struct {
	// Mode is Native, Tool or Prompt. It is Prompt also if the provider cannot take the type.
	Mode        provider.Mode
	Messages    []runtime.Message
	Format      runtime.ResponseFormat // in the provider's dialect
	Description string
	// ToolName is the name by which the parser knows the answer tool. Format.Name is its normalized form.
	ToolName string
}

// NewPlan decides how a request goes to a provider.
func NewPlan(to dialect.Provider, mode provider.Mode, request runtime.Request) (Plan, error) {
	if mode < provider.Native || mode > provider.NativeAndPrompt {
		return Plan{}, fmt.Errorf("the adapter's Mode is %d, which is not a mode of package provider", mode)
	}
	for i, message := range request.Messages {
		if message.Role != System && message.Role != User && message.Role != Assistant {
			return Plan{}, fmt.Errorf("message %d has the role %q; use %q, %q or %q", i, message.Role, System, User, Assistant)
		}
	}
	plan := Plan{Mode: provider.Prompt, Messages: request.Messages, Description: request.Description}
	if mode == provider.Prompt {
		return plan, nil
	}
	format, err := formatFor(to, request)
	if err != nil {
		return Plan{}, err
	}
	if format.IsZero() || !format.Strict && !takesNonStrict(to, mode) {
		return plan, nil
	}
	plan.Mode, plan.Format, plan.ToolName = mode, format, cmp.Or(request.Format.Name, format.Name)
	if mode == provider.NativeAndPrompt {
		plan.Mode = provider.Native
	} else if plain := request.PlainMessages(); endsWithQuestion(plain) {
		plan.Messages = plain
	}
	return plan, nil
}

// formatFor keeps no cache, as a conversion costs next to nothing beside a request.
func formatFor(to dialect.Provider, request runtime.Request) (runtime.ResponseFormat, error) {
	if to == dialect.OpenAI && !request.Format.IsZero() {
		return request.Format, nil
	}
	if len(request.Schema) == 0 {
		return runtime.ResponseFormat{}, nil
	}
	schema, err := dialect.Convert(to, request.Schema)
	return runtime.ResponseFormat{Name: dialect.Name(request.Format.Name), Schema: schema.JSON, Strict: schema.Strict}, err
}

// takesNonStrict reports whether the provider accepts a schema as mere advice.
func takesNonStrict(to dialect.Provider, mode provider.Mode) bool {
	return to == dialect.OpenAI || to == dialect.Anthropic && mode == provider.Tool
}

// endsWithQuestion reports whether messages can go without the instructions,
// which otherwise supply the closing user's turn that Anthropic and Gemini demand.
func endsWithQuestion(messages []runtime.Message) bool {
	last := len(messages) - 1
	return last >= 0 && messages[last].Role == User && !isBlank(messages[last])
}

func isBlank(message runtime.Message) bool { return strings.TrimSpace(message.Content) == "" }

// WithoutBlanks returns the messages for a provider that refuses a blank one.
func (p Plan) WithoutBlanks() []runtime.Message {
	return slices.DeleteFunc(slices.Clone(p.Messages), isBlank)
}
