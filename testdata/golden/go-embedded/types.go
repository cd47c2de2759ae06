// Package embedded has structs whose fields are promoted.
package embedded

//go:generate go tool structgen -type Article

// Article hides the title of its base.
type Article struct {
	base
	*Stats
	Author `json:"author"`
	Title  string `json:"title"`
	Note   string `json:"note" jsonschema:"nullable"`
}

type base struct {
	ID    int `json:"id"`
	Title int `json:"title"`
}

// Stats is allocated only if the reply has one of its keys.
type Stats struct {
	Views int  `json:"views,omitempty"`
	Likes *int `json:"likes"`
}

// Author has a key, so it is not flattened.
type Author struct {
	Name string `json:"name"`
}
