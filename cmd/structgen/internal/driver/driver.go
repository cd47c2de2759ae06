// Package driver is the part of "structgen try" that runs in the user's
// program. The command embeds this file and compiles it with the generated
// parser, so it may import only the standard library and the runtime.
package driver

import (
	"encoding/gob"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"io"
	"os"

	"github.com/structgen/structgen/runtime"
)

// Ready ends whatever the user's package printed while it was initialised.
// After it come only results.
const Ready = '\x00'

// Request asks for one reply to be parsed.
type Request struct {
	Reply  string
	Strict bool
	Full   bool // whether the value or the evidence is wanted
}

// Result is a [runtime.Report] without its type.
type Result struct {
	Fixes           []runtime.Fix
	Violations      []runtime.Violation
	Cause, Error    string // empty for a success
	Value, Evidence json.RawMessage
}

// Serve answers each Request on standard input with a Result on standard output, both as gobs.
func Serve[T any](parser *runtime.Parser[T]) error {
	if _, err := os.Stdout.Write([]byte{Ready}); err != nil {
		return err
	}
	requests, results := gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)
	os.Stdout = os.Stderr // A Validate method may print.
	for {
		var request Request
		if err := requests.Decode(&request); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		result, err := explain(parser, request)
		if err != nil {
			return err
		}
		if err := results.Encode(result); err != nil {
			return err
		}
	}
}

func explain[T any](parser *runtime.Parser[T], request Request) (result Result, err error) {
	var options []runtime.Option
	if request.Strict {
		options = append(options, runtime.Strict())
	}
	report := parser.Explain(request.Reply, options...)
	result.Fixes = report.Fixes
	for _, v := range report.Violations {
		v.Err = nil // A gob cannot carry it, and Expected has its text.
		result.Violations = append(result.Violations, v)
	}
	var failure *runtime.Error
	switch {
	case errors.As(report.Err, &failure):
		result.Cause, result.Error = cause(failure), failure.Error()
		if request.Full {
			result.Evidence, err = marshal(failure.Evidence)
		}
	case report.Err != nil:
		err = report.Err
	case request.Full:
		result.Value, err = marshal(&report.Value)
	}
	return result, err
}

func cause(failure *runtime.Error) string {
	switch {
	case errors.Is(failure, runtime.ErrTruncated):
		return "truncated"
	case errors.Is(failure, runtime.ErrAmbiguous):
		return "ambiguous"
	case errors.Is(failure, runtime.ErrEmpty):
		return "empty"
	case errors.Is(failure, runtime.ErrLimit):
		return "limit"
	}
	return string(failure.Evidence.FinalFailureReason)
}

func marshal(value any) (json.RawMessage, error) {
	return jsonv2.Marshal(value, json.DefaultOptionsV1(), jsontext.EscapeForHTML(false))
}
