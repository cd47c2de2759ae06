package verify

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
)

// Case is a line of a case file.
type Case struct {
	ID, Text string
	Schema   json.RawMessage
	Outcome  string // "value", "error" or "either"
	Expected any    `json:"want"`
}

// ReadCases reads a case file, and returns its distinct schemas too.
func ReadCases(path string) (cases []Case, schemas []string, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	for line := range strings.Lines(string(data)) {
		var c Case
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			return nil, nil, err
		}
		if cases = append(cases, c); !slices.Contains(schemas, string(c.Schema)) {
			schemas = append(schemas, string(c.Schema))
		}
	}
	return cases, schemas, nil
}

// Main checks the case file that the command line names, given a parser for each of its schemas.
func Main(parsers ...Parser) {
	cases, schemas, err := ReadCases(os.Args[1])
	for _, c := range cases {
		if failure := c.check(parsers[slices.Index(schemas, string(c.Schema))]); failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", c.ID, failure))
		}
	}
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	fmt.Println(len(cases), "cases")
}

func (c Case) check(p Parser) error {
	value, err := p.Parse(c.Text)
	var got any
	switch {
	case err != nil && c.Outcome == "value":
		return err
	case err != nil:
	case c.Outcome == "error":
		return fmt.Errorf("got %s, expected an error", JSON(value))
	case json.Unmarshal([]byte(JSON(value)), &got) != nil || !sameValue(got, c.Expected):
		return fmt.Errorf("got %s, expected %s", JSON(value), JSON(c.Expected))
	default:
		if err := p.Valid(JSON(value)); err != nil {
			return err
		}
	}
	return p.Consistent(c.Text, 1, 2, 3, 4, 5, 6, 7, 8, 11, 16, 64, 1000, len(c.Text)+1)
}

// sameValue takes a null property for an absent one, as case files do.
func sameValue(a, b any) bool {
	switch a := a.(type) {
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, sameValue)
	case map[string]any:
		b, ok := b.(map[string]any)
		for _, keys := range []map[string]any{a, b} {
			for key := range keys {
				ok = ok && sameValue(a[key], b[key])
			}
		}
		return ok
	}
	return reflect.DeepEqual(a, b)
}
