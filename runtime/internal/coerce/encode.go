package coerce

import (
	"encoding/json/jsontext"
	"strconv"

	"github.com/structgen/structgen/runtime/internal/literal"
	"github.com/structgen/structgen/runtime/internal/syntax"
	"github.com/structgen/structgen/runtime/schema"
)

// Encoding selects what Encode writes.
type Encoding uint8

// The encodings. All but Plain have the markers of package literal, and are for the generated decoder.
const (
	Final   Encoding = iota
	Partial          // without defaults and without what is invalid
	Plain            // JSON, without defaults
)

// Encode appends v to out.
func (c *Coercer) Encode(out []byte, v *Value, encoding Encoding) []byte {
	if encoding != Plain && v.variant > 0 {
		out = AppendMarker(out, literal.VariantMarker, int(v.variant)-1)
	}
	if encoding != Plain && v.reference > 0 && (encoding == Final || v.IsValid()) {
		return AppendMarker(out, literal.ReferenceMarker, int(v.reference)-1)
	}
	isUnchanged := !v.Node.Has(syntax.IsFixed) && v.Score == (Score{}) && v.notes == nil
	if isUnchanged && v.Type != nil && (v.Type.Opaque || v.Kind == schema.KindString && !v.Type.Quoted) {
		return append(out, c.Source.Text[v.Node.Start:v.Node.End]...)
	}
	switch v.Kind {
	case schema.KindString:
		return AppendString(out, v.Text)
	case schema.KindArray:
		return append(c.encodeChildren(append(out, '['), v, encoding), ']')
	case schema.KindObject:
		return append(c.encodeChildren(append(out, '{'), v, encoding), '}')
	}
	return append(out, v.Text...)
}

func (c *Coercer) encodeChildren(out []byte, v *Value, encoding Encoding) []byte {
	start := len(out)
	for i := range v.Children {
		child := &v.Children[i]
		if !child.IsKept() || child.Role == Default && encoding != Final {
			continue
		}
		// The items of an array or a map are kept or dropped entirely, and the fields of a struct one by one.
		if encoding == Partial && !child.IsValid() && (!declaresKey(v.Type, child.Key) || !child.HasValidPart()) {
			continue
		}
		if len(out) > start {
			out = append(out, ',')
		}
		if v.Kind == schema.KindObject {
			out = append(AppendString(out, child.Key), ':')
		}
		out = c.Encode(out, child, encoding)
	}
	return out
}

// HasValidPart reports whether the Partial encoding of v has a meaning.
func (v *Value) HasValidPart() bool {
	if v.IsValid() {
		return true
	}
	for n := v.notes; n != nil; n = n.previous {
		if n.err != nil {
			return false
		}
	}
	return v.Kind&schema.KindContainer != 0 && v.Type != nil && !v.Type.Opaque && !v.Type.Positional && !v.isContradicted
}

// AppendMarker appends a marker of package literal and its index.
func AppendMarker(out []byte, marker byte, index int) []byte {
	return append(strconv.AppendInt(append(out, marker), int64(index), 10), ' ')
}

// AppendString appends text, which is valid UTF-8, as a JSON string.
func AppendString(out []byte, text string) []byte {
	out, _ = jsontext.AppendQuote(out, text)
	return out
}
