package model

import (
	"cmp"
	"encoding/json"
	"math/big"
	"slices"

	"github.com/structgen/structgen/generator/internal/schema"
	table "github.com/structgen/structgen/runtime/schema"
)

// values returns what every enum and const allows, and whether there is any.
func (c conjunction) values() (values []json.RawMessage, closed bool) {
	for _, n := range c.terms {
		lists := [][]json.RawMessage{n.Enum}
		if n.Const != nil {
			lists = append(lists, []json.RawMessage{n.Const})
		}
		for _, list := range lists {
			if list == nil {
				continue
			}
			if !closed {
				values, closed = slices.Clone(list), true
				continue
			}
			allowed := map[string]bool{}
			for _, value := range list {
				allowed[canonical(value)] = true
			}
			values = slices.DeleteFunc(values, func(value json.RawMessage) bool { return !allowed[canonical(value)] })
		}
	}
	integer := closed && c.isInteger()
	return slices.DeleteFunc(values, func(value json.RawMessage) bool {
		kind := kindOf(value)
		return kind&c.mask == 0 || c.any(func(n *schema.Node) bool { return kindsNamed(n.Types)&kind == 0 }) ||
			kind == table.KindNumber && integer && !rational(json.Number(value)).IsInt()
	}), closed
}

// canonical spells equal values alike.
func canonical(value json.RawMessage) string {
	if kindOf(value) == table.KindNumber {
		return rational(json.Number(value)).String()
	}
	var decoded any
	_ = json.Unmarshal(value, &decoded) // The front ends give valid JSON.
	return string(schema.Marshal(decoded))
}

func rational(n json.Number) *big.Rat {
	r, ok := new(big.Rat).SetString(string(n))
	if !ok {
		return new(big.Rat)
	}
	return r
}

func (c conjunction) strings() []string {
	c.mask &= table.KindString
	raw, _ := c.values()
	values := make([]string, len(raw))
	for i, value := range raw {
		_ = json.Unmarshal(value, &values[i])
	}
	return distinct(values)
}

// numberNames returns what the author calls the values of an enum of numbers, by their canonical spelling.
func (c conjunction) numberNames() map[string]string {
	names := map[string]string{}
	for _, n := range c.terms {
		for _, value := range n.Enum {
			if name := n.EnumNames[string(value)]; name != "" {
				key := canonical(value)
				names[key] = cmp.Or(names[key], name)
			}
		}
	}
	return names
}
