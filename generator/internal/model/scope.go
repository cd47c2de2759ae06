package model

import (
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// Package is what the output must fit in with.
type Package struct {
	Declared   map[string]token.Position // every name that the other files declare
	Imports    map[string]bool           // and every name that they import a package under
	Validators map[string]bool           // the types that they give a Validate method
	// Reserved are the types that directives ask for, whether or not they have run yet.
	Reserved map[string]bool
	// Former has the names in the file being replaced. They settle clashes, so
	// that a new property, definition or enum value renames no old one.
	Former map[Use]bool
}

// Use says that the declaration of the type Owner had a name in it: that of a
// field or of a part of its type, under the field's JSON key; that of a constant,
// under its value; or that of an item, a value or a variant.
type Use struct {
	Owner, Key, Name string
	IsType           bool
}

// Names hands out the package-level names of one file.
type Names struct {
	taken    map[string]bool
	imports  map[string]bool
	numbers  map[string]int // the last one put after each name
	prefixes []string       // the roots
}

func newNames() *Names { return &Names{taken: map[string]bool{}, numbers: map[string]int{}} }

// Shadows reports whether an import or a variable of that name would hide a declaration.
func (n *Names) Shadows(name string) bool { return n.taken[name] }

// Taken reports whether the package or the file has the name.
func (n *Names) Taken(name string) bool {
	return n.taken[name] || n.imports[name] || token.IsKeyword(name) || types.Universe.Lookup(name) != nil || name == "init" || name == "main"
}

// claim takes the first free one of choices, or else numbers the last.
func (n *Names) claim(choices ...string) string {
	name := choices[len(choices)-1]
	if i := slices.IndexFunc(choices, func(name string) bool { return !n.Taken(name) }); i >= 0 {
		name = choices[i]
	}
	for last := name; n.Taken(name); {
		n.numbers[last]++
		name = last + strconv.Itoa(n.numbers[last]+1)
	}
	n.taken[name] = true
	return name
}

// reclaim takes one of choices that was in use before, or returns "". It tries
// the plainest last, as that is the one that a neighbour could have had.
func (n *Names) reclaim(former map[Use]bool, use Use, choices []string) string {
	for _, use.Name = range slices.Backward(choices) {
		if former[use] && !n.Taken(use.Name) {
			return n.claim(use.Name)
		}
	}
	return ""
}

// Helper names an unexported helper, such as decodeOrderAddress or orderAddressShape.
// It always has a root's name in it, so that files do not get in each other's way.
func (n *Names) Helper(verb, label, noun string) string {
	label = capitalize(label)
	if !slices.ContainsFunc(n.prefixes, func(prefix string) bool { return strings.HasPrefix(label, prefix) }) {
		label = n.prefixes[0] + label
	}
	if verb == "" {
		label = uncapitalize(label)
	}
	return n.claim(verb + label + noun)
}
