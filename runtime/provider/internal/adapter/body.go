package adapter

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
)

// maxRecordedBytes is enough for an error body, and bounds the cost for an answer.
const maxRecordedBytes = 16 << 10

// BodyRecorder keeps the start of the last response body with a 2xx status. Gateways
// send errors under such a status, and the SDKs discard a body that they cannot decode.
type BodyRecorder struct {
	mutex sync.Mutex // A caller's middleware may send attempts concurrently.
	last  *recordedBody
}

type recordedBody struct {
	io.ReadCloser
	mutex   *sync.Mutex
	prefix  []byte
	readErr error
}

func (b *recordedBody) Read(buffer []byte) (int, error) {
	byteCount, err := b.ReadCloser.Read(buffer)
	b.mutex.Lock()
	defer b.mutex.Unlock()
	data := buffer[:byteCount]
	if len(b.prefix) == 0 {
		data = bytes.TrimLeft(data, " \t\r\n\ufeff") // OpenRouter sends whitespace as a keep-alive.
	}
	b.prefix = append(b.prefix, data[:min(len(data), maxRecordedBytes-len(b.prefix))]...)
	if err != nil && !errors.Is(err, io.EOF) {
		b.readErr = err
	}
	return byteCount, err
}

// Record is an HTTP middleware in the form that the OpenAI and Anthropic SDKs take.
func (r *BodyRecorder) Record(request *http.Request, next func(*http.Request) (*http.Response, error)) (*http.Response, error) {
	response, err := next(request)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.last = nil; err == nil && response.StatusCode/100 == 2 && response.Body != nil {
		r.last = &recordedBody{ReadCloser: response.Body, mutex: &r.mutex}
		response.Body = r.last
	}
	return response, err
}

// text returns "" after a network failure, whose error must not be attributed to the provider.
func (r *BodyRecorder) text() string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.last == nil || r.last.readErr != nil {
		return ""
	}
	return strings.TrimSpace(string(r.last.prefix))
}

// CheckBody returns the provider's error if the body of a request without
// streaming is an error, or if the SDK failed to decode it. Otherwise it returns sdkErr.
func (r *BodyRecorder) CheckBody(sdkErr error) error {
	body := r.text()
	if err := FindError(body); err != nil {
		return err
	}
	if sdkErr == nil || body == "" {
		return sdkErr
	}
	return Reported(fmt.Errorf("the response body cannot be decoded: %s: %w", body, sdkErr))
}

var eventFields = []string{":", "data:", "event:", "id:", "retry:"}

// CheckEmptyStream is for a stream that gave no event. It returns the provider's
// error if the body is an error or is not an event stream, and otherwise sdkErr.
func (r *BodyRecorder) CheckEmptyStream(sdkErr error) error {
	var other strings.Builder
	for line := range strings.Lines(r.text()) {
		if data, isData := strings.CutPrefix(line, "data:"); isData && sdkErr == nil {
			sdkErr = FindError(data)
		}
		// A truncated stream can end inside the name of a field.
		isField := func(field string) bool { return strings.HasPrefix(line, field) || strings.HasPrefix(field, line) }
		if !slices.ContainsFunc(eventFields, isField) {
			other.WriteString(line)
		}
	}
	body := strings.TrimSpace(other.String())
	if body == "" {
		return sdkErr
	}
	if err := FindError(body); err != nil {
		return err
	}
	return Reported(errors.New("the response body is not an event stream: " + body))
}

// FindError returns the provider's error if the JSON text object has a non-empty "error" member.
func FindError(object string) error {
	if !strings.Contains(object, `"error"`) {
		return nil
	}
	var wire struct{ Error any }
	if json.Unmarshal([]byte(object), &wire) != nil || isZeroValue(wire.Error) {
		return nil
	}
	message, _ := wire.Error.(string)
	if members, isObject := wire.Error.(map[string]any); isObject {
		message, _ = members["message"].(string)
	}
	if message == "" {
		encoded, _ := json.Marshal(wire.Error) // It was decoded from JSON.
		message = string(encoded)
	}
	return Reported(errors.New(message))
}

// isZeroValue covers servers that serialize an unset error instead of omitting it.
func isZeroValue(value any) bool {
	members, isObject := value.(map[string]any)
	if !isObject {
		return value == nil || value == "" || value == false || value == 0.0
	}
	for _, member := range members {
		if !isZeroValue(member) {
			return false
		}
	}
	return true
}
