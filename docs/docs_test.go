// Package docs_test keeps the manual in step with the code.
package docs_test

import (
	"fmt"
	"go/build"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// omission stands, on a line of its own, for any number of lines left out of an excerpt.
const omission = "// ..."

func TestManual(t *testing.T) {
	repository := os.DirFS("..")
	pages, err := fs.Glob(repository, "docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("found no pages: %v", err)
	}
	sources := compiledSources(t, repository)
	for _, name := range append(pages, "README.md", "CHANGELOG.md") {
		t.Run(name, func(t *testing.T) {
			for _, fault := range checkPage(repository, name, sources) {
				t.Error(fault)
			}
		})
	}
}

func TestCheckPage(t *testing.T) {
	for text, faults := range map[string]int{
		"```go\na := 1\n  b := 2\n```":                    0,
		"```go\nfunc f() {\n// ...\nb := 2\n}\n```":       0,
		"```go\nfunc f() {\nb := 2\n```":                  1,
		"```go\nb := 2\n// ...\na := 1\n```":              1,
		"- Item\n  ```go\n  a := 2\n  ```":                1,
		"```go\nfixture()\n```":                           1,
		"```go\ngolden()\n```":                            0,
		"```go\nignored()\n```":                           1,
		"```go\n// ...\n```":                              1,
		"```go\na := 1":                                   1,
		"````text\n```go\n[a](absent.md)\n```\n````":      0,
		"[a](../f.go) [b](other.md#the--check-flag)":      0,
		"# Top\n[a](#top) [b](https://example.com/a.md)":  0,
		"`Parser[T](x)` and [`a`](other.md)":              0,
		"[a](absent.md) ![b](absent.svg) [c](../../f.go)": 3,
		"[a](other.md#absent) [b](#absent)":               2,
		"[a]: absent.md\n<img src=\"absent.svg\">":        2,
	} {
		repository := fstest.MapFS{
			"f.go":                          {Data: []byte("package p\n\nfunc f() {\n\ta := 1\n\tb := 2\n}\n")},
			"ignored.go":                    {Data: []byte("//go:build ignore\n\npackage p\n\nignored()\n")},
			"p/testdata/f.go":               {Data: []byte("package p\n\nfixture()\n")},
			"testdata/golden/error/f.go":    {Data: []byte("package p\n\nfixture()\n")},
			"testdata/golden/good/f_gen.go": {Data: []byte("package p\n\ngolden()\n")},
			"docs/other.md":                 {Data: []byte("## The `-check` flag\n")},
			"docs/page.md":                  {Data: []byte(text)},
		}
		if got := checkPage(repository, "docs/page.md", compiledSources(t, repository)); len(got) != faults {
			t.Errorf("%q: got %q, want %d faults", text, got, faults)
		}
	}
}

func checkPage(repository fs.FS, name string, sources [][]string) (faults []string) {
	page, err := readPage(repository, name)
	if err != nil {
		return []string{err.Error()}
	}
	for _, block := range page.goBlocks {
		quoted := 0
		for _, source := range sources {
			quoted = max(quoted, quotedLines(block.lines, source))
		}
		switch {
		case !slices.ContainsFunc(block.lines, func(line string) bool { return line != "" && line != omission }):
			faults = append(faults, fmt.Sprintf("%s:%d: the block has no code", name, block.line))
		case quoted < len(block.lines):
			faults = append(faults, fmt.Sprintf("%s:%d: from here, the block matches no compiled Go file: %s", name, block.line+quoted, block.lines[quoted]))
		}
	}
	for _, link := range page.links {
		if err := follow(repository, name, link.target); err != nil {
			faults = append(faults, fmt.Sprintf("%s:%d: link to %s: %v", name, link.line, link.target, err))
		}
	}
	return faults
}

// quotedLines returns how many of the excerpt's first lines the source has.
func quotedLines(excerpt, source []string) int {
	run := excerpt
	if end := slices.Index(excerpt, omission); end >= 0 {
		run = excerpt[:end]
	}
	longest := 0
	for start := 0; start <= len(source); start++ {
		n := 0
		for n < len(run) && start+n < len(source) && run[n] == source[start+n] {
			n++
		}
		if n == len(run) && n < len(excerpt) {
			// The first match leaves the most room for the rest.
			return n + 1 + quotedLines(excerpt[n+1:], source[start+n:])
		}
		longest = max(longest, n)
	}
	return longest
}

func follow(repository fs.FS, from, target string) error {
	address, err := url.Parse(target)
	if err != nil || address.IsAbs() {
		return err
	}
	name := from
	if address.Path != "" {
		name = path.Join(path.Dir(from), address.Path)
	}
	if address.Fragment == "" || path.Ext(name) != ".md" {
		_, err := fs.Stat(repository, name)
		return err
	}
	page, err := readPage(repository, name)
	if err == nil && !slices.Contains(page.anchors, address.Fragment) {
		return fmt.Errorf("%s has no such heading", name)
	}
	return err
}

// compiledSources returns the lines of each file that "make test" compiles, in any module.
func compiledSources(t *testing.T, repository fs.FS) (sources [][]string) {
	t.Helper()
	context := build.Default
	context.JoinPath = path.Join
	context.OpenFile = func(name string) (io.ReadCloser, error) { return repository.Open(name) }
	err := fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && !isCompiled(repository, name):
			return fs.SkipDir
		case entry.IsDir() || path.Ext(name) != ".go":
			return nil
		}
		if built, err := context.MatchFile(path.Dir(name), entry.Name()); err != nil || !built {
			return err
		}
		lines, err := readLines(repository, name)
		sources = append(sources, lines)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return sources
}

// isCompiled judges a directory whose parent is compiled. The go command skips
// testdata, but the generator's tests compile each golden case that has output.
func isCompiled(repository fs.FS, dir string) bool {
	switch parent, name := path.Split(dir); parent {
	case "":
		return name != "dist" && !strings.ContainsAny(name[:1], "._")
	case "testdata/":
		return name == "golden"
	case "testdata/golden/":
		output, _ := fs.Glob(repository, dir+"/*_gen.go")
		return len(output) > 0
	default:
		return name != "testdata" && !strings.ContainsAny(name[:1], "._")
	}
}

// readLines returns a file's lines without their indentation.
func readLines(repository fs.FS, name string) (lines []string, err error) {
	text, err := fs.ReadFile(repository, name)
	for line := range strings.Lines(string(text)) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines, err
}

type page struct {
	goBlocks []block
	links    []link
	anchors  []string
}

type block struct {
	line  int // of lines[0]
	lines []string
}

type link struct {
	line   int
	target string
}

var (
	fence       = regexp.MustCompile("^(```+|~~~+) *([^`\\s]*)[^`]*$")
	heading     = regexp.MustCompile(`^#+ +(.*)`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
	codeSpan    = regexp.MustCompile("``.*?``|`[^`]*`")
	linkTarget  = regexp.MustCompile(`(?:\]\(|^\[[^^\]][^\]]*\]: +|\b(?:src|href)=")([^\s)"]+)`)
)

func readPage(repository fs.FS, name string) (p page, err error) {
	lines, err := readLines(repository, name)
	for i := 0; i < len(lines); i++ {
		if opener := fence.FindStringSubmatch(lines[i]); opener != nil {
			body := lines[i+1:]
			length := slices.IndexFunc(body, func(line string) bool {
				return strings.HasPrefix(line, opener[1]) && strings.Trim(line, opener[1]) == ""
			})
			if length < 0 {
				return p, fmt.Errorf("%s:%d: the block is not closed", name, i+1)
			}
			if opener[2] == "go" {
				p.goBlocks = append(p.goBlocks, block{i + 2, body[:length]})
			}
			i += length + 1
			continue
		}
		if title := heading.FindStringSubmatch(lines[i]); title != nil {
			p.anchors = append(p.anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-"))
		}
		for _, match := range linkTarget.FindAllStringSubmatch(codeSpan.ReplaceAllString(lines[i], ""), -1) {
			p.links = append(p.links, link{i + 1, match[1]})
		}
	}
	return p, err
}
