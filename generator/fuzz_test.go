package generator_test

import (
	"bytes"
	"flag"
	"go/ast"
	"go/format"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/go/packages"

	"github.com/structgen/structgen/generator"
)

var (
	randomCount = flag.Int("schemas", 60, "how many random schemas to compare with the validator")
	randomSeed  = flag.Uint64("seed", 1, "the seed of the first random schema")
)

func seeded(seed uint64) *dice {
	return &dice{intn: rand.New(rand.NewPCG(seed, 0)).IntN, loose: seed%4 == 0}
}

// Strict() gives the validator's verdict, and what it accepts loses nothing.
func TestRandomSchemas(t *testing.T) {
	const instancesPerSchema = 40
	b := newBatch(t)
	var trials []trial
	verdicts := map[string]int{}
	for seed := *randomSeed; seed < *randomSeed+uint64(*randomCount); seed++ {
		d := seeded(seed)
		schema := marshal(t, d.document())
		compiled := oracle(t, schema)
		_, q, err := b.generate(schema)
		if err != nil {
			t.Errorf("seed %d: %v\n%s", seed, err, schema)
			continue
		}
		failed, texts := false, make([]string, instancesPerSchema)
		for i := range texts {
			texts[i] = string(marshal(t, d.instance(d.root, 3)))
		}
		for _, text := range set(texts) {
			instance := decode(t, text)
			valid := compiled.Validate(instance) == nil
			trials = append(trials, trial{q.with(text, "strict"), func(got answer) {
				fault := got.Broken
				switch {
				case !valid && got.Error != "":
					verdicts["invalid"]++
				case !valid:
					fault = "accepted " + fault
				case got.Error != "" && d.loose:
					verdicts["valid, but refused where properties have no type"]++
				case got.Value == "":
					fault += got.Error
				default:
					verdicts["valid"]++
					fault = lost(compiled, instance, decode(t, got.Value))
				}
				if fault != "" && !failed {
					t.Errorf("seed %d: %s\ninstance %s\nschema %s", seed, fault, text, schema)
					failed = true
				}
			}})
		}
	}
	b.try(trials)
	t.Log(verdicts)
	if verdicts["valid"] < len(trials)/10 || verdicts["invalid"] < len(trials)/10 {
		t.Error("the instances are too one-sided to show much")
	}
}

// FuzzGenerate takes a schema file, or else the throws of the dice for a random one.
func FuzzGenerate(f *testing.F) {
	for _, pattern := range []string{"*/*.json", "*/*.yaml"} {
		files, _ := filepath.Glob(goldenDir(pattern))
		for _, file := range files {
			f.Add(readFile(f, file), true, false)
		}
	}
	for seed := range uint64(100) {
		random, throws := rand.New(rand.NewPCG(seed, 0)), make([]byte, 600)
		for i := range throws {
			throws[i] = byte(random.IntN(256))
		}
		f.Add(throws, false, seed%3 == 0)
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, data []byte, isFile, unexported bool) {
		file, output := filepath.Join(dir, "schema.yaml"), filepath.Join(dir, "out.go")
		if !isFile {
			data = marshal(t, loaded(data).document())
		}
		if bytes.HasPrefix(data, []byte("{")) {
			file = filepath.Join(dir, "schema.json")
		}
		writeFile(t, file, data)
		defer os.Remove(output)
		cfg := generator.Config{Schemas: []string{file}, Types: []string{"Root"}, Package: "p", Output: output}
		if unexported {
			cfg.Types[0] = "text"
		}
		first, err := generator.Generate(cfg)
		if err != nil {
			if !isFile || !strings.Contains(err.Error(), "schema.") || strings.Contains(err.Error(), "bug in structgen") {
				t.Fatalf("%v\n%s", err, data)
			}
			return
		}
		source := first.Files[0].Content
		if err := typeCheck(t, source); err != nil {
			t.Fatalf("%v\n%s", err, data)
		}
		if formatted, _ := format.Source(source); !bytes.Equal(formatted, source) {
			t.Fatalf("gofmt changes the output for %s", data)
		}
		writeFile(t, output, source)
		if second, err := generator.Generate(cfg); err != nil {
			t.Fatalf("%v\n%s", err, data)
		} else if !bytes.Equal(second.Files[0].Content, source) {
			t.Fatalf("a second run differs for %s\n%.1500s", data, udiff.Unified("first", "second", string(source), string(second.Files[0].Content)))
		}
	})
}

// loaded returns dice that throw the given bytes, and then zeros.
func loaded(throws []byte) *dice {
	return &dice{loose: true, intn: func(n int) (throw int) {
		if len(throws) > 0 {
			throw, throws = int(throws[0])%n, throws[1:]
		}
		return throw
	}}
}

// importable has the packages that generated code can import. Their export data is
// read by the standard library, which alone is sure to know the toolchain's format.
var importable = sync.OnceValues(func() (types.Importer, error) {
	paths := []string{"regexp", "time", "./runtime", "./runtime/scan", "./runtime/schema", "./runtime/encode", "./runtime/fallback", "./runtime/format", "./runtime/pattern"}
	loaded, err := packages.Load(&packages.Config{Dir: moduleDir, Mode: packages.NeedName | packages.NeedExportFile}, paths...)
	files, all := map[string]string{}, imports{}
	reader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(files[path]) })
	for _, pkg := range loaded {
		if files[pkg.PkgPath] = pkg.ExportFile; err == nil {
			all[pkg.PkgPath], err = reader.Import(pkg.PkgPath)
		}
	}
	return all, err
})

type imports map[string]*types.Package

func (i imports) Import(path string) (*types.Package, error) {
	if i[path] == nil {
		return nil, os.ErrNotExist
	}
	return i[path], nil
}

// typeCheck checks the files of one package, as on a 32-bit machine, where fewer constants fit.
func typeCheck(t *testing.T, sources ...[]byte) error {
	available, err := importable()
	if err != nil {
		t.Fatal(err)
	}
	fileSet := token.NewFileSet()
	files := make([]*ast.File, len(sources))
	for i, source := range sources {
		if files[i], err = parser.ParseFile(fileSet, "", source, parser.SkipObjectResolution); err != nil {
			return err
		}
	}
	config := types.Config{Importer: available, GoVersion: "go1.27", Sizes: types.SizesFor("gc", "386")}
	_, err = config.Check("p", fileSet, files, nil)
	return err
}
