package generator_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/structgen/structgen/generator"
)

// batch generates parsers for many schemas. Several share a package, which is
// quicker to build and shows that their names keep apart.
type batch struct {
	*driver
	count   int
	parsers []string // of the package being filled
}

const schemasPerPackage = 20

func (b *batch) packageName() string { return fmt.Sprint("batch", b.count/schemasPerPackage) }

// generate returns the output for a schema, and a request that lacks only its text.
func (b *batch) generate(schema []byte) ([]byte, request, error) {
	name, dir := fmt.Sprint("Root", b.count, "X"), filepath.Join(b.temp, b.packageName())
	file := filepath.Join(dir, name+".json")
	writeFile(b.t, file, schema)
	output, err := generator.Generate(generator.Config{Dir: dir, Schemas: []string{file}, Types: []string{name}})
	if err != nil {
		return nil, request{}, err
	}
	writeFile(b.t, output.Files[0].Path, output.Files[0].Content)
	q := request{Package: b.packageName(), Parser: output.Parsers[0]}
	if b.parsers = append(b.parsers, q.Parser); len(b.parsers) == schemasPerPackage {
		b.flush()
	}
	b.count++
	return output.Files[0].Content, q, nil
}

func (b *batch) flush() {
	if b.parsers != nil {
		name := b.packageName()
		b.add(filepath.Join(b.temp, name), "generator/testdata/"+name, name, b.parsers)
		b.parsers = nil
	}
}

// trial is a request with the test of its answer.
type trial struct {
	request
	check func(answer)
}

func (q request) with(text string, options ...string) request {
	q.Text, q.Options = text, options
	return q
}

func (b *batch) try(trials []trial) {
	b.flush()
	requests := make([]request, len(trials))
	for i := range trials {
		requests[i] = trials[i].request
	}
	for i, got := range b.run(requests) {
		trials[i].check(got)
	}
}

func newBatch(t *testing.T) *batch { return &batch{driver: newDriver(t)} }
