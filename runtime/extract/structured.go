package extract

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/internal/stopreason"
	"github.com/structgen/structgen/runtime/scan"
	"github.com/structgen/structgen/runtime/schema"
)

// snippetLength is how many characters of bad content an error quotes.
const snippetLength = 200

// anyContent is run for its verdict on what the provider said, and on truncation.
var anyContent = runtime.NewParser(scan.ReadRaw[string], schema.Spec{Name: "completion", Type: schema.Any})

// StructuredJSON unmarshals the content of an OpenAI-compatible chat completion
// with encoding/json. It neither searches, fixes nor validates. Empty content,
// a refusal, truncation, a tool call and an error body are each a [*runtime.Error].
func StructuredJSON[T any](body []byte) (T, error) {
	var value, zero T
	_, err := anyContent.ParseCompletion(body, runtime.Strict())
	for _, cause := range []error{runtime.ErrEmpty, runtime.ErrRefused, runtime.ErrTruncated, runtime.ErrProvider, runtime.ErrPendingCall, runtime.ErrLimit} {
		if errors.Is(err, cause) {
			return zero, err
		}
	}
	completion, _ := runtime.ReadCompletion(body) // Its error was returned above.
	if stopreason.Classify(completion.StopReason) == stopreason.SchemaViolation {
		return zero, err
	}
	content := strings.TrimSpace(completion.Text)
	if err := json.Unmarshal([]byte(content), &value); err != nil {
		return zero, fmt.Errorf("%w: %w, in %q", runtime.ErrExtractionFailed, err, runtime.Preview(content, snippetLength))
	}
	return value, nil
}
