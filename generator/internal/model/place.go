package model

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/structgen/structgen/generator/internal/schema"
	table "github.com/structgen/structgen/runtime/schema"
)

// origin is where a type was first needed, which gives it its name.
type origin struct {
	parent     *Type
	field      *Field
	word       string
	synonyms   []string     // what word may have been before the schema was edited
	plural     bool         // an item is not to be named by the singular of its list
	definition *schema.Node // that it is the type of
	base       *schema.Node // the definition that a variant narrows
	owner      *schema.Node // the definition that parent inherits field from
}

// adopt notes the innermost definition among c that says all that c says, if there is one.
func (o *origin) adopt(c conjunction, kinds table.Kind) {
	if o.definition != nil {
		return
	}
	// Only the nodes that lead to the first weighty keyword are worth a closer look, and no union is its own variant.
	weighty := slices.IndexFunc(c.nodes, func(n *schema.Node) bool { return !saysOnlyTypesAndKeys(n) })
	leads := map[*schema.Node]bool{}
	for _, n := range slices.Backward(c.nodes) {
		if !isDefinition(n) || c.plain && len(conjoin(n).unions) > 0 || weighty >= 0 && !reaches(n, c.nodes[weighty], leads) {
			continue
		}
		alone, inside := conjoin(n), map[*schema.Node]bool{}
		reaches(n, nil, inside)
		addsMore := func(other *schema.Node) bool { _, reached := inside[other]; return !reached && constrains(other) }
		if alone.kinds()&^table.KindNull == kinds&^table.KindNull && (!slices.ContainsFunc(c.nodes, addsMore) || alone.key() == c.key()) {
			o.definition = n
			return
		}
	}
}

func isDefinition(n *schema.Node) bool { return n.Name != "" && !n.Nested }

// reaches reports whether part is whole, or applies to the same value through it.
// known has the answer for each node that was asked about.
func reaches(whole, part *schema.Node, known map[*schema.Node]bool) bool {
	found, ok := known[whole]
	if !ok {
		found = whole == part || slices.ContainsFunc(inPlace(whole), func(n *schema.Node) bool { return reaches(n, part, known) })
		known[whole] = found
	}
	return found
}

// inPlace returns the subschemas that shape the same value as n.
func inPlace(n *schema.Node) []*schema.Node {
	nodes := slices.Concat(n.AllOf, n.AnyOf, n.OneOf)
	if n.Ref != nil {
		return append(nodes, n.Ref)
	}
	return nodes
}

// place returns the words that lead to a type from the nearest root or
// definition, or nil while a type on the way has no name.
func (n namer) place(o origin) []string {
	var path []string
	switch parent := o.parent; {
	case parent == nil:
	case o.owner != nil && o.owner != parent.origin.definition:
		path = []string{cmp.Or(n.roots[o.owner], Identifier(o.owner.Name))}
	case parent.path != nil:
		path = slices.Clone(parent.path)
	case parent.Go != nil:
		path = []string{parent.Label}
	default:
		if path = n.place(parent.origin); path == nil || parent.needsName() {
			return nil
		}
	}
	switch last := len(path) - 1; {
	case o.field != nil && o.parent.Form == Tuple:
		return append(path, o.field.Name)
	case o.field != nil:
		return append(path, cmp.Or(words(o.field.Key), "X"))
	case o.word == "Item" && o.parent.Form != Tuple:
		if o.parent.Unions != nil && path[last] == kindWords[table.KindArray] && last > 0 {
			path, last = path[:last], last-1
		}
		if one := singular(path[last]); one != path[last] && !o.plural {
			return append(path[:last], one)
		}
	}
	return append(path, o.word)
}

// longName is the length past which a name is no longer read.
const longName = 40

// shorten returns ever fuller forms of a path. The first leaves out as much of
// the middle as it takes to be short, but for the last two words.
func shorten(path []string) (forms [][]string) {
	const mostForms = 6
	for cut := 1; ; cut++ {
		form := slices.Concat(path[:1], path[cut:])
		if forms = append(forms, form); len(join(form)) <= longName || len(form) <= 3 {
			slices.Reverse(forms)
			return forms[:min(len(forms), mostForms)]
		}
	}
}

// join makes a name of a path, with no stutter: ToolError and ErrorCode give ToolErrorCode.
func join(path []string) (name string) {
	for _, word := range path {
		if end := strings.IndexFunc(word[min(1, len(word)):], unicode.IsUpper) + 1; end > 2 && strings.HasSuffix(capitalize(name), word[:end]) {
			word = word[end:]
		}
		name += word
	}
	return name
}

// candidate is a name for a type, with the words that its parts build on.
type candidate struct {
	name string
	path []string
}

// candidates returns the names for t, the best first.
func (n namer) candidates(o origin) (all []candidate) {
	add := func(name string, path ...string) {
		if !n.exported {
			name = uncapitalize(name)
		}
		if all = append(all, candidate{name, path}); path == nil {
			all[len(all)-1].path = []string{name}
		}
	}
	if o.definition != nil {
		add(Identifier(o.definition.Name))
		add(n.prefixes[0] + Identifier(o.definition.Name))
		return all
	}
	if o.base != nil {
		add(Identifier(o.base.Name))
	}
	path := n.place(o)
	if path == nil {
		return all
	}
	for _, form := range shorten(path) {
		add(join(form), form...)
	}
	if o.word == "Item" && !o.plural {
		o.plural = true
		return append(all, n.candidates(o)...)
	}
	last := len(path) - 1
	if o.field != nil && o.field.Key != "" {
		path[last] = spelling(o.field.Key)
	}
	form := shorten(path)[0]
	add(join(form[:len(form)-1]) + "_" + path[last])
	return all
}

func names(candidates []candidate) (all []string) {
	for _, c := range candidates {
		all = append(all, c.name)
	}
	return all
}

func (n namer) choices(t *Type) []string { return names(n.candidates(t.origin)) }

// formerChoices are the names that t may have had. The last is tried first.
func (n namer) formerChoices(t *Type) (all []string) {
	o := t.origin
	if o.definition != nil { // Definitions that clash have the same choices, and the first had the plain one.
		all = n.choices(t)
		slices.Reverse(all)
		return all
	}
	for _, o.word = range t.origin.synonyms {
		all = append(all, names(n.candidates(o))...)
	}
	return append(all, n.choices(t)...)
}

// give declares t under name.
func (n namer) give(t *Type, name string) {
	t.Name, t.path = name, []string{name}
	for _, c := range n.candidates(t.origin) {
		if c.name == name {
			t.path = c.path
			break
		}
	}
	if definition := t.origin.definition; definition != nil {
		t.Source = definition.Pos.Filename
	}
}

// Place says where a declared type is first used: in which other, in which field
// of it if any, and as what: "type", "item", "key", "value" or "variant".
func (t *Type) Place() (owner *Type, field *Field, role string) {
	switch parent := t.origin.parent; {
	case parent == nil:
		return nil, nil, ""
	case parent.Form == schema.Union:
		role = "variant"
	case t.origin.field != nil:
		role = "type"
	default:
		role = strings.ToLower(t.origin.word)
	}
	for t.origin.parent != nil && t.origin.parent.Name == "" {
		t = t.origin.parent
	}
	return t.origin.parent, t.origin.field, role
}
