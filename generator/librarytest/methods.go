package librarytest

import (
	"encoding/json"
	"strings"

	"github.com/invopop/jsonschema"
)

//go:generate go tool structgen -type Order -ignore-comments

// Currency replaces its schema.
type Currency string

// JSONSchema lists the values.
func (Currency) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Type: "string", Description: "ISO 4217 code", Enum: []any{"EUR", "USD"}}
}

// Labels is decoded from one string.
type Labels []string

// JSONSchemaAlias gives the type of the JSON value.
func (Labels) JSONSchemaAlias() any { return "" }

// UnmarshalJSON splits the string at commas.
func (l *Labels) UnmarshalJSON(data []byte) error {
	var text string
	err := json.Unmarshal(data, &text)
	*l = strings.Split(text, ",")
	return err
}

// Order has the methods that change a struct's properties.
type Order struct {
	Currency Currency `json:"currency"`
	Labels   Labels   `json:"labels"`
	Count    int      `json:"count" jsonschema:"minimum=1"`
	Codes    []string `json:"codes,omitempty"`
	Note     any      `json:"note,omitempty"`
	Internal string   `json:"internal,omitempty"`
}

// JSONSchemaExtend adds constraints and hides a field.
func (Order) JSONSchemaExtend(schema *jsonschema.Schema) {
	schema.Properties.Value("count").Maximum = "9"
	schema.Properties.Value("codes").Items.Pattern = "^[A-Z]+$"
	schema.Properties.Delete("internal")
	schema.Required = append(schema.Required, "codes")
}

// JSONSchemaProperty gives note a type.
func (Order) JSONSchemaProperty(key string) any {
	if key == "note" {
		return ""
	}
	return nil
}

// GetFieldDocString describes each field.
func (Order) GetFieldDocString(name string) string {
	return map[string]string{"Currency": "ISO 4217 code", "Count": "Units to ship"}[name]
}
