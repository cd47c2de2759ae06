// Package diagnostic has the records that the stages of tier 2 produce.
// Package runtime exports and documents them.
package diagnostic

import (
	"encoding/json/jsontext"
	"strconv"
)

// FixKind names a way in which a reply was fixed.
type FixKind string

// The kinds of fix. Their values are part of the public API.
const (
	FixExtracted        FixKind = "extracted"
	FixCandidate        FixKind = "candidate"
	FixQuoteStyle       FixKind = "quote-style"
	FixInnerQuote       FixKind = "inner-quote"
	FixControl          FixKind = "control-character"
	FixBackslash        FixKind = "backslash"
	FixUnquotedKey      FixKind = "bare-key"
	FixUnquotedToken    FixKind = "bare-word"
	FixComma            FixKind = "comma"
	FixComment          FixKind = "comment"
	FixPunctuation      FixKind = "punctuation"
	FixClosingDelimiter FixKind = "closer"
	FixType             FixKind = "type"
	FixSpelling         FixKind = "spelling"
	FixArray            FixKind = "list"
	FixStringified      FixKind = "stringified"
	FixWrapper          FixKind = "wrapper"
	FixNull             FixKind = "null"
	FixUnknownKey       FixKind = "unknown-key"
	FixDuplicateKey     FixKind = "duplicate-key"
	FixLineage          FixKind = "lineage"
)

// Fix is one local recovery.
type Fix struct {
	Kind  FixKind `json:"kind"`
	Path  string  `json:"path"`  // JSON Pointer into the value
	Start int     `json:"start"` // byte offsets into the reply
	End   int     `json:"end"`
}

// Violation is one reason why a reply was rejected.
type Violation struct {
	Path     string `json:"path"` // JSON Pointer into the value
	Expected string `json:"expected"`
	Actual   string `json:"actual"` // as the reply has it; empty for something missing
	Start    int    `json:"start"`  // byte offsets into the reply
	End      int    `json:"end"`
	Err      error  `json:"-"` // from the type's own code, if that rejected the value
}

// ExpectedByCheck starts the expectation of a violation that has an Err. The error's text follows it.
const ExpectedByCheck = "a value that passes its check"

// NewViolation returns a violation at the root about reply[start:end].
func NewViolation(expected, reply string, start, end int) Violation {
	return Violation{Expected: expected, Actual: reply[start:end], Start: start, End: end}
}

// Cause is why a reply was rejected. The zero value means that it was not.
type Cause uint8

// The causes.
const (
	Invalid   Cause = iota + 1 // well-formed, but violates the schema
	Syntax                     // has a syntax error that cannot be fixed
	Truncated                  // ends inside the value or inside reasoning
	NotFound                   // has no candidate for the answer
	Ambiguous                  // has several that differ
	Disputed                   // is a repair whose lineage has a source, unlike the first reply's
	Limit                      // exceeds a limit, or its context is done
)

// Quote returns text as a JSON string.
func Quote(text string) string {
	quoted, _ := jsontext.AppendQuote(nil, text) // It replaces invalid UTF-8.
	return string(quoted)
}

// FormatPointer returns the JSON Pointer to the member key.
func FormatPointer(key string) string { return string(jsontext.Pointer("").AppendToken(key)) }

// FormatCount returns count and noun, in the plural unless count is 1.
func FormatCount(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}
