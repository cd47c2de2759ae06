// Package gotest is a wide sample of Go types with their generated parsers.
// Its tests compare those parsers with encoding/json and a schema validator.
package gotest

// Several directives, so that output files share the types nested in them.

//go:generate go tool structgen -type Scalars,Collections,Encodings,Enums,Tagged,Defaults -output values_gen.go
//go:generate go tool structgen -type Embedding,Tree,Orders,Prices,Drawing,Shape,Booking,Priority,relaxed -output structures_gen.go
//go:generate go tool structgen -type Options,Extensible -output options_gen.go
