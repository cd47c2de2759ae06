package stream

import (
	"strings"

	"github.com/structgen/structgen/runtime/internal/coerce"
	"github.com/structgen/structgen/runtime/internal/syntax"
	"github.com/structgen/structgen/runtime/schema"
)

// frame is a container or a string that is decoded before it is complete.
type frame struct {
	index    int          // of its node
	declared *schema.Type // as its parent has it
	resolved *schema.Type
	variant  int // in the declared union, or -1
	location coerce.Location
	// cursor is the index of the next child's first node or, in a string, the offset of the next byte.
	cursor    int
	isDecoded bool             // the value has a part of it
	text      *strings.Builder // the decoded prefix of a string
}

// maxNameLength bounds the keys and tags that are examined for each chunk. With a longer one, a value waits until it is complete.
const maxNameLength = 256

// openRoot opens the frame of the root value, or of the value in its wrapper.
func (s *Stream) openRoot() bool {
	coercer, index := &s.stages.Coercer, 0
	location := coerce.Location{IsRoot: true, IsRepeated: true}
	if t := coercer.Spec.Type.Resolve(); s.nodes[0].Kind == schema.KindObject {
		if len(s.nodes) < 3 || len(s.nodes[1].Text) > maxNameLength {
			return false
		}
		isMap := t.Object != nil && t.Object.Values != nil
		if key := s.nodes[1].Text; coercer.Dialect && coercer.Spec.Wrapped && key == "value" || !isMap && coercer.IsWrapperKey(key, t, location) {
			index = 2
		}
	}
	return s.openFrame(index, coercer.Spec.Type, location)
}

// openFrame pushes a frame for the node at index, if a part of it can be decoded as t.
func (s *Stream) openFrame(index int, t *schema.Type, location coerce.Location) bool {
	node := &s.nodes[index]
	f := frame{index: index, declared: t, resolved: resolvePartial(t), variant: -1, location: location, cursor: index + 1}
	if union := f.resolved; union != nil && union.Variants != nil {
		viable := s.stages.Coercer.ListViableVariants(union, node.Kind, s.findTag(index, union.Discriminator))
		if len(viable) != 1 {
			return false
		}
		f.variant, f.resolved = viable[0], resolvePartial(union.Variants[viable[0]].Type)
	}
	switch t = f.resolved; {
	case t == nil || t.Kinds&node.Kind == 0 || t.Positional:
		return false
	case node.Kind == schema.KindString:
		if node.Size > 0 || t.Enum != nil || t.Formats != nil || t.Hook != nil {
			return false
		}
		f.text, f.cursor = new(strings.Builder), 0
	case t.Items == nil && t.Object == nil:
		return false
	}
	s.frames = append(s.frames, f)
	return true
}

// resolvePartial returns t resolved, or nil if its decoder needs the complete value.
func resolvePartial(t *schema.Type) *schema.Type {
	for t.Base != nil && !t.Opaque && !t.Quoted {
		t = t.Base
	}
	if t.Opaque || t.Quoted {
		return nil
	}
	return t
}

// findTag returns the complete string under the key discriminator, among the first members of the node at index.
func (s *Stream) findTag(index int, discriminator string) *syntax.Node {
	const maxMembers = 16 // It bounds the time for each chunk.
	end := s.findEnd(index)
	for i, count := index+1, 0; s.nodes[index].Kind == schema.KindObject && i+1 < end && count < maxMembers; count++ {
		value := &s.nodes[i+1]
		if value.Size == 0 {
			break
		}
		if s.nodes[i].Text == discriminator && value.Kind == schema.KindString && len(value.Text) <= maxNameLength {
			return value
		}
		i += 1 + int(value.Size)
	}
	return nil
}

// findEnd returns the index after the last descendant of the node at index.
func (s *Stream) findEnd(index int) int {
	if size := s.nodes[index].Size; size > 0 {
		return index + int(size)
	}
	return len(s.nodes)
}
