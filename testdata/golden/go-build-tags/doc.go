// Package tags has a type that exists only under a build tag.
package tags

//go:generate go tool structgen -type Licence -tags pro
//go:generate go tool structgen -type Trial -tags pro
