//go:build structgen_vendored

package main

// This file is never built, but "go mod vendor" reads it. A module that vendors
// the tool thus has whatever generated code may come to import.
import (
	_ "github.com/structgen/structgen/runtime/encode"
	_ "github.com/structgen/structgen/runtime/fallback"
	_ "github.com/structgen/structgen/runtime/format"
	_ "github.com/structgen/structgen/runtime/parsertest"
	_ "github.com/structgen/structgen/runtime/pattern"
)
