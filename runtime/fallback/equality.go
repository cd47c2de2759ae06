package fallback

import (
	"encoding/binary"
	"encoding/json"
	"math/big"
	"strconv"
)

// classKey describes a value exactly, with each child replaced by its equivalence class.
type classKey struct{ jsonType, content string }

func (c *callCache) hasDuplicates(items []any) bool {
	if len(items) < 2 {
		return false
	}
	seen := make(map[int]bool, len(items))
	for _, item := range items {
		class := c.classifyValue(item)
		if seen[class] {
			return true
		}
		seen[class] = true
	}
	return false
}

// classifyValue returns a number that two values share if and only if they are equal in JSON Schema.
func (c *callCache) classifyValue(value any) int {
	id, isContainer := identifyContainer(value)
	if class, ok := c.containerClasses[id]; ok {
		return class
	}
	class := c.internClass(c.buildClassKey(value))
	if isContainer {
		c.containerClasses[id] = class
	}
	return class
}

func (c *callCache) internClass(key classKey) int {
	class, ok := c.classes[key]
	if !ok {
		class = len(c.classes)
		c.classes[key] = class
	}
	return class
}

func (c *callCache) buildClassKey(value any) classKey {
	var children []byte
	switch value := value.(type) {
	case bool:
		return classKey{"boolean", strconv.FormatBool(value)}
	case string:
		return classKey{"string", value}
	case json.Number:
		exact, _ := new(big.Rat).SetString(string(value)) // findOversizedNumber has bounded it.
		return classKey{"number", exact.RatString()}
	case []any:
		for _, item := range value {
			children = binary.AppendUvarint(children, uint64(c.classifyValue(item)))
		}
		return classKey{"array", string(children)}
	case object:
		for _, key := range sortKeys(value) {
			children = binary.AppendUvarint(children, uint64(c.internClass(classKey{"string", key})))
			children = binary.AppendUvarint(children, uint64(c.classifyValue(value[key])))
		}
		return classKey{"object", string(children)}
	}
	return classKey{jsonType: "null"}
}
