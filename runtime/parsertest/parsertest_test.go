package parsertest

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/internal/fixture"
	"github.com/structgen/structgen/runtime/scan"
	"github.com/structgen/structgen/runtime/schema"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}

func TestGoldenWritesThenPassesOnAnyCheckout(t *testing.T) {
	dir := t.TempDir()
	files := map[string]string{
		"good.txt": "Here:\n[{\"title\": \"<a>\nb\", \"minutes\": \"1\"}]\n",
		"good.txt.golden": `{
  "value": [
    {
      "title": "<a>\nb",
      "minutes": 1
    }
  ],
  "fixes": [
    "extracted",
    "control-character /0/title",
    "type /0/minutes"
  ]
}
`,
		"bad.txt": `[{"title": "a", "minutes": 0}]`,
		"bad.txt.golden": `{
  "error": "parse Steps: /0/minutes: expected at least 1, got 0",
  "violations": [
    {
      "path": "/0/minutes",
      "expected": "at least 1",
      "actualPreview": "0"
    }
  ]
}
`,
	}
	for _, name := range []string{"good.txt", "bad.txt"} {
		write(t, filepath.Join(dir, name), files[name])
	}
	write(t, filepath.Join(dir, "bad.txt.golden"), "stale")
	t.Setenv(updateVariable, "1")
	Golden(t, fixture.StepsParser, dir)
	for name, want := range files {
		path := filepath.Join(dir, name)
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("%s holds:\n%s\nwant:\n%s", name, got, want)
		}
		write(t, path, "\ufeff"+strings.ReplaceAll(want, "\n", "\r\n"))
	}
	t.Setenv(updateVariable, "")
	Golden(t, fixture.StepsParser, dir)
}

func TestGoldenSkipsWithNoReplies(t *testing.T) {
	empty := t.TempDir()
	write(t, filepath.Join(empty, ".gitkeep"), "")
	for _, dir := range []string{empty, filepath.Join(empty, "missing")} {
		t.Run("skips", func(inner *testing.T) {
			Golden(inner, fixture.StepsParser, dir)
			t.Errorf("%s was not skipped", dir)
		})
	}
}

func TestSettleSaysWhatToDo(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.golden")
	wantError(t, settle(path, "new\n", false), "a.golden is missing", "STRUCTGEN_UPDATE=1")
	write(t, path, "old\n")
	wantError(t, settle(path, "new\n", false), "-old\n+new", "STRUCTGEN_UPDATE=1")
	wantError(t, settle(dir, "new\n", false), dir)
}

func FuzzTaskResult(f *testing.F) { Fuzz(f, fixture.TaskResultParser, "testdata/TaskResult") }
func FuzzAction(f *testing.F)     { Fuzz(f, fixture.ActionParser, "testdata/Action") }

// written marshals to whatever it holds, or fails if that is nothing.
type written struct{ json string }

func (w written) MarshalJSON() ([]byte, error) {
	if w.json == "" {
		return nil, errors.New("nothing to write")
	}
	return []byte(w.json), nil
}

// faultyParser reads a list as the first of results, then as the second, and so on.
func faultyParser(results ...string) *runtime.Parser[written] {
	return runtime.NewParser(func(r *scan.Reader, v *written) {
		scan.ReadRaw(r, new(string))
		if v.json = results[0]; len(results) > 1 {
			results = results[1:]
		}
	}, schema.Spec{Type: &schema.Type{Kinds: schema.KindArray}})
}

func TestBrokenInvariantsAreFound(t *testing.T) {
	wantError(t, checkInvariants(faultyParser("1", "2"), "[1]", nil), "but of Explain")
	wantError(t, checkInvariants(faultyParser("1", "1", "2"), "[1]", nil), "but Stream")
	wantError(t, checkInvariants(faultyParser(""), "[1]", nil), "does not marshal")
	wantError(t, checkRoundTrip(faultyParser(`[{"a":2}]`), written{`[{"a":1}]`}), `parses to [{"a":2}]`)
	if err := checkRoundTrip(faultyParser(`[{"a":1,"default":true}]`), written{`[{"a":1}]`}); err != nil {
		t.Error(err)
	}
	_, err := describe(faultyParser("").Explain("[1]"))
	wantError(t, err, "does not marshal")
}
