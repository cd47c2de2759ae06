package extract

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/structgen/structgen/runtime"
)

// Stringify previews value as compact JSON of at most limit characters. What
// does not marshal becomes a note with its type, such as "[unserializable chan int]".
func Stringify(value any, limit int) string { return runtime.Preview(stringify(value), limit) }

// ErrorEntry makes an entry for an evidence pack out of the finding of any
// validator. A string is shown without quotes, any other value as JSON.
func ErrorEntry(path, message string, value any) runtime.ValidationError {
	actual, isString := value.(string)
	if !isString {
		actual = stringify(value)
	}
	return runtime.ValidationError{
		Path:          runtime.Preview(path, runtime.PreviewLength),
		Expected:      runtime.Preview(message, runtime.PreviewLength),
		ActualPreview: runtime.Preview(actual, runtime.ActualLength),
	}
}

// lineSeparators undoes the only escapes that encoding/json writes and JavaScript does not.
var lineSeparators = strings.NewReplacer(`\\`, `\\`, `\u2028`, "\u2028", `\u2029`, "\u2029")

func stringify(value any) (text string) {
	text = fmt.Sprintf("[unserializable %T]", value)
	defer func() { _ = recover() }() // Reporting one failure must not cause another, whatever a MarshalJSON method does.
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		return text
	}
	return lineSeparators.Replace(strings.TrimSuffix(out.String(), "\n"))
}

// scriptLength is JSON.stringify(value).length, so that ties break as they do in JavaScript.
func scriptLength(value any) int {
	units := 0
	for _, c := range stringify(value) {
		units += utf16.RuneLen(c)
	}
	return units
}
