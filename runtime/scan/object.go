package scan

import (
	"iter"
	"math/bits"
	"strings"

	"github.com/structgen/structgen/runtime/schema"
)

// ReadProperties reads an object, and yields the name of each member when the
// reader is at its value. It then does so for each absent property that has a default.
func (r *Reader) ReadProperties(object *schema.Object) iter.Seq[string] {
	return func(yield func(string) bool) { r.readProperties(object, yield) }
}

func (r *Reader) readProperties(object *schema.Object, yield func(string) bool) {
	const maxProperties = 64 // The size of the masks.
	properties := object.Properties
	r.Check(len(properties) <= maxProperties)
	var seen, nulls uint64
	index := -1
	for hasMember := r.enter('{', '}'); hasMember; hasMember = r.advance('}') {
		// Models mostly keep the schema's order.
		if index++; index >= len(properties) || !r.consumeKey(&properties[index]) {
			var key string
			if key, index = r.readKey(object, index); index < 0 {
				if !r.isFailed && !yield(key) {
					return
				}
				continue
			}
		}
		property, bit := &properties[index], uint64(1)<<(index%maxProperties)
		r.Check(seen&bit == 0)
		if seen |= bit; r.peekByte() == 'n' && property.IsNullAbsent() && r.ReadNull() {
			nulls |= bit
		} else if !yield(property.Name) {
			return
		}
	}
	r.Check(seen&object.RequiredMask == object.RequiredMask)
	for absent := object.DefaultMask &^ (seen &^ nulls); absent != 0 && !r.isTrusted; absent &= absent - 1 {
		property := &properties[bits.TrailingZeros64(absent)]
		r.readSubstitute(property.Default, func() { yield(property.Name) })
	}
}

// consumeKey advances past the key of property to its value, and reports whether that key is next.
func (r *Reader) consumeKey(property *schema.Property) bool {
	rest, size := r.text[r.offset:], len(property.Prefix)
	if size > 0 && size <= 16 && len(rest) >= 16 { // Comparing two words is faster than a call.
		if (loadWord(rest)^property.PrefixWords[0])&property.PrefixMasks[0]|(loadWord(rest[8:])^property.PrefixWords[1])&property.PrefixMasks[1] != 0 {
			return false
		}
	} else if size == 0 || !strings.HasPrefix(rest, property.Prefix) {
		return false
	}
	r.offset = skipWhitespace(r.text, r.offset+size)
	return true
}

// readKey reads a key that is not that of the property at predicted, and its colon.
// The index is -1 for an undeclared key, which fails unless the object keeps it.
func (r *Reader) readKey(object *schema.Object, predicted int) (key string, index int) {
	const maxComparisons = 8 // More are slower than hashing.
	properties := object.Properties
	for i := range min(len(properties), maxComparisons) {
		if index = predicted + 1 + i; index >= len(properties) {
			index %= len(properties)
		}
		if r.consumeKey(&properties[index]) {
			return "", index
		}
	}
	key = r.readString()
	r.readColon()
	index, isExact := object.FindProperty(key)
	if isExact {
		return key, index
	}
	r.Check(index < 0 && object.Values != nil && object.KeyPatterns == nil)
	return key, -1
}
