package gotypes

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"go/types"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
)

// applyValues handles the keywords whose values have the field's type. invopop
// would turn some into strings and drop others.
func (t *tags) applyValues(n *schema.Node) error {
	item := pointee(n)
	for item.Items != nil {
		item = pointee(item.Items)
	}
	if form := resolved(item).Go.Form; (item.Ref != nil || form == schema.Struct || form == schema.Map) && (t.values("enum") != nil || t.values("const") != nil) {
		return errors.New("enum and const apply to strings, numbers, booleans and lists of them; move the keyword to a field of such a type")
	}
	enum, err := literals(item, "enum", t.values("enum"))
	if err != nil {
		return err
	}
	if enum != nil {
		item.Enum = nil
	}
	for _, value := range enum {
		if !hasValue(item.Enum, value) {
			item.Enum = append(item.Enum, value)
		}
	}
	for _, text := range t.values("const") {
		if item.Const, err = literal(item, keyword{name: "const", value: text}); err != nil {
			return err
		}
		item.Enum = nil
	}
	for _, k := range t.keywords {
		if k.name != "example" {
			continue
		}
		if example, err := literal(item, k); err != nil {
			t.warnf("example is ignored: %v", err)
		} else {
			item.Examples = append(item.Examples, example)
		}
	}
	if i := slices.IndexFunc(t.keywords, func(k keyword) bool { return k.name == "default" }); i >= 0 {
		k, texts := t.keywords[i], t.values("default")
		if k.isSeparate() && pointee(n).Items != nil && jsonTypeOf(k.value) != "array" {
			texts = strings.Split(k.value, ",")
		}
		if n.Default, err = defaultValue(pointee(n), texts); err != nil {
			n.Default = nil
			// invopop ignores text where a number or a boolean is expected.
			if k.isSeparate() || len(texts) == 1 && jsonTypeOf(k.value) == "string" && !allows(item, "string") {
				err = ignorableError{err}
			}
			return t.downgrade(k, err)
		}
	}
	return nil
}

// defaultValue reads one value or, for a list, an item from each text.
func defaultValue(n *schema.Node, texts []string) (json.RawMessage, error) {
	isWholeList := len(texts) == 1 && jsonTypeOf(texts[0]) == "array"
	if n.Items != nil && !isWholeList {
		items, err := literals(pointee(n.Items), "default", texts)
		return schema.Marshal(items), err
	}
	if len(texts) > 1 {
		return nil, errors.New("default is given twice, which only a list allows; keep one")
	}
	return literal(n, keyword{name: "default", value: texts[0]})
}

func literals(n *schema.Node, name string, texts []string) ([]json.RawMessage, error) {
	var values []json.RawMessage
	for _, text := range texts {
		value, err := literal(n, keyword{name: name, value: text})
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

// literal reads the value of k as JSON where n takes that type, and else as a string.
func literal(n *schema.Node, k keyword) (json.RawMessage, error) {
	var value json.RawMessage
	written, accepted := jsonTypeOf(k.value), resolved(n).Types
	switch {
	case written != "string" && (accepted == nil || allows(n, written) && (written != "number" || fitsNumber(n, k.value))):
		value = schema.Marshal(json.RawMessage(k.value))
	case accepted == nil || allows(n, "string"):
		value = schema.Marshal(k.value)
	default:
		return nil, fmt.Errorf("%s does not fit the type; write a JSON %s that the field can hold", k, strings.Join(accepted, " or "))
	}
	if n.ContentEncoding != "" && json.Unmarshal(value, new([]byte)) != nil {
		return nil, fmt.Errorf("%s is not base64; write the bytes as encoding/json does", k)
	}
	if n.Enum != nil && !hasValue(n.Enum, value) {
		return nil, fmt.Errorf("%s is not among the field's values; use one of %s", k, bytes.Trim(schema.Marshal(n.Enum), "[]"))
	}
	if k.name == "const" && n.Const != nil && !bytes.Equal(n.Const, value) {
		return nil, fmt.Errorf("%s contradicts the type's const %s; remove it", k, n.Const)
	}
	return value, nil
}

// jsonTypeOf returns the type of the JSON in text; "string" for any other text.
func jsonTypeOf(text string) string {
	switch {
	case rational(text) != nil:
		return "number"
	case text == "true" || text == "false":
		return "boolean"
	case text == "null":
		return "null"
	case strings.HasPrefix(text, "[") && json.Valid([]byte(text)):
		return "array"
	case strings.HasPrefix(text, "{") && json.Valid([]byte(text)):
		return "object"
	}
	return "string"
}

func fitsNumber(n *schema.Node, text string) bool {
	var err error
	switch n.Go.Form {
	case schema.Int:
		_, err = strconv.ParseInt(text, 10, 64)
	case schema.Uint:
		_, err = strconv.ParseUint(text, 10, 64)
	case schema.Float:
		if n.Go.Type.Underlying() == types.Typ[types.Float32] {
			_, err = strconv.ParseFloat(text, 32)
		}
	}
	value := json.Number(text)
	return err == nil && (rational(text).IsInt() || !allows(n, "integer")) &&
		compare(value, n.Minimum) >= 0 && compare(value, n.Maximum) <= 0
}

// rational returns the exact value of a JSON number in the range of float64, or nil.
func rational(text string) *big.Rat {
	if _, err := strconv.ParseFloat(text, 64); err != nil || !jsonNumber.MatchString(text) {
		return nil
	}
	value, _ := new(big.Rat).SetString(text)
	return value
}

// compare orders two numbers. It returns 0 if either is absent.
func compare(a, b json.Number) int {
	if a == "" || b == "" {
		return 0
	}
	return rational(string(a)).Cmp(rational(string(b)))
}
