// Package errors has a type for each kind of refusal.
package errors

//go:generate go tool structgen -type Misspelt
//go:generate go tool structgen -type Comma
//go:generate go tool structgen -type BadPattern
//go:generate go tool structgen -type BadDefault
//go:generate go tool structgen -type Channel
//go:generate go tool structgen -type Lowercase
//go:generate go tool structgen -type OwnSchema
//go:generate go tool structgen -type Vote
//go:generate go tool structgen -type Page
//go:generate go tool structgen -type Undefined
//go:generate go tool structgen -type Taken
//go:generate go tool structgen -type Chanel

type Misspelt struct {
	Name string `json:"name" jsonschema:"minLenght=1"`
}

type Comma struct {
	Size string `json:"size" jsonschema:"default=small,large"`
}

type BadPattern struct {
	Code string `json:"code" jsonschema:"pattern=^(a"`
}

type BadDefault struct {
	Code string `json:"code" jsonschema:"minLength=2,default=a"`
}

type Channel struct {
	Events chan string
}

type Lowercase struct {
	name string
}

type OwnSchema struct{}

func (OwnSchema) JSONSchemaAlias() any { return "" }

type Vote interface{ isVote() }

type Yes struct{ Reason string }

type No struct{ Reason string }

func (Yes) isVote() {}
func (No) isVote()  {}

type Page[T any] []T

type Undefined struct {
	Owner Person
}

type Taken struct{}

func ParseTaken() {}
