// This program prints each reply that a parser accepts or rejects wrongly.
package main

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/structgen/structgen/runtime"
)

// The package needs both parsers to compile, and one of them to initialize.
var schemaText = string(replyParser.Schema())

func main() {
	checkReplies(parseReply, [][2]string{
		{`{"grade": "pass"}`, `{"grade": "maybe"}`},
		{`{"flex": "xy"}`, `{"flex": "y"}`},
		{`{"flex": 5}`, `{"flex": 4}`},
		{`{"point": [1, 2]}`, `{"point": [1, "a"]}`},
		{`{"point": [1, 2]}`, `{"point": [1]}`},
		{`{"amount": {"cents": 1}}`, `{"amount": {"cents": 0}}`},
		{`{"tree": {"name": "n"}}`, `{"tree": {"name": "x"}}`},
		{`{"tree": {"child": {"name": "n"}}}`, `{"tree": {"child": {}}}`},
		{`{"tree": {"child": {"name": "n"}}}`, `{"tree": {"child": {"name": "x"}}}`},
		{`{"raw": {"name": "x", "other": 1}}`, `{"tree": {"name": "n", "other": 1}}`},
		{`{"counts": {"total": 1}}`, `{"counts": {"a": 1}}`},
		{`{"counts": {"total": 0}}`, `{"counts": {"total": -1}}`},
		{`{"steps": [{"kind": "stop"}]}`, `{"steps": [{"kind": "wait"}]}`},
		{`{"box": {"content": [{"cents": 1}]}}`, `{"box": {"content": [{}]}}`},
		{`{"sizes": ["s"]}`, `{"sizes": ["l"]}`},
		{`{"day": "2024-02-29"}`, `{"day": {"time": "2024-02-29T00:00:00Z"}}`},
		{`{"form": {"a": "a", "b": "b"}}`, `{"form": {"a": "a"}}`},
		{`{"form": {"b": null}}`, `{"form": {"b": "x"}}`},
		{`{"range": {"low": 0}}`, `{"range": {"low": -1}}`},
	})
	checkReplies(parseChecked, [][2]string{
		{`{"context": [{"N": 1}]}`, `{"context": [{"N": -1}]}`},
		{`{"variadic": 1}`, `{"variadic": -1}`},
		{`{"bool": 1}`, `{"bool": -1}`},
		{`{"pair": 1}`, `{"pair": -1}`},
		{`{"pair": 1}`, `{"pair": 0}`},
		{`{"list": 1}`, `{"list": -1}`},
		{`{"pointer": 1}`, `{"pointer": -1}`},
		{`{"collection": 1}`, `{"collection": -1}`},
	})
	for _, text := range []string{"Good enough", "Printed on the lid"} {
		if !strings.Contains(schemaText, text) {
			fmt.Printf("the schema lacks %q\n", text)
		}
	}
}

// checkReplies takes pairs of a valid and an invalid reply. A trailing comma sends each to tier 2 as well.
func checkReplies[T any](parse func(string, ...runtime.Option) (T, error), pairs [][2]string) {
	for _, pair := range pairs {
		for i, text := range pair {
			value, err := parse(text)
			fixed, fixedErr := parse(strings.TrimSuffix(text, "}") + ",}")
			if isValid := i == 0; (err == nil) != isValid || (fixedErr == nil) != isValid || !reflect.DeepEqual(value, fixed) {
				fmt.Printf("%s: got %+v, %v; with a trailing comma %+v, %v\n", text, value, err, fixed, fixedErr)
			}
		}
	}
}
