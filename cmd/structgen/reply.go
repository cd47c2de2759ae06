package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/structgen/structgen/cmd/structgen/internal/driver"
	"github.com/structgen/structgen/runtime"
)

type status string

const (
	clean  status = "clean"
	mended status = "mended"
	failed status = "failed"
)

func statusOf(result driver.Result) status {
	switch {
	case result.Error != "":
		return failed
	case len(result.Fixes) > 0:
		return mended
	}
	return clean
}

// fixMessages say what was wrong with the reply, as a compiler's warning would.
var fixMessages = map[runtime.FixKind]string{
	runtime.FixExtracted:    "text around the value",
	runtime.FixCandidate:    "another attempt at the answer",
	runtime.FixQuoteStyle:   "quotes that JSON does not have",
	runtime.FixInnerQuote:   "unescaped quote in a string",
	runtime.FixControl:      "raw line break or control character in a string",
	runtime.FixBackslash:    "backslash that is no escape",
	runtime.FixBareKey:      "key without quotes",
	runtime.FixBareWord:     "word or number that JSON does not have",
	runtime.FixComma:        "missing or surplus comma",
	runtime.FixComment:      "comment",
	runtime.FixPunctuation:  "odd punctuation or space",
	runtime.FixCloser:       "missing, surplus or mismatched bracket",
	runtime.FixType:         "value written as another type",
	runtime.FixSpelling:     "key or enum value spelled another way",
	runtime.FixList:         "lone item for a list, or bare list for an object",
	runtime.FixStringified:  "JSON sent as a string",
	runtime.FixWrapper:      "wrapper around the value",
	runtime.FixNull:         "null for an absent or empty value",
	runtime.FixUnknownKey:   "unknown key",
	runtime.FixDuplicateKey: "repeated key",
}

// replyReport is the account of one reply, and what -json prints for it.
type replyReport struct {
	File     string            `json:"file"`
	Status   status            `json:"status"`
	Value    json.RawMessage   `json:"value,omitempty"`
	Cause    string            `json:"cause,omitempty"`
	Error    string            `json:"error,omitempty"`
	Fixes    []placedFix       `json:"fixes"`
	Errors   []placedViolation `json:"errors"`
	Evidence json.RawMessage   `json:"evidence,omitempty"`
}

type placedFix struct {
	runtime.Fix
	position
}

type placedViolation struct {
	runtime.Violation
	position
}

func newReplyReport(file, reply string, result driver.Result) *replyReport {
	r := &replyReport{
		File: file, Status: statusOf(result), Value: result.Value, Cause: result.Cause, Error: result.Error, Evidence: result.Evidence,
		Fixes: []placedFix{}, Errors: []placedViolation{},
	}
	slices.SortStableFunc(result.Fixes, func(a, b runtime.Fix) int { return cmp.Compare(a.Start, b.Start) })
	at := newCursor(reply)
	for _, fix := range result.Fixes {
		r.Fixes = append(r.Fixes, placedFix{fix, at.advance(fix.Start)})
	}
	slices.SortStableFunc(result.Violations, func(a, b runtime.Violation) int { return cmp.Compare(a.Start, b.Start) })
	at = newCursor(reply)
	for _, violation := range result.Violations {
		r.Errors = append(r.Errors, placedViolation{violation, at.advance(violation.Start)})
	}
	return r
}

func (r *replyReport) print(reply string) error {
	diagnostics := bufio.NewWriter(os.Stderr)
	r.writeDiagnostics(diagnostics, reply, paletteFor(os.Stderr))
	if err := diagnostics.Flush(); err != nil || r.Status == failed {
		return err
	}
	return printJSON(r.Value)
}

// writeDiagnostics puts the errors after the fixes, where they do not scroll away.
func (r *replyReport) writeDiagnostics(w io.Writer, reply string, colours palette) {
	file := printable(r.File)
	diagnose := func(at position, start, end int, severity string, tint colour, path, message string) {
		if path != "" {
			message = runtime.Preview(path, runtime.ActualLength) + ": " + message
		}
		place := fmt.Sprintf("%s:%d:%d:", file, at.Line, at.Column)
		text, indent, marker := excerpt(reply, start, end)
		fmt.Fprintln(w, colours.paint(bold, place), colours.paint(tint, severity+":"), printable(message))
		gutter := fmt.Sprintf("%4d", at.Line)
		fmt.Fprintln(w, strings.TrimRight(gutter+" | "+text, " "))
		fmt.Fprintf(w, "%*s | %*s%s\n", len(gutter), "", indent, "", colours.paint(tint, marker))
	}
	for _, fix := range r.Fixes {
		diagnose(fix.position, fix.Start, fix.End, "fixed", yellow, fix.Path, strings.TrimSpace(fixMessages[fix.Kind]+" ["+string(fix.Kind)+"]"))
	}
	for _, v := range r.Errors {
		message := "expected " + runtime.Preview(v.Expected, runtime.PreviewLength)
		if v.Actual != "" {
			message += ", got " + runtime.Preview(v.Actual, excerptLead)
		}
		diagnose(v.position, v.Start, v.End, "error", red, v.Path, message)
	}
	if r.Status == failed {
		fmt.Fprintln(w, colours.paint(bold, file+":"), colours.paint(red, "failed:"), printable(r.Error))
	}
}
