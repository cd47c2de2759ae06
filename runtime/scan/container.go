package scan

import (
	"iter"

	"github.com/structgen/structgen/runtime/internal/literal"
)

// enter advances into a container, and reports whether it has a first member.
func (r *Reader) enter(opening, closing byte) bool {
	if r.remainingDepth <= 0 || !r.consumeByte(opening) {
		r.Fail()
		return false
	}
	if r.peekByte() <= ' ' {
		r.offset = skipIndentation(r.text, r.offset)
	}
	if r.consumeByte(closing) {
		return false
	}
	r.remainingDepth--
	r.isMerging = r.isTrusted && r.consumeByte(literal.MergeMarker)
	return true
}

// advance reports whether another member follows, and otherwise leaves the container.
func (r *Reader) advance(closing byte) bool {
	text, offset := r.text, r.offset // In local variables, these stay in registers.
	c := literal.ByteAt(text, offset)
	if r.isMerging = false; c <= ' ' {
		offset = skipIndentation(text, offset)
		c = literal.ByteAt(text, offset)
	}
	if r.offset = offset + 1; c == ',' {
		if literal.ByteAt(text, offset+1) <= ' ' {
			r.offset = skipIndentation(text, offset+1)
		}
		return true
	}
	if r.remainingDepth++; c != closing {
		r.Fail()
	}
	return false
}

// readColon advances from the end of a key to its value.
func (r *Reader) readColon() {
	if r.skipWhitespace(); !r.consumeByte(':') {
		r.Fail()
	}
	r.skipWhitespace()
}

// ReadItems reads an array. It appends an item to *v for each, and yields its address.
func ReadItems[S ~[]E, E any](r *Reader, v *S) iter.Seq[*E] {
	return func(yield func(*E) bool) {
		start := r.offset
		for hasItem := r.enter('[', ']'); hasItem; hasItem = r.advance(']') {
			if length := len(*v); !r.isMerging {
				if length == cap(*v) {
					*v = append(make(S, 0, r.estimateCapacity(length, start)), *v...)
				}
				*v = (*v)[:length+1]
			}
			if !yield(&(*v)[len(*v)-1]) {
				return
			}
		}
		if *v == nil {
			*v = S{}
		}
	}
}

// estimateCapacity returns the new capacity for a full slice of length items, whose array starts at start.
func (r *Reader) estimateCapacity(length, start int) int {
	const initialCapacity, minSampleSize = 4, 32
	if length == 0 || r.isTrusted {
		return max(2*length, initialCapacity)
	}
	// The rest of the text bounds the remaining items. The margin allows for shorter ones.
	remainingCount := (len(r.text) - r.offset) / max((r.offset-start)/length, 1)
	maxGrowth := 3 * length
	if length >= minSampleSize {
		maxGrowth = 15 * length
	}
	return length + min(remainingCount+length/4+1, maxGrowth)
}

// ReadIndexes reads an array of minCount to maxCount items, and yields the index of each.
func (r *Reader) ReadIndexes(minCount, maxCount int) iter.Seq[int] {
	return func(yield func(int) bool) {
		count := 0
		for hasItem := r.enter('[', ']'); hasItem; hasItem = r.advance(']') {
			if count++; count > maxCount || !yield(count-1) {
				r.Fail()
			}
		}
		r.Check(count >= minCount)
	}
}

// Append appends a zero item to *v, and returns its address.
func Append[S ~[]E, E any](v *S) *E {
	var zero E
	*v = append(*v, zero)
	return &(*v)[len(*v)-1]
}

// ReadMap reads an object into *v.
func ReadMap[M ~map[K]V, K comparable, V any](r *Reader, v *M, decodeKey func(*Reader, *K), decodeValue func(*Reader, *V)) {
	if *v == nil {
		*v = M{}
	}
	var entry, zero struct { // One variable, since it escapes to the heap.
		key   K
		value V
	}
	for hasMember := r.enter('{', '}'); hasMember; hasMember = r.advance('}') {
		entry = zero
		decodeKey(r, &entry.key)
		r.readColon()
		readEntry(r, *v, entry.key, &entry.value, decodeValue)
	}
}

// ReadExtra reads the value of an undeclared member into *v.
func ReadExtra[V any](r *Reader, v *map[string]V, key string, decode func(*Reader, *V)) {
	if *v == nil {
		*v = map[string]V{}
	}
	readEntry(r, *v, key, new(V), decode)
}

// readEntry decodes into the zero *value and stores that. It fails on a duplicate key.
func readEntry[M ~map[K]V, K comparable, V any](r *Reader, entries M, key K, value *V, decode func(*Reader, *V)) {
	length, isMerging := len(entries), r.isMerging
	if isMerging {
		*value = entries[key]
	}
	decode(r, value)
	if entries[key] = *value; len(entries) == length && !isMerging {
		r.Fail()
	}
}
