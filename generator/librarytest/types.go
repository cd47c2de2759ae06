// Package librarytest has structs that are tagged for other libraries. Its tests
// compare their parsers with the schemas and the validation results of those libraries.
package librarytest

import "time"

//go:generate go tool structgen -type Google,OpenAI,Invopop,Validated -ignore-comments -output types_gen.go
//go:generate go tool structgen -type RequiredFromTags -ignore-comments -required-from-tags

// Google is tagged for google/jsonschema-go.
type Google struct {
	Path  string   `json:"path" jsonschema:"File to read, relative to the root"`
	Limit int      `json:"limit,omitempty" jsonschema:"Row count, default=10, at most 50"`
	Title string   `json:"title,omitzero" jsonschema:"title"`
	Level uint8    `json:"level" jsonschema:"One of 1,2,3"`
	Globs []string `json:"globs" jsonschema:"Patterns such as a=b, required"`
}

// OpenAI is tagged for go-openai.
type OpenAI struct {
	City  string `json:"city" description:"City, state or country"`
	Unit  string `json:"unit,omitempty" enum:"c,f" required:"true"`
	Days  int    `json:"days" required:"false"`
	Notes string `json:"notes,omitempty"`
}

// Invopop is tagged for invopop/jsonschema.
type Invopop struct {
	Name  string   `json:"name" jsonschema:"description=First\\, last,minLength=1,maxLength=9,pattern=^\\w+$"`
	Unit  string   `json:"unit,omitempty" jsonschema:"required,enum=c,enum=f,readOnly=true" jsonschema_description:"The unit"`
	Score float64  `json:"score,omitempty" jsonschema:"minimum=0,exclusiveMaximum=1" jsonschema_extras:"x-order=1"`
	Tags  []string `json:"tags" jsonschema:"minItems=1,maxItems=3,enum=a,enum=b"`
}

// RequiredFromTags is tagged for invopop's RequiredFromJSONSchemaTags.
type RequiredFromTags struct {
	UID   string `json:"uid" jsonschema:"required"`
	Limit int    `json:"limit"`
}

// Validated is tagged for go-playground/validator.
type Validated struct {
	Name     string            `json:"name,omitempty" validate:"required,max=3"`
	Count    int               `json:"count,omitempty" validate:"required"`
	Size     uint              `json:"size,omitempty" validate:"required,lt=6"`
	Rank     int               `json:"rank,omitempty" validate:"min=1,max=5"`
	Limit    int               `json:"limit,omitempty" validate:"omitempty,min=3,max=5"`
	Page     int               `json:"page,omitempty" validate:"omitempty,gte=1"`
	Ratio    float64           `json:"ratio,omitempty" validate:"omitempty,gt=0.5,lte=2"`
	Level    int               `json:"level,omitempty" validate:"omitempty,oneof=1 5"`
	Other    int               `json:"other,omitempty" validate:"ne=5"`
	Pointer  *int              `json:"pointer" validate:"required,max=5"`
	Optional *int              `json:"optional" validate:"omitempty,min=1"`
	NotNil   *string           `json:"notNil" validate:"max=2"`
	Unit     string            `json:"unit,omitempty" validate:"omitempty,oneof=a 'x y'"`
	Either   string            `json:"either,omitempty" validate:"omitempty,eq=a|len=3"`
	Email    string            `json:"email,omitempty" validate:"omitempty,email"`
	URL      string            `json:"url,omitempty" validate:"omitempty,url"`
	UUID     string            `json:"uuid,omitempty" validate:"omitempty,uuid4"`
	Address  string            `json:"address,omitempty" validate:"omitempty,ip"`
	Date     string            `json:"date,omitempty" validate:"omitempty,datetime=2006-01-02"`
	Word     string            `json:"word,omitempty" validate:"alphanum,startswith=a,excludes=c"`
	Digits   string            `json:"digits,omitempty" validate:"omitempty,numeric"`
	Timeout  time.Duration     `json:"timeout,omitempty" validate:"max=5ns"`
	Items    []string          `json:"items,omitempty" validate:"min=1,max=2,unique,dive,required,max=2"`
	Extra    []string          `json:"extra,omitempty" validate:"omitempty,min=2"`
	Labels   map[string]string `json:"labels,omitempty" validate:"max=1,dive,keys,min=2,endkeys,required"`
}
