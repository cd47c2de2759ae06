package workload

import (
	"encoding/json"
	"math/rand/v2"
)

// Form is a way to write a value as a reply.
type Form string

// The forms.
const (
	Compact  Form = "compact"
	Indented Form = "indented"
	Fenced   Form = "fenced"   // indented, in a code fence between sentences
	Shuffled Form = "shuffled" // compact, each object's keys in an order of their own
	Reversed Form = "reversed" // compact, each object's keys from last to first
	Broken   Form = "broken"   // indented, with defects that make it invalid JSON

	// Uncommented is Broken without comments, which are an error where there is no schema.
	Uncommented Form = "uncommented"
)

// write returns document i.
func (f Form) write(root node, i int) string {
	r := rand.New(rand.NewPCG(2, uint64(i)))
	w := writer{random: r, form: f, indented: f == Indented || f == Fenced || f == Broken || f == Uncommented}
	switch f {
	case Fenced:
		return sentence(r) + "\n\n```json\n" + w.document(root) + "\n```\n\n" + sentence(r)
	case Broken, Uncommented:
		// Defects take turns, so that a few long documents show them all. One
		// that finds nothing to break in this value is joined by the next.
		w.defects = 1 << r.IntN(defectCount)
		for turn := i; ; turn++ {
			w.defects |= 1 << (turn % defectCount)
			if f == Uncommented {
				w.defects &^= comments
			}
			if text := w.document(root); !json.Valid([]byte(text)) {
				return text
			}
		}
	}
	return w.document(root)
}
