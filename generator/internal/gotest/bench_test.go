package gotest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/structgen/structgen/generator"
)

const largeHeader = `package main

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"net/netip"
	"time"
)

func main() { slog.Error("stopped", "err", http.ListenAndServe("", nil)) }

type Server struct{ mux *http.ServeMux }

type Status string

const (
	Open   Status = "open"
	Closed Status = "closed"
)
`

const largeType = `
// Record%d is one of many.
type Record%[1]d struct {
	// Name is what it is called.
	Name    string            'json:"name" jsonschema:"minLength=1,maxLength=80"'
	Status  Status            'json:"status"'
	Score   float64           'json:"score" jsonschema:"minimum=0,maximum=1"'
	Created time.Time         'json:"created"'
	Host    netip.Addr        'json:"host,omitzero"'
	Headers http.Header       'json:"headers,omitempty"'
	Tags    []string          'json:"tags,omitempty" jsonschema:"maxItems=8"'
	Extra   json.RawMessage   'json:"extra,omitempty"'
	Left    *Record%d 'json:"left"'
	Right   []Record%d 'json:"right,omitempty"'
}
`

// BenchmarkGenerateWithColdCache generates for a root that reaches 50 structs,
// in a package that imports net/http. Each run has an empty build cache.
func BenchmarkGenerateWithColdCache(b *testing.B) {
	const count = 50
	source := largeHeader
	for i := range count {
		source += fmt.Sprintf(strings.ReplaceAll(largeType, "'", "`"), i, (2*i+1)%count, (2*i+2)%count)
	}
	dir := b.TempDir()
	for name, content := range map[string]string{"go.mod": "module example.com/large\n\ngo 1.27\n", "main.go": source} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			b.Fatal(err)
		}
	}
	before := cpuTime()
	for b.Loop() {
		b.Setenv("GOCACHE", b.TempDir())
		output, err := generator.Generate(generator.Config{Dir: dir, Types: []string{"Record0"}})
		if err != nil {
			b.Fatal(err)
		}
		if !strings.Contains(string(output.Files[0].Content), fmt.Sprintf("v *Record%d)", count-1)) {
			b.Fatal("the last type has no decoder")
		}
	}
	if spent := cpuTime() - before; spent > 0 {
		b.ReportMetric(float64(spent.Milliseconds())/float64(b.N), "cpu-ms/op")
	}
}
