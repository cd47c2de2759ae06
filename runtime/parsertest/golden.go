// Package parsertest tests a generated parser on saved replies. The test file
// that structgen can write calls it:
//
//	func TestTicketReplies(t *testing.T) { parsertest.Golden(t, TicketParser, "testdata/Ticket") }
//	func FuzzTicket(f *testing.F)        { parsertest.Fuzz(f, TicketParser, "testdata/Ticket") }
//
// Each file in the folder is one reply, apart from .golden files and those
// whose names begin with a dot. Replies are read without a byte-order mark and
// with LF line endings, so that results do not depend on the checkout.
package parsertest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/structgen/structgen/runtime"
)

const (
	goldenSuffix   = ".golden"
	updateVariable = "STRUCTGEN_UPDATE"
)

// Golden parses each reply in dir in a subtest, and compares the value or the
// error, and the fixes, with the file beside it: a.txt.golden for a.txt. With
// STRUCTGEN_UPDATE=1 in the environment it writes those files instead.
// It skips the test if dir holds no reply.
func Golden[T any](t *testing.T, parser *runtime.Parser[T], dir string, opts ...runtime.Option) {
	t.Helper()
	replies, err := readReplies(dir)
	if err != nil {
		t.Fatal(err)
	}
	if len(replies) == 0 {
		t.Skipf("no saved replies: put each in a file of its own in %s, then run this test once with %s=1", dir, updateVariable)
	}
	for _, reply := range replies {
		t.Run(filepath.Base(reply.path), func(t *testing.T) {
			got, err := describe(parser.Explain(reply.text, opts...))
			if err != nil {
				t.Fatal(err)
			}
			if err := settle(reply.path+goldenSuffix, got, os.Getenv(updateVariable) == "1"); err != nil {
				t.Error(err)
			}
		})
	}
}

type savedReply struct{ path, text string }

// readReplies returns the replies in dir, and none if it does not exist.
func readReplies(dir string) ([]savedReply, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var replies []savedReply
	for _, entry := range entries {
		if name := entry.Name(); entry.IsDir() || strings.HasPrefix(name, ".") || strings.HasSuffix(name, goldenSuffix) {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		text, err := readText(path)
		if err != nil {
			return nil, err
		}
		replies = append(replies, savedReply{path, text})
	}
	return replies, nil
}

func readText(path string) (string, error) {
	data, err := os.ReadFile(path)
	return strings.ReplaceAll(strings.TrimPrefix(string(data), "\ufeff"), "\r\n", "\n"), err
}

// describe writes the golden file for a report. It leaves out byte offsets,
// which would turn any edit of a reply into a change of every line.
func describe[T any](report runtime.Report[T]) (string, error) {
	var golden struct {
		Value      *T                        `json:"value,omitempty"`
		Error      string                    `json:"error,omitempty"`
		Violations []runtime.ValidationError `json:"violations,omitempty"`
		Fixes      []string                  `json:"fixes,omitempty"`
	}
	var failure *runtime.Error
	if errors.As(report.Err, &failure) {
		golden.Error, golden.Violations = failure.Error(), failure.Evidence.ValidationErrors
	} else {
		golden.Value = &report.Value
	}
	for _, fix := range report.Fixes {
		golden.Fixes = append(golden.Fixes, strings.TrimSuffix(string(fix.Kind)+" "+fix.Path, " "))
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(golden); err != nil {
		return "", fmt.Errorf("the parsed value does not marshal: %w", err)
	}
	return out.String(), nil
}

// settle compares the golden file with got, or brings it up to date.
func settle(path, got string, update bool) error {
	want, err := readText(path)
	switch {
	case err == nil && want == got:
		return nil
	case update:
		return os.WriteFile(path, []byte(got), 0o644)
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s is missing; to write it, run this test with %s=1", path, updateVariable)
	case err != nil:
		return err
	}
	return fmt.Errorf("the result has changed; to accept it, run this test with %s=1\n%s", updateVariable, udiff.Unified(path, "now", want, got))
}
