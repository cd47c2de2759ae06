// Package provider holds what the adapters below it have in common. Each
// adapter is a module of its own, so that a program links only the SDK it uses.
package provider

// Mode is how an adapter tells the model what format is due. Whatever the mode,
// a type that the provider cannot enforce is sent non-strict or in the prompt,
// and the parser checks every constraint.
type Mode int

const (
	// Native sends the schema as the provider's response format. It is the default.
	Native Mode = iota
	// Tool sends the schema as the only tool, and makes the model call it.
	Tool
	// Prompt sends no schema, but format instructions in the last message.
	Prompt
	// NativeAndPrompt is both, for a server such as llama.cpp that enforces a
	// schema without showing it to the model.
	NativeAndPrompt
)
