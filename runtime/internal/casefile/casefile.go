// Package casefile runs the data-driven tests of the runtime's stages. A file
// holds cases of this form, all model-written and model-labelled:
//
//	== header words
//	the input, on any number of lines
//	=> the expected output, on one line
//
// With -update, the expected outputs are rewritten. Review the diff.
package casefile

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the expected outputs in testdata")

// Case is one input with its expected output.
type Case struct {
	Header          []string
	Input, Expected string
}

// Read returns the cases of the files that match pattern.
func Read(t testing.TB, pattern string) (cases []Case) {
	for _, path := range listFiles(t, pattern) {
		cases = append(cases, readFile(t, path)...)
	}
	return cases
}

// Run compares the output of run with that expected, for each case of the files that match pattern.
func Run(t *testing.T, pattern string, run func(Case) string) {
	for _, path := range listFiles(t, pattern) {
		var rewritten strings.Builder
		for _, c := range readFile(t, path) {
			actual := strings.ReplaceAll(run(c), "\n", `\n`)
			if actual != c.Expected && !*update {
				t.Errorf("%s: %s\n%s\n     got %s\nexpected %s", path, c.Header, c.Input, actual, c.Expected)
			}
			rewritten.WriteString(strings.TrimSpace("== "+strings.Join(c.Header, " ")) + "\n" + c.Input + "\n" + strings.TrimSpace("=> "+actual) + "\n")
		}
		if *update {
			if err := os.WriteFile(path, []byte(rewritten.String()), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func listFiles(t testing.TB, pattern string) []string {
	paths, err := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("no file matches %s: %v", pattern, err)
	}
	return paths
}

func readFile(t testing.TB, path string) (cases []Case) {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range strings.Split("\n"+strings.ReplaceAll(string(data), "\r\n", "\n"), "\n==")[1:] {
		header, body, _ := strings.Cut(block, "\n")
		input, expected, _ := strings.Cut(body, "\n=>")
		cases = append(cases, Case{strings.Fields(header), input, strings.TrimSpace(expected)})
	}
	return cases
}
