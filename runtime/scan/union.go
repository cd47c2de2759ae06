package scan

import (
	"slices"

	"github.com/structgen/structgen/runtime/internal/literal"
	"github.com/structgen/structgen/runtime/schema"
)

// Variant is what identifies the variant of the next value.
type Variant struct {
	index int // from tier 2, or -1
	kind  schema.Kind
	tag   string // the value of the discriminator, if hasTag

	hasTag bool
}

// Matches reports whether v is the variant at index. Tier 1 recognizes it by
// one of kinds and, if there are tags, by one of them. No other variant may have those.
func (v Variant) Matches(index int, kinds schema.Kind, tags ...string) bool {
	if v.index >= 0 {
		return v.index == index
	}
	return v.kind&kinds != 0 && (len(tags) == 0 || v.hasTag && slices.Contains(tags, v.tag))
}

// PeekVariant examines the next value. The discriminator is the key that tells objects apart, or empty.
func (r *Reader) PeekVariant(discriminator string) Variant {
	variant := Variant{index: r.readMarker(literal.VariantMarker), kind: r.peekKind()}
	if variant.index >= 0 || variant.kind != schema.KindObject || discriminator == "" {
		return variant
	}
	start, depth := r.offset, r.remainingDepth
	for hasMember := r.enter('{', '}'); hasMember && !variant.hasTag; hasMember = variant.hasTag || r.advance('}') {
		key := r.readString()
		if r.readColon(); key == discriminator {
			variant.tag, variant.hasTag = r.readString(), true
		} else {
			r.skipValue()
		}
	}
	// In nested unions, looking ahead would take quadratic time. Tier 2 has a tree.
	const lookaheadFactor = 4
	r.lookaheadBytes += int64(r.offset - start)
	if r.Check(r.lookaheadBytes <= lookaheadFactor*int64(len(r.text))); !r.isFailed {
		r.offset, r.remainingDepth = start, depth
	}
	return variant
}

// peekKind returns the JSON type of the next value, if that is valid.
func (r *Reader) peekKind() schema.Kind {
	switch r.peekByte() {
	case '{':
		return schema.KindObject
	case '[':
		return schema.KindArray
	case '"':
		return schema.KindString
	case 't', 'f':
		return schema.KindBoolean
	case 'n':
		return schema.KindNull
	}
	return schema.KindNumber
}

// skipValue advances past a value, without checking its objects for duplicate keys.
func (r *Reader) skipValue() {
	switch r.peekKind() {
	case schema.KindObject:
		for hasMember := r.enter('{', '}'); hasMember; hasMember = r.advance('}') {
			r.readString()
			r.readColon()
			r.skipValue()
		}
	case schema.KindArray:
		for hasItem := r.enter('[', ']'); hasItem; hasItem = r.advance(']') {
			r.skipValue()
		}
	case schema.KindString:
		r.readString()
	case schema.KindNumber:
		r.readNumber()
	default:
		r.readAny()
	}
}
