package extract

import (
	"fmt"
	"strings"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/internal/pipeline"
	"github.com/structgen/structgen/runtime/scan"
	"github.com/structgen/structgen/runtime/schema"
)

// container is an object or an array in the text.
type container struct {
	value any
	fixes []runtime.Fix
}

// Arrays are read entirely, or the items of a truncated one would pass for answers.
var containerSpec = &schema.Spec{Type: &schema.Type{Kinds: schema.KindContainer, Opaque: true}}

// readContainers returns the complete values in text, the fenced ones first. The keys help to locate unescaped quotes.
func readContainers(text string, keys []string, includeFixes bool) ([]container, error) {
	root := pipeline.NewRoot(containerSpec)
	root.AllKeys.Add(keys...)
	options := &pipeline.Options{Explain: includeFixes, MaxBytes: runtime.DefaultMaxBytes, MaxDepth: runtime.DefaultMaxDepth, MaxCandidates: runtime.DefaultMaxCandidates}
	var fenced, inline []container
	var failure *pipeline.Result // since the last complete value
	for _, result := range root.ParseCandidates(text, options) {
		source := text[result.Start:result.End]
		switch {
		case result.Cause == diagnostic.Truncated || result.Cause == diagnostic.Syntax && isUnbalanced(source):
			return nil, newError(result)
		case result.Cause == 0:
			found := container{fixes: result.Fixes}
			encoded, references := result.Encode()
			if err := scan.DecodeTrusted(encoded, references, &found.value, scan.ReadAny); err != nil {
				return nil, err
			}
			if failure = nil; result.IsFenced {
				fenced = append(fenced, found)
			} else {
				inline = append(inline, found)
			}
		case len(fenced)+len(inline) == 0 || strings.Contains(source, `":`): // Otherwise it is brackets in prose.
			failure = result
		}
	}
	if failure != nil {
		return nil, newError(failure)
	}
	return append(fenced, inline...), nil
}

// isUnbalanced reports whether source lacks closing delimiters, so that what follows may be inside it.
func isUnbalanced(source string) bool {
	count := func(bracket string) int { return strings.Count(source, bracket) }
	return count("{")+count("[") > count("}")+count("]")
}

func newError(failure *pipeline.Result) error {
	switch failure.Cause {
	case diagnostic.Limit:
		return fmt.Errorf("%w: %w: %w", runtime.ErrExtractionFailed, runtime.ErrLimit, failure.LimitErr)
	case diagnostic.Truncated:
		return fmt.Errorf("%w: %w", runtime.ErrExtractionFailed, runtime.ErrTruncated)
	case diagnostic.NotFound:
		return runtime.ErrExtractionFailed
	}
	v := failure.Primary
	return fmt.Errorf("%w: at byte %d, expected %s, got %q", runtime.ErrExtractionFailed, v.Start, v.Expected, runtime.Preview(v.Actual, runtime.ActualLength))
}
