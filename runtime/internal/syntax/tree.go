package syntax

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/schema"
)

// Node is a value or a key.
type Node struct {
	// Text is the decoded string, the number in JSON's syntax, "true", "false" or "null".
	// While a string is being parsed, it is the source text that certainly belongs to it.
	Text       string
	Start, End int32 // byte offsets into the reply
	Size       int32 // the number of nodes in its subtree; 0 while it is being parsed
	Kind       schema.Kind
	Flags      Flags
}

// Flags are facts about a node that only the schema can evaluate.
type Flags uint8

// The flags.
const (
	IsKey              Flags = 1 << iota
	IsFixed                  // its source text is not valid JSON for it
	IsUnquoted               // a string without quotes
	IsIncomplete             // a syntax error ended the parse inside it
	IsUnterminated           // a container whose closing delimiter is missing at the end of the input
	HasAmbiguousEnd          // a string whose last quote may close a quotation inside it instead
	HasDetachedComment       // a container with any comment but a trailing one
	HasTrailingComment       // a container with a comment after a comma, on the same line, and then a member
)

// Has reports whether n has any of flags.
func (n *Node) Has(flags Flags) bool { return n.Flags&flags != 0 }

// Tree is a node followed by its descendants in source order. An object's
// children alternate between keys and values.
type Tree []Node

// Children yields each member's key and value, or each item with a nil key.
func (t Tree) Children() iter.Seq2[*Node, Tree] {
	return func(yield func(*Node, Tree) bool) {
		for rest := t[1:]; len(rest) > 0; rest = rest[rest[0].Size:] {
			var key *Node
			if t[0].Kind == schema.KindObject {
				key, rest = &rest[0], rest[1:]
			}
			if !yield(key, rest[:rest[0].Size]) {
				return
			}
		}
	}
}

// CountChildren returns the number of members or items.
func (t Tree) CountChildren() (count int) {
	for range t.Children() {
		count++
	}
	return count
}

// FindMember returns the value of the first member with the given key, or nil.
func (t Tree) FindMember(name string) Tree {
	for key, value := range t.Children() {
		if key != nil && key.Text == name {
			return value
		}
	}
	return nil
}

// FormatErrorPath returns the JSON Pointer to the first incomplete value that contains no other.
func (t Tree) FormatErrorPath() string {
	var path []byte
	for t != nil {
		parent, index := t, 0
		t = nil
		for key, child := range parent.Children() {
			if child[0].Has(IsIncomplete) {
				token := strconv.Itoa(index)
				if t = child; key != nil {
					token = key.Text
				}
				path = append(path, diagnostic.FormatPointer(token)...)
				break
			}
			index++
		}
	}
	return string(path)
}

// FindSubtree returns the subtree of t whose root is node, or nil.
func (t Tree) FindSubtree(node *Node) Tree {
	index, _ := slices.BinarySearchFunc(t, node.Start, func(n Node, start int32) int { return cmp.Compare(n.Start, start) })
	if index == len(t) || &t[index] != node {
		return nil
	}
	return t[index : index+int(node.Size)]
}

// FindLastKey returns the last key in t, or else its root.
func (t Tree) FindLastKey() *Node {
	index := len(t) - 1
	for index > 0 && !t[index].Has(IsKey) {
		index--
	}
	return &t[index]
}
