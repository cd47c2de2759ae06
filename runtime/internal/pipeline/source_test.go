package pipeline_test

import (
	"flag"
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/structgen/structgen/runtime/internal/sample"
	"github.com/structgen/structgen/runtime/internal/verify"
)

var sourceStride = flag.Int("stride", 40, "use every n-th text file of the Go distribution")

// listSourceFiles returns the ordinary text files under GOROOT/src.
func listSourceFiles(t *testing.T) (files []sample.File) {
	count := 0
	err := filepath.WalkDir(filepath.Join(build.Default.GOROOT, "src"), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "testdata" {
			return fs.SkipDir
		}
		if count++; err != nil || !entry.Type().IsRegular() || count%*sourceStride != 0 {
			return err
		}
		data, err := os.ReadFile(path)
		if utf8.Valid(data) && !strings.ContainsAny(string(data), "\x00\b\f") {
			files = append(files, sample.File{Path: entry.Name(), Content: string(data)})
		}
		return err
	})
	if err != nil || len(files) == 0 {
		t.Skipf("no Go source tree: %v", err)
	}
	return files
}

func TestTextFilesSurviveAsStrings(t *testing.T) {
	files := listSourceFiles(t)
	for _, file := range files {
		text := verify.JSON(file)
		if got, err := sample.ParseFile(text); got != file || sample.FileParser.Explain(text).Value != file {
			t.Errorf("%s has changed: %v", file.Path, err)
		}
	}
	t.Logf("%d files", len(files))
}

func TestExcerptsWithUnescapedQuotes(t *testing.T) {
	escape := strings.NewReplacer("\n", `\n`, "\t", `\t`, "\r", `\r`)
	var total, recovered, wrong int
	for _, file := range listSourceFiles(t) {
		for lines := range slices.Chunk(slices.Collect(strings.Lines(file.Content)), 5) {
			excerpt := strings.Join(lines, "")
			if !strings.Contains(excerpt, `"`) || strings.Contains(excerpt, `\`) {
				continue
			}
			// The excerpt is tried with and without its last line break, as the first and as the last member.
			for _, content := range []string{excerpt, strings.TrimSuffix(excerpt, "\n")} {
				member := `"content": "` + escape.Replace(content) + `"`
				for _, text := range []string{`{"path": "f", ` + member + "}", "{" + member + `, "path": "f"}`} {
					total++
					if got, err := sample.ParseFile(text); got == (sample.File{Path: "f", Content: content}) {
						recovered++
					} else if err == nil {
						wrong++
						t.Logf("wrong value for %s", text)
					}
				}
			}
		}
	}
	t.Logf("%d of %d recovered (%.2f%%), %d wrong", recovered, total, 100*float64(recovered)/float64(total), wrong)
	if recovered*100 < total*97 || wrong*50_000 > total {
		t.Error("expected at least 97% recovered, and at most 1 in 50,000 wrong")
	}
}
