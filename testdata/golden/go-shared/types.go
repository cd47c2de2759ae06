// Package shared has directives that share a type, and names that generated code would use too.
package shared

//go:generate go tool structgen -type Order
//go:generate go tool structgen -type OrderAddress

// Order holds the other root.
type Order struct {
	Address OrderAddress `json:"address"`
	Via     v            `json:"via"`
}

// OrderAddress is a root whose name starts with that of another.
type OrderAddress struct {
	Lines []text `json:"lines"`
	Kind  scan   `json:"kind,omitempty"`
}

type (
	text string
	v    map[text]*r
	r    struct{ N int }
	scan string
)

const runtime scan = "home"

var _ = runtime
