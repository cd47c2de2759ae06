package main

import (
	"encoding/json"
	"time"

	"github.com/invopop/jsonschema"
)

//go:generate go tool structgen -type reply
//go:generate go tool structgen -type checked

type reply struct {
	Grade  *grade   `json:"grade"`
	Flex   flex     `json:"flex,omitempty"`
	Point  point    `json:"point,omitzero"`
	Amount amount   `json:"amount,omitzero"`
	Tree   *tree    `json:"tree"`
	Raw    *tree    `json:"raw" structgen:"ignore-schema-method"`
	Counts counts   `json:"counts,omitempty"`
	Steps  []step   `json:"steps,omitempty"`
	Box    *box     `json:"box"`
	Sizes  []size   `json:"sizes,omitempty"`
	Day    *day     `json:"day"`
	Form   *form    `json:"form"`
	Range  interval `json:"range,omitzero"`
}

type grade string

func (grade) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Type: "string", OneOf: []*jsonschema.Schema{{Const: "pass", Title: "Good enough"}, {Const: "fail"}}}
}

type flex string

func (f *flex) UnmarshalJSON(data []byte) error { *f = flex(data); return nil }

func (flex) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{{Type: "string", Pattern: "^x"}, {Type: "integer", Minimum: "5"}}}
}

type point struct{ x, y int }

func (p *point) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &[]*int{&p.x, &p.y}) }
func (point) JSONSchemaAlias() any               { return [2]int{} }

type amount struct{ cents int }

type wireAmount struct {
	Cents int `json:"cents" jsonschema:"minimum=1"`
}

func (a *amount) UnmarshalJSON(data []byte) error {
	var wire wireAmount
	err := json.Unmarshal(data, &wire)
	a.cents = wire.Cents
	return err
}

func (amount) JSONSchemaAlias() any { return wireAmount{} }

type tree struct {
	Name  string `json:"name,omitempty"`
	Child *tree  `json:"child"`
}

func (tree) JSONSchemaExtend(s *jsonschema.Schema) {
	s.Properties.Value("name").Pattern = "^n"
	s.Properties.Value("child").Required = []string{"name"}
	s.AdditionalProperties = jsonschema.FalseSchema
}

type counts map[string]int

func (counts) JSONSchemaExtend(s *jsonschema.Schema) {
	s.Required = []string{"total"}
	s.AdditionalProperties.Minimum = "0"
}

type step interface{ isStep() }

type start struct {
	Kind string `json:"kind"`
}

type stop struct {
	Kind string `json:"kind"`
}

func (start) isStep()                               {}
func (stop) isStep()                                {}
func (start) JSONSchemaExtend(s *jsonschema.Schema) { s.Properties.Value("kind").Const = "start" }
func (stop) JSONSchemaExtend(s *jsonschema.Schema)  { s.Properties.Value("kind").Const = "stop" }

type box struct {
	labelled
	Content any `json:"content"`
}

type labelled struct {
	Label string `json:"label,omitempty"`
}

func (labelled) GetFieldDocString(name string) string {
	return map[string]string{"Label": "Printed on the lid"}[name]
}

func (box) JSONSchemaProperty(key string) any {
	return map[string]any{"content": []wireAmount{}}[key]
}

type size string

const (
	small size = "s"
	large size = "l"
)

func (size) JSONSchemaExtend(s *jsonschema.Schema) { s.Enum = append(s.Enum, small) }

type day struct {
	Time time.Time `json:"time"`
}

func (d *day) UnmarshalJSON(data []byte) (err error) {
	d.Time, err = time.Parse(`"2006-01-02"`, string(data))
	return err
}

func (day) JSONSchemaExtend(s *jsonschema.Schema) {
	*s = jsonschema.Schema{Type: "string", Format: "date"}
}

type form struct {
	A string `json:"a,omitempty"`
	B string `json:"b,omitempty"`
}

func (form) JSONSchemaExtend(s *jsonschema.Schema) {
	s.DependentRequired = map[string][]string{"a": {"b"}}
	s.Properties.Set("b", &jsonschema.Schema{OneOf: []*jsonschema.Schema{{Type: "string", Pattern: "^b"}, {Type: "null"}}})
}

type interval struct {
	Low  int `json:"low"`
	High int `json:"high"`
}

func (interval) JSONSchemaAlias() any {
	return struct {
		Low  int `json:"low" jsonschema:"minimum=0"`
		High int `json:"high,omitempty"`
	}{}
}
