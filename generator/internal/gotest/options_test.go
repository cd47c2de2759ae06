package gotest

import (
	"encoding/json"
	"reflect"
	"testing"
)

func TestEmbeddedMapAgreesWithEncodingJSON(t *testing.T) {
	for _, text := range []string{
		`{"width":1}`, `{"a":2,"width":1,"":3}`, `{"width":1,"Others":2}`, `{"WIDTH":1,"a":2}`, `{"width":1,"a":true}`,
	} {
		var expected Extensible
		expectedErr := json.Unmarshal([]byte(text), &expected)
		actual, err := ParseExtensible(text)
		if (err == nil) != (expectedErr == nil) || err == nil && !reflect.DeepEqual(actual, expected) {
			t.Errorf("%s: got %v, %v; expected %v, %v", text, actual, err, expected, expectedErr)
		}
	}
}
