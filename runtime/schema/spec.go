package schema

// Spec is all that the generator determines about a root type.
type Spec struct {
	Name        string
	Description string
	Type        *Type
	Required    []string
	Lineage     []string
	Schema      string
	Prompt      []PromptPart

	// The schema in OpenAI's dialect.
	FormatName   string
	FormatSchema string
	FormatStrict bool
	// Wrapped says that providers' dialects put the root under the key "value".
	Wrapped bool
}

// PromptPart is a section of the format instructions.
type PromptPart struct {
	Key  string // the top-level key that it describes, if any
	Text string
}
