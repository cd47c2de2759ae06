package stream

import (
	"github.com/structgen/structgen/runtime/internal/coerce"
	"github.com/structgen/structgen/runtime/internal/literal"
	"github.com/structgen/structgen/runtime/internal/syntax"
	"github.com/structgen/structgen/runtime/schema"
)

// memberKey identifies a member by the node index of its object and its key.
type memberKey struct {
	object int
	key    string
}

// appendDelta appends what is new in the value of s.frames[depth], and reports whether there is any.
func (s *Stream) appendDelta(out []byte, depth int) (_ []byte, isChanged bool) {
	f := &s.frames[depth]
	if f.variant >= 0 {
		out = coerce.AppendMarker(out, literal.VariantMarker, f.variant)
	}
	if f.text != nil {
		return s.appendStringDelta(out, f)
	}
	brackets := "[]"
	if s.nodes[f.index].Kind == schema.KindObject {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for isComplete := true; isComplete && !s.isFinished; {
		start := len(out)
		if isChanged {
			out = append(out, ',')
		}
		var isChildChanged bool
		if out, isChildChanged, isComplete = s.appendChild(out, depth); !isChildChanged {
			out = out[:start]
		}
		isChanged = isChanged || isChildChanged
	}
	return append(out, brackets[1]), isChanged
}

// appendChild appends what is new in the next child of s.frames[depth], and advances past it if it is complete.
func (s *Stream) appendChild(out []byte, depth int) (_ []byte, isChanged, isComplete bool) {
	parent := s.frames[depth]
	var key *syntax.Node
	index := parent.cursor
	if s.nodes[parent.index].Kind == schema.KindObject {
		index++
	}
	if index >= s.findEnd(parent.index) {
		return out, false, false
	}
	if index > parent.cursor {
		key = &s.nodes[parent.cursor]
	}
	isComplete = s.nodes[index].Size > 0
	if isOpen := len(s.frames) > depth+1; !isOpen && (isComplete || !s.openChild(&parent, key, index)) {
		if isComplete {
			out, isChanged = s.appendCompleteChild(out, &parent, key, s.nodes[index:s.findEnd(index)])
			s.frames[depth].cursor = s.findEnd(index)
		}
		return out, isChanged, isComplete
	}
	child := s.frames[depth+1]
	if child.isDecoded {
		out = append(out, literal.MergeMarker)
	}
	if key != nil {
		out = append(coerce.AppendString(out, child.location.Key), ':')
	}
	out, isChanged = s.appendDelta(out, depth+1)
	s.frames[depth+1].isDecoded = child.isDecoded || isChanged
	if isComplete {
		value := s.stages.Coercer.Coerce(s.nodes[index:s.findEnd(index)], child.declared, child.location)
		s.frames, s.isFinished = s.frames[:depth+1], s.isFinished || !value.IsValid()
		s.frames[depth].cursor = s.findEnd(index)
		isChanged = isChanged || !child.isDecoded && !s.isFinished // An empty one takes up an index too.
	}
	return out, isChanged, isComplete
}

// openChild opens a frame for the incomplete child of parent at index. The key is nil for an item.
func (s *Stream) openChild(parent *frame, key *syntax.Node, index int) bool {
	if key == nil {
		return s.openFrame(index, parent.resolved.Items, coerce.Location{Key: parent.location.Key, IsItem: true, IsRepeated: true})
	}
	if len(key.Text) > maxNameLength {
		return false
	}
	object := parent.resolved.Object
	name, t := key.Text, object.Values
	if i, isExact := object.FindProperty(name); isExact || i >= 0 && t == nil {
		name, t = object.Properties[i].Name, object.Properties[i].Type
	} else if i >= 0 || t == nil || object.KeyPatterns != nil || object.Keys != nil && !s.isValidAsWritten(key, object.Keys) {
		return false
	}
	_, isOverridden := s.stages.Coercer.Overrides[name]
	if isOverridden && parent.location.IsRoot || s.members[memberKey{parent.index, name}] || !s.openFrame(index, t, coerce.Location{Key: name, IsRepeated: true}) {
		return false
	}
	s.members[memberKey{parent.index, name}] = true
	return true
}

func (s *Stream) isValidAsWritten(key *syntax.Node, keyType *schema.Type) bool {
	return s.stages.Coercer.Coerce(syntax.Tree{*key}, keyType, coerce.Location{}).Score == coerce.Score{}
}

func (s *Stream) appendCompleteChild(out []byte, parent *frame, key *syntax.Node, tree syntax.Tree) (_ []byte, isChanged bool) {
	coercer := &s.stages.Coercer
	var value coerce.Value
	if key == nil {
		value = coercer.Coerce(tree, parent.resolved.Items, coerce.Location{IsItem: true, IsRepeated: true})
	} else {
		value, _ = coercer.CoerceMember(nil, key, tree, parent.resolved.Object, parent.location)
		s.isFinished = s.members[memberKey{parent.index, value.Key}]
		s.members[memberKey{parent.index, value.Key}] = true
		out = append(coerce.AppendString(out, value.Key), ':')
	}
	if s.isFinished = s.isFinished || !value.IsValid(); s.isFinished || !value.IsKept() {
		return out, false
	}
	return coercer.Encode(out, &value, coerce.Partial), true
}
