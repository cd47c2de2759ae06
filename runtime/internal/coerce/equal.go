package coerce

import (
	"slices"
	"strconv"
	"strings"

	"github.com/structgen/structgen/runtime/internal/literal"
	"github.com/structgen/structgen/runtime/schema"
)

// canonicalValue is equal for values that are equal as JSON.
type canonicalValue struct {
	kind   schema.Kind
	number literal.Decimal
	text   string
}

// memoizeByChildren returns what compute gives for the container v, or for an earlier copy of v.
func memoizeByChildren[T any](cache *map[*Value]T, v *Value, compute func() T) T {
	if len(v.Children) == 0 {
		return compute()
	}
	result, ok := (*cache)[&v.Children[0]]
	if !ok {
		if result = compute(); *cache == nil {
			*cache = map[*Value]T{}
		}
		(*cache)[&v.Children[0]] = result
	}
	return result
}

// isCompared reports whether a child takes part in equality. Strictly, equality is that of the JSON as written.
func (c *Coercer) isCompared(child *Value) bool {
	if c.Strict {
		return child.Role == Written || child.Role == Unknown
	}
	return child.IsKept()
}

// identify returns a number that two values share exactly if they are equal as
// JSON. It is memoized, so nested uniqueItems take linear time.
func (c *Coercer) identify(v *Value) int {
	return memoizeByChildren(&c.containerIDs, v, func() int {
		key := canonicalValue{kind: v.Kind}
		if v.Kind == schema.KindNumber {
			key.number = literal.ParseDecimal(v.Text)
		} else if v.Kind&schema.KindContainer == 0 {
			key.text = v.Text
		} else {
			key.text = c.formatChildren(v)
		}
		if c.ids == nil {
			c.ids = map[canonicalValue]int{}
		}
		if c.ids[key] == 0 {
			c.ids[key] = len(c.ids) + 1
		}
		return c.ids[key]
	})
}

// formatChildren lists the identities of the children of v, those of an object in the order of their keys.
func (c *Coercer) formatChildren(v *Value) string {
	var parts []string
	for i := range v.Children {
		if child := &v.Children[i]; c.isCompared(child) {
			parts = append(parts, strconv.Quote(child.Key)+strconv.Itoa(c.identify(child)))
		}
	}
	if v.Kind == schema.KindObject {
		slices.Sort(parts)
	}
	return strings.Join(parts, "")
}

// AreEqual reports whether a and b are equal as JSON.
func (c *Coercer) AreEqual(a, b *Value) bool {
	return a.Kind == b.Kind && c.identify(a) == c.identify(b)
}

func (c *Coercer) findDuplicateItem(items []Value) int {
	ids := make([]int, len(items))
	for i := range items {
		ids[i] = c.identify(&items[i])
	}
	return schema.FindDuplicate(ids)
}

// Contains reports whether whole has every member and item that part was written with, items in order.
func (c *Coercer) Contains(whole, part *Value) bool {
	// An empty container says that there are no members, which a fuller one contradicts.
	if whole.Kind != part.Kind || len(part.Children) == 0 || !c.Parser.Budget.Charge(len(whole.Children)) {
		return c.AreEqual(whole, part)
	}
	rest := whole.Children
	for i := range part.Children {
		child := &part.Children[i]
		if child.Role != Written {
			continue
		}
		index := slices.IndexFunc(rest, func(other Value) bool {
			return c.Parser.Budget.Charge(1) && other.Key == child.Key && c.Contains(&other, child)
		})
		if index < 0 {
			return false
		}
		if whole.Kind == schema.KindArray {
			rest = rest[index+1:]
		}
	}
	return true
}
