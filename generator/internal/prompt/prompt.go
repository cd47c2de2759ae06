// Package prompt describes a schema to a model that has no schema mode, in a
// notation close to TypeScript and far shorter than JSON Schema:
//
//	Reply only with JSON of this exact type:
//	{
//	status:"done"|"failed"
//	summary:string(length>=1) // What was done.
//	risks?:string[]
//	}
package prompt

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
)

// Some providers' JSON modes insist on the word JSON. "Exact" stands for
// additionalProperties: false, which the notation leaves out.
const request = "Reply only with JSON of this exact type:\n"

// Part is a piece of a prompt.
type Part struct {
	// Property names the top-level property that Text describes, if any. The
	// prompt is still right without such a part.
	Property string
	Text     string
}

// Text returns format instructions for root, as parts to be concatenated. Each
// of the top-level properties in omittable gets parts of its own.
func Text(root *schema.Node, omittable ...string) []Part {
	label, variants := root.Name, map[*schema.Node]bool{}
	if isObject(root) {
		root = flatten(root)
	} else if len(omittable) > 0 {
		root = unfold(root, variants)
	}
	w := newWriter(root)
	w.variants = variants
	var parts []Part
	if isObject(root) && (root.Properties != nil || root.Required != nil) {
		// The closing brace stands for the whole object, whose lines are already out.
		end := w.combine(root, label, 0, []expression{constrained(expression{text: "}"}, w.objectRules(root, 1))})
		parts = append(parts, Part{Text: request + end.heading() + "{\n"})
		for _, m := range w.members(root, 1) {
			parts = append(parts, Part{Property: m.property, Text: m.line("") + "\n"})
		}
		parts = append(parts, Part{Text: end.text})
	} else {
		whole := w.expression(root, label, 0)
		for i, piece := range strings.Split(request+whole.heading()+whole.text, partBreak) {
			if parts = append(parts, Part{Text: piece}); i%2 == 1 {
				quoted, line, _ := strings.Cut(piece, "\n")
				parts[i].Property, _ = strconv.Unquote(quoted)
				parts[i].Text = line
			}
		}
	}
	parts[len(parts)-1].Text += w.definitions()
	return merge(parts, omittable)
}

// partBreak stands around each line of a variant of the root. No schema's text
// gets into a prompt with its control characters.
const partBreak = "\x00"

// variant writes one of the objects that the root can be, with its lines marked off.
func variant(members []member) expression {
	var text strings.Builder
	for _, m := range members {
		text.WriteString(partBreak + strconv.Quote(m.property) + "\n" + m.line("") + "\n" + partBreak)
	}
	return expression{text: "{\n" + text.String() + "}"}
}

// unfold returns a copy of a union whose objects are copies too, and notes those in variants.
func unfold(n *schema.Node, variants map[*schema.Node]bool) *schema.Node {
	unfolded := *n
	if isObject(n) {
		unfolded = *flatten(n)
		variants[&unfolded] = true
	} else if n.Ref != nil {
		unfolded.Ref, unfolded.AllOf = nil, append([]*schema.Node{unfold(n.Ref, variants)}, n.AllOf...)
	}
	for _, branches := range []*[]*schema.Node{&unfolded.AnyOf, &unfolded.OneOf} {
		*branches = slices.Clone(*branches)
		for i, branch := range *branches {
			(*branches)[i] = unfold(branch, variants)
		}
	}
	return &unfolded
}

// merge joins the parts that are never left out.
func merge(parts []Part, omittable []string) (merged []Part) {
	var run strings.Builder
	for _, part := range parts {
		if !slices.Contains(omittable, part.Property) || part.Property == "" {
			run.WriteString(part.Text)
			continue
		}
		if run.Len() > 0 {
			merged = append(merged, Part{Text: run.String()})
			run.Reset()
		}
		merged = append(merged, part)
	}
	return append(merged, Part{Text: run.String()})
}

// isObject reports whether n is one object, itself or through what it extends.
func isObject(n *schema.Node) bool {
	switch {
	case n.Never, n.Enum != nil, n.Const != nil:
		return false
	case n.Types != nil:
		return slices.Equal(n.Types, []string{"object"})
	}
	return n.Properties != nil || slices.ContainsFunc(bases(n), isObject)
}

func bases(n *schema.Node) []*schema.Node {
	if n.Ref == nil {
		return n.AllOf
	}
	return append([]*schema.Node{n.Ref}, n.AllOf...)
}

// flatten returns a copy of the object n with the properties of its bases as its
// own. Being a copy, it also keeps a part that is left out at the top from going
// missing in the nested values of a recursive type.
func flatten(n *schema.Node) *schema.Node {
	all := inherited{properties: slices.Clone(n.Properties[:0]), indexes: map[string]int{}} // Empty is not nil.
	flat := all.collect(n)
	flat.Types, flat.Properties, flat.Required = []string{"object"}, all.properties, all.required
	return flat
}

// inherited accumulates the members of an object and its bases, so that each is copied only once.
type inherited struct {
	properties []schema.Property
	required   []string
	indexes    map[string]int // into properties
}

// collect adds the members of n and its bases, and returns a copy of n without them.
func (all *inherited) collect(n *schema.Node) *schema.Node {
	for _, p := range n.Properties {
		if i, repeated := all.indexes[p.Name]; !repeated {
			all.indexes[p.Name], all.properties = len(all.properties), append(all.properties, p)
		} else {
			all.properties[i].Schema = &schema.Node{AllOf: []*schema.Node{all.properties[i].Schema, p.Schema}}
		}
	}
	all.required = append(all.required, n.Required...)
	flat := *n
	flat.Ref, flat.AllOf, flat.Types, flat.Properties, flat.Required = nil, nil, nil, nil, nil
	for _, base := range bases(n) {
		if base.Types != nil && !isObject(base) || base.Never || base.Enum != nil || base.Const != nil {
			flat.AllOf = append(flat.AllOf, base)
			continue
		}
		rest := all.collect(base)
		flat.Description = cmp.Or(flat.Description, rest.Description)
		if flat.AdditionalProperties == nil {
			flat.AdditionalProperties, rest.AdditionalProperties = rest.AdditionalProperties, nil
		}
		if rest.Title = ""; rest.Description == flat.Description {
			rest.Description = ""
		}
		flat.AllOf = append(flat.AllOf, rest)
	}
	return &flat
}

// heading returns the comments of e as a line of their own.
func (e expression) heading() string {
	if e.comments == nil {
		return ""
	}
	return "// " + strings.Join(e.comments, " ") + "\n"
}
