package runtime

import "github.com/structgen/structgen/runtime/internal/diagnostic"

type (
	// Fix is one local recovery. It has a Kind, a Path (a JSON
	// Pointer into the value), and the byte offsets Start and End in the reply.
	Fix = diagnostic.Fix

	// Violation is one reason why a reply was rejected. It has a Path (a JSON
	// Pointer into the value), what was Expected, the Actual text (empty for
	// something missing), the byte offsets Start and End in the reply, and the
	// Err of a Validate method or check.
	Violation = diagnostic.Violation

	// FixKind names a way in which a reply was fixed.
	FixKind = diagnostic.FixKind
)

// The kinds of fix.
const (
	FixExtracted    = diagnostic.FixExtracted        // prose, a fence or reasoning around the value was left out
	FixCandidate    = diagnostic.FixCandidate        // another attempt at the answer was ignored
	FixQuoteStyle   = diagnostic.FixQuoteStyle       // single, curly, back or triple quotes
	FixInnerQuote   = diagnostic.FixInnerQuote       // an unescaped quote inside a string
	FixControl      = diagnostic.FixControl          // a raw line break or other control character inside a string
	FixBackslash    = diagnostic.FixBackslash        // a backslash that is no escape
	FixBareKey      = diagnostic.FixUnquotedKey      // a key without quotes
	FixBareWord     = diagnostic.FixUnquotedToken    // an enum value without quotes, True, None, +5 or .5
	FixComma        = diagnostic.FixComma            // missing, doubled or trailing
	FixComment      = diagnostic.FixComment          // a comment was skipped
	FixPunctuation  = diagnostic.FixPunctuation      // full-width punctuation, an odd space or a doubled brace
	FixCloser       = diagnostic.FixClosingDelimiter // missing, surplus or mismatched
	FixType         = diagnostic.FixType             // "42" or 42.0 for 42, "true" for true, 42 for "42"
	FixSpelling     = diagnostic.FixSpelling         // a key or enum value in another case, or an alias
	FixList         = diagnostic.FixArray            // a single item put into an array, or an array into an only property
	FixStringified  = diagnostic.FixStringified      // JSON sent as a string
	FixWrapper      = diagnostic.FixWrapper          // an object or array around the value was removed
	FixNull         = diagnostic.FixNull             // null read as absent or empty
	FixUnknownKey   = diagnostic.FixUnknownKey       // a key was skipped
	FixDuplicateKey = diagnostic.FixDuplicateKey     // a key was given again with the same value
	FixLineage      = diagnostic.FixLineage          // a trusted or earlier value replaced the model's
)
