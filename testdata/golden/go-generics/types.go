// Package generics has roots that are not plain structs.
package generics

//go:generate go tool structgen -type Hits,Names,Scores

// Page is some of the results.
type Page[T any] struct {
	Items []T      `json:"items"`
	Next  *Page[T] `json:"next,omitempty"`
}

// Hits is an instance.
type Hits = Page[Scores]

// Names is a list.
type Names []string

// Scores is a map.
type Scores map[string]float64
