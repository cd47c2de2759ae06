package schema

import "strings"

// Object describes the members of a struct or a map.
type Object struct {
	Properties  []Property
	Values      *Type     // of the undeclared members that are kept; nil if none is
	Keys        *Type     // of those members' keys; nil for any string
	KeyPatterns []Pattern // if set, only a key that matches one is kept
	Closed      bool      // a member that is not kept is a violation

	// NewTable sets bit i of these masks for Properties[i], up to 64 properties.
	RequiredMask, DefaultMask uint64

	names nameIndex
}

// Property is a declared member of an object.
type Property struct {
	Name     string
	Required bool
	Default  string // JSON
	Aliases  []string
	Type     *Type

	// Prefix is `"Name":`, which NewTable sets. It is empty if Name needs an escape.
	Prefix string
	// These hold the first 16 bytes of Prefix in little-endian order, and masks for them.
	PrefixWords, PrefixMasks [2]uint64
}

// IsNullAbsent reports whether null stands for the absence of p.
func (p *Property) IsNullAbsent() bool { return !p.Required && p.Type.Kinds&KindNull == 0 }

func (p *Property) setPrefix(prefix string) {
	p.Prefix = prefix
	for i := range min(len(prefix), 16) {
		p.PrefixWords[i/8] |= uint64(prefix[i]) << (i % 8 * 8)
		p.PrefixMasks[i/8] |= 0xff << (i % 8 * 8)
	}
}

// FindProperty returns the index of the only property that key names, or -1.
// The match is inexact if it needs [NormalizeName] or an alias.
func (o *Object) FindProperty(key string) (index int, isExact bool) { return o.names.find(key) }

func (o *Object) buildIndex() {
	for i, property := range o.Properties {
		o.names.addExact(property.Name, i)
		o.names.addInexact(property.Name, i)
		for _, alias := range property.Aliases {
			o.names.addInexact(alias, i)
		}
		if !strings.ContainsFunc(property.Name, func(c rune) bool { return c < ' ' || c == '"' || c == '\\' }) {
			o.Properties[i].setPrefix(`"` + property.Name + `":`)
		}
		if property.Required {
			o.RequiredMask |= 1 << i
		}
		if property.Default != "" {
			o.DefaultMask |= 1 << i
		}
	}
}
