// Each folder of testdata/golden is one case, and one Go package:
//
//   - Its Go files hold lines "//go:generate go tool structgen ...", which are run
//     in the folder. Beside them is the input: Go types, or schema files.
//   - The files that structgen writes are the expected output. The errors of
//     the lines that fail, and the warnings of the others, are in errors.txt.
//   - replies.txt has replies, and what the parsers must make of them.
//
// A reply stands between a line that names the parser's variable and any options
// (strict, dialect, skip-unknown), and a line with the result: the value as
// encoding/json writes it, or a part of the error's message. Other lines are comments.
//
//	--- TicketParser
//	Sure! {id: 7}
//	=> {"id":7}
//
//	--- TicketParser strict
//	{"id": "7"}
//	=> error: /id
//
// The folders that have output are vetted, linked into one program and run.
//
//	go test ./generator -run Golden/NAME -update
//
// rewrites the output and errors.txt, and fills in each result that is a bare "=>".
// It changes no result that is there.

package generator_test

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/structgen/structgen/generator"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata/golden")

const goldenHome = "testdata/golden"

func goldenDir(name string) string { return filepath.Join(moduleDir, goldenHome, name) }

func TestGolden(t *testing.T) {
	entries, err := os.ReadDir(goldenDir(""))
	if err != nil {
		t.Fatal(err)
	}
	d := newDriver(t)
	var folders []string
	var replies []reply
	for _, entry := range entries {
		name := entry.Name()
		t.Run(name, func(t *testing.T) {
			t.Chdir(goldenDir(name))
			output, tags := checkOutput(t)
			if output.Parsers == nil || t.Failed() {
				return
			}
			d.add(".", path.Join(goldenHome, name), output.Package, output.Parsers)
			d.tags = append(d.tags, tags...)
			folders = append(folders, "./"+path.Join(goldenHome, name))
			replies = append(replies, readReplies(t, name)...)
		})
	}
	if folders == nil {
		return
	}
	run(t, nil, "go", append([]string{"vet", "-tags", strings.Join(d.tags, ",")}, folders...)...)
	var requests []request
	for _, r := range replies {
		requests = append(requests, r.request)
	}
	for i, got := range d.run(requests) {
		replies[i].check(t, got)
	}
}

// checkOutput runs the directives of the working directory, and returns what they made together.
func checkOutput(t *testing.T) (all generator.Output, tags []string) {
	unclaimed := generatedFiles(t, ".")
	var failures string
	for _, cfg := range directives(t) {
		output, err := generator.Generate(cfg)
		if err != nil {
			dir, _ := os.Getwd()
			failures += strings.ReplaceAll(err.Error(), dir+string(filepath.Separator), "") + "\n"
			continue
		}
		for _, warning := range output.Warnings {
			failures += warning.Error() + "\n"
		}
		for _, file := range output.Files {
			compareFile(t, file.Path, file.Content)
			delete(unclaimed, filepath.Base(file.Path))
		}
		all.Package, all.Parsers = output.Package, append(all.Parsers, output.Parsers...)
		tags = append(tags, cfg.Tags...)
	}
	compareFile(t, "errors.txt", []byte(failures))
	for _, name := range slices.Sorted(maps.Keys(unclaimed)) {
		compareFile(t, name, nil)
	}
	return all, tags
}

// compareFile takes a missing file for an empty one.
func compareFile(t *testing.T, name string, got []byte) {
	t.Helper()
	want, _ := os.ReadFile(name)
	want = bytes.ReplaceAll(want, []byte("\r\n"), []byte("\n"))
	switch {
	case bytes.Equal(got, want):
	case !*update:
		t.Errorf("%s differs; if that is right, run with -update\n%.4000s", name, udiff.Unified("want", "got", string(want), string(got)))
	case len(got) > 0:
		writeFile(t, name, got)
	default:
		if err := os.Remove(name); err != nil {
			t.Fatal(err)
		}
	}
}

func generatedFiles(t *testing.T, dir string) map[string][]byte {
	files := map[string][]byte{}
	names, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	for _, name := range names {
		if content := readFile(t, name); generator.IsGenerated(content) {
			files[filepath.Base(name)] = content
		}
	}
	return files
}

var (
	directiveLine = regexp.MustCompile(`(?m)^//go:generate go tool structgen\b(.*)`)
	directiveWord = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\S+`)
)

func directives(t *testing.T) (configs []generator.Config) {
	names, _ := filepath.Glob("*.go")
	for _, name := range names {
		for _, line := range directiveLine.FindAllSubmatch(readFile(t, name), -1) {
			configs = append(configs, parseFlags(t, string(line[1])))
		}
	}
	if configs == nil {
		t.Fatal("the case has no //go:generate line")
	}
	return configs
}

func parseFlags(t *testing.T, line string) (cfg generator.Config) {
	words := directiveWord.FindAllString(line, -1)
	for i, word := range words {
		if unquoted, err := strconv.Unquote(word); err == nil {
			words[i] = unquoted
		}
	}
	flags := flag.NewFlagSet("structgen", flag.ContinueOnError)
	for name, list := range map[string]*[]string{"schema": &cfg.Schemas, "type": &cfg.Types, "tags": &cfg.Tags} {
		flags.Func(name, "", func(value string) error {
			*list = append(*list, strings.Split(value, ",")...)
			return nil
		})
	}
	flags.StringVar(&cfg.Package, "package", "", "")
	flags.StringVar(&cfg.Output, "output", "", "")
	flags.StringVar(&cfg.Provider, "provider", "", "")
	flags.BoolVar(&cfg.Tests, "tests", false, "")
	if err := flags.Parse(words); err != nil {
		t.Fatal(err)
	}
	cfg.Dir = flags.Arg(0)
	return cfg
}

// reply is an entry of replies.txt.
type reply struct {
	request
	file string
	line int // of the result, from 0
	want string
}

func readReplies(t *testing.T, name string) (replies []reply) {
	file := filepath.Join(goldenDir(name), "replies.txt")
	lines := strings.Split(strings.ReplaceAll(string(readFile(t, file)), "\r\n", "\n"), "\n")
	start := -1
	for i, line := range lines {
		if start < 0 && strings.HasPrefix(line, "--- ") {
			start = i
		} else if want, ok := strings.CutPrefix(line, "=>"); ok && start >= 0 {
			words := strings.Fields(lines[start])
			q := request{Package: name, Parser: words[1], Options: words[2:], Text: strings.Join(lines[start+1:i], "\n")}
			replies, start = append(replies, reply{q, file, i, strings.TrimSpace(want)}), -1
		}
	}
	if start >= 0 || replies == nil {
		t.Fatalf("%s needs at least one reply, and a result for each", file)
	}
	return replies
}

func (r reply) check(t *testing.T, got answer) {
	result := got.Value
	if got.Error != "" {
		result = "error: " + got.Error
	}
	part, wantError := strings.CutPrefix(r.want, "error:")
	at := fmt.Sprintf("%s:%d", r.file, r.line+1)
	switch {
	case got.Broken != "":
		t.Errorf("%s: %s", at, got.Broken)
	case r.want == "" && *update:
		lines := strings.Split(string(readFile(t, r.file)), "\n")
		lines[r.line] = "=> " + result
		writeFile(t, r.file, []byte(strings.Join(lines, "\n")))
	case r.want == "", wantError != (got.Error != ""),
		wantError && !strings.Contains(got.Error, strings.TrimSpace(part)),
		!wantError && !reflect.DeepEqual(decode(t, got.Value), decode(t, r.want)):
		t.Errorf("%s:\n got %s\nwant %s", at, result, r.want)
	}
}
