// Package union has interfaces and their implementations.
package union

//go:generate go tool structgen -type Step

// Step is what an agent does next.
type Step interface{ isStep() }

// Search looks something up.
type Search struct {
	Tool  string `json:"tool" jsonschema:"const=search"`
	Query Query  `json:"query"`
}

// Batch takes several steps.
type Batch struct {
	Tool  string `json:"tool" jsonschema:"const=batch"`
	Steps []Step `json:"steps"`
}

func (Search) isStep() {}
func (*Batch) isStep() {}

// Query has no tag: its variants differ in kind and in keys.
type Query interface{ isQuery() }

// Words is free text.
type Words string

// ByID names one document.
type ByID struct {
	ID int `json:"id"`
}

// ByVersion names one version of it.
type ByVersion struct {
	ID      int `json:"id"`
	Version int `json:"version"`
}

func (Words) isQuery()     {}
func (ByID) isQuery()      {}
func (ByVersion) isQuery() {}
