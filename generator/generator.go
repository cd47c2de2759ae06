// Package generator turns Go types or JSON Schema files into parsers. It reads
// the user's files and changes none.
package generator

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/structgen/structgen/generator/internal/emit"
	"github.com/structgen/structgen/generator/internal/gotypes"
	"github.com/structgen/structgen/generator/internal/model"
	"github.com/structgen/structgen/generator/internal/schema"
	"github.com/structgen/structgen/generator/internal/schemafile"
	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/dialect"
	"github.com/structgen/structgen/templates"
)

// Config says what to generate. Paths are relative to the working directory.
type Config struct {
	Dir string // of the package; by default that of Output, or else the working directory
	// Types are the Go types to write parsers for or, with Schemas, the names to give their roots.
	Types    []string
	Schemas  []string // each FILE or FILE#fragment
	Package  string   // by default that of the files in Dir
	Output   string   // by default named after the first type
	Tags     []string // build tags
	Provider string   // refuse a type that this provider cannot enforce
	Tests    bool     // write a test file too

	// These apply to Go types only.
	RequiredFromTags bool // a field is required only if a tag says so
	Closed           bool // every struct rejects unknown keys
	IgnoreComments   bool // comments are not descriptions

	// ListDirectives, if set, returns all that is generated into a directory. It is
	// called only to compile the package there, when a type has a schema method.
	ListDirectives func(dir string) []Config

	isFirstPass bool // schema methods are not run
}

// Output is what was generated.
type Output struct {
	Files   []File // the parsers, then any tests
	Package string
	Parsers []string // the names of the variables, one a type
	// Warnings name what the input declares and the parsers ignore, in the format of an error.
	Warnings []error
}

// File is the contents of a file that should exist.
type File struct {
	Path    string
	Content []byte
}

// Generate returns the files for cfg. An error in the user's input reads "file:line:col: cause; remedy".
func Generate(cfg Config) (*Output, error) {
	job, err := load(cfg)
	if err != nil {
		return nil, err
	}
	pkg, err := readPackage(job.Dir, job.Output)
	if err != nil {
		return nil, err
	}
	if cfg.Output == "" {
		if err := pkg.checkOutputCollision(job.roots[0].Name); err != nil {
			return nil, err
		}
	}
	if job.target.Package, err = pkg.name(job.Config, job.target.Package); err != nil {
		return nil, err
	}
	file, err := model.Build(job.roots, pkg.Package)
	if err != nil {
		return nil, err
	}
	output := &Output{Package: job.target.Package, Warnings: slices.Concat(job.warnings, file.Warnings)}
	var tests []templates.TestRoot
	for _, root := range job.roots {
		if job.Provider != "" {
			if _, err := job.inDialect(root, true); err != nil {
				return nil, err
			}
		}
		output.Parsers = append(output.Parsers, root.Parser)
		tests = append(tests, templates.TestRoot{Name: root.Name, Title: root.Func[len("Parse"):], Parser: root.Parser})
	}
	job.target.Header = templates.Header(job.arguments(), job.constraint)
	source, err := emit.File(file, job.target)
	if err != nil {
		return nil, err
	}
	output.Files = []File{{job.Output, source}}
	if job.Tests {
		helper := path.Join(reflect.TypeFor[runtime.Error]().PkgPath(), "parsertest")
		source := job.target.Header + templates.Tests(output.Package, helper, tests)
		output.Files = append(output.Files, File{strings.TrimSuffix(job.Output, ".go") + "_test.go", []byte(source)})
	}
	return output, nil
}

// Schemas returns the JSON Schema of each type of cfg, in the dialect of
// cfg.Provider if that is set. The notes are the warnings, and say where a provider cannot enforce one.
func Schemas(cfg Config) (schemas []json.RawMessage, notes []error, err error) {
	job, err := load(cfg)
	if err != nil {
		return nil, nil, err
	}
	file, err := model.Build(job.roots, model.Package{})
	if err != nil {
		return nil, nil, err
	}
	notes = slices.Concat(job.warnings, file.Warnings)
	for _, root := range job.roots {
		text := root.Document.JSON
		if job.Provider != "" {
			if text, err = job.inDialect(root, false); err != nil {
				return nil, nil, err
			}
			if _, note := job.inDialect(root, true); note != nil {
				notes = append(notes, note)
			}
		}
		schemas = append(schemas, text)
	}
	return schemas, notes, nil
}

// job is a Config with its defaults filled in and its input loaded.
type job struct {
	Config
	roots      []*model.Root
	target     emit.Target
	constraint string
	warnings   []error
}

func load(cfg Config) (*job, error) {
	j := &job{Config: cfg}
	j.Dir = cmp.Or(cfg.Dir, filepath.Dir(cfg.Output))
	switch providers := []dialect.Provider{"", dialect.OpenAI, dialect.Anthropic, dialect.Gemini}; {
	case !slices.Contains(providers, dialect.Provider(cfg.Provider)):
		return nil, fmt.Errorf("unknown provider %q; use openai, anthropic or gemini", cfg.Provider)
	case cfg.Output != "" && filepath.Ext(cfg.Output) != ".go":
		return nil, fmt.Errorf("the output %s is no Go file; end its name in .go", cfg.Output)
	case cfg.Output != "" && !sameFile(filepath.Dir(cfg.Output), j.Dir):
		return nil, fmt.Errorf("the output %s is not in the package's directory %s; put it there", cfg.Output, j.Dir)
	case len(cfg.Schemas) > 0 && cfg.typeFlags() != nil:
		return nil, fmt.Errorf("%s applies to Go types, not to -schema; remove it", cfg.typeFlags()[0])
	case len(cfg.Schemas) > 0:
		return j, j.loadSchemas()
	case len(cfg.Types) > 0:
		return j, j.loadTypes()
	}
	return nil, errors.New("nothing to generate; give -type or -schema")
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return filepath.Clean(a) == filepath.Clean(b) || errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func (j *job) loadTypes() error {
	j.defaultOutput(j.Types[0])
	options := gotypes.Options{RequiredFromTags: j.RequiredFromTags, Closed: j.Closed, IgnoreComments: j.IgnoreComments}
	pkg, err := gotypes.Load(gotypes.Config{Dir: j.Dir, Skip: j.Output, Tags: j.Tags, Options: options})
	if err != nil {
		return err
	}
	if err := j.loadRoots(pkg); err != nil || j.isFirstPass || pkg.PendingCalls() == nil {
		return err
	}
	return j.runSchemaMethods(pkg)
}

func (j *job) loadRoots(pkg *gotypes.Package) (err error) {
	j.roots = nil
	var constraints []string
	var errs []error
	for _, name := range j.Types {
		node, err := pkg.Root(name)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		j.roots = append(j.roots, &model.Root{Name: name, Node: node})
		if constraint := pkg.BuildConstraint(name); constraint != "" && !slices.Contains(constraints, constraint) {
			constraints = append(constraints, constraint)
		}
	}
	if errs != nil {
		return gotypes.JoinErrors(errs...)
	}
	j.warnings = pkg.Warnings()
	j.target = emit.Target{Package: pkg.Types.Name(), Types: pkg.Types}
	j.constraint, err = allOf(constraints)
	return err
}

func (j *job) loadSchemas() error {
	if len(j.Types) > 0 && len(j.Types) != len(j.Schemas) {
		return fmt.Errorf("-type has %d names for %d schemas; give one name a schema, or none", len(j.Types), len(j.Schemas))
	}
	nodes, warnings, err := schemafile.Load(".", j.Schemas)
	if err != nil {
		return err
	}
	j.warnings = warnings
	for i, node := range nodes {
		name := model.Identifier(node.Name)
		if len(j.Types) > 0 {
			name = j.Types[i]
		}
		j.roots = append(j.roots, &model.Root{Name: name, Node: node})
	}
	j.defaultOutput(j.roots[0].Name)
	return nil
}

var wordStart = regexp.MustCompile(`([\p{Ll}\d])(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll})`)

func (j *job) defaultOutput(typeName string) {
	j.Output = cmp.Or(j.Output, filepath.Join(j.Dir, defaultFileName(typeName)))
}

func defaultFileName(typeName string) string {
	name := strings.TrimLeft(strings.ToLower(wordStart.ReplaceAllString(typeName, "${1}${3}_${2}${4}")), "_")
	return filepath.Base(name) + "_gen.go"
}

// arguments are the flags that matter to the output, as given from the output's directory.
func (j *job) arguments() []string {
	var arguments []string
	dir, _ := filepath.Abs(j.Dir)
	for _, source := range j.Schemas {
		file, fragment, picked := strings.Cut(source, "#")
		absolute, _ := filepath.Abs(file)
		if relative, err := filepath.Rel(dir, absolute); err == nil {
			file = relative
		}
		if file = filepath.ToSlash(file); picked {
			file += "#" + fragment
		}
		arguments = append(arguments, "-schema", file)
	}
	if len(j.Types) > 0 {
		arguments = append(arguments, "-type", strings.Join(j.Types, ","))
	}
	return append(arguments, j.typeFlags()...)
}

// typeFlags returns the flags that change how Go types are read.
func (cfg Config) typeFlags() (flags []string) {
	if cfg.RequiredFromTags {
		flags = append(flags, "-required-from-tags")
	}
	if cfg.Closed {
		flags = append(flags, "-closed")
	}
	if cfg.IgnoreComments {
		flags = append(flags, "-ignore-comments")
	}
	return flags
}

func (j *job) inDialect(root *model.Root, mustBeStrict bool) (json.RawMessage, error) {
	converted, err := dialect.Convert(dialect.Provider(j.Provider), root.Document.JSON)
	if err != nil {
		return nil, schema.Errorf(root.Node.Pos, "%v", err)
	}
	if mustBeStrict && !converted.Strict {
		at := cmp.Or(root.Document.Find(converted.Pointer), root.Node)
		return nil, schema.Errorf(cmp.Or(at.Pos, root.Node.Pos), "%s cannot enforce %s: %s", j.Provider, root.Name, converted.Reason)
	}
	return converted.JSON, nil
}
