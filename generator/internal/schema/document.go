package schema

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"go/token"
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

// Document is a self-contained JSON Schema of draft 2020-12. Its only
// references are "#", "#/$defs/Name" and those to a metaschema.
type Document struct {
	JSON json.RawMessage // compact, in source order
	// Pointers locates each node in JSON.
	Pointers map[*Node]string
}

// NewDocument writes out root with all that it refers to.
func NewDocument(root *Node) Document {
	var out bytes.Buffer
	w := &writer{
		encoder:  jsontext.NewEncoder(&out, encodeOptions),
		pointers: map[*Node]string{},
		refs:     map[*Node]string{root: "#"},
		taken:    map[string]bool{},
	}
	w.node(root)
	return Document{JSON: bytes.TrimSpace(out.Bytes()), Pointers: w.pointers}
}

// Find returns the node at pointer, or else at its nearest ancestor.
func (d Document) Find(pointer string) *Node {
	var nearest *Node
	for n, at := range d.Pointers {
		if strings.HasPrefix(pointer+"/", at+"/") && (nearest == nil || len(at) > len(d.Pointers[nearest])) {
			nearest = n
		}
	}
	return nearest
}

type writer struct {
	encoder  *jsontext.Encoder
	pointers map[*Node]string
	refs     map[*Node]string
	taken    map[string]bool
	defs     []Property
}

var unsafeInRef = regexp.MustCompile(`[^A-Za-z0-9_.-]+`)

func (w *writer) ref(target *Node) string {
	if ref, ok := w.refs[target]; ok {
		return ref
	}
	base := strings.Trim(unsafeInRef.ReplaceAllString(target.Name, "_"), "_")
	if base == "" {
		base = "Definition"
	}
	name := base
	for n := 2; w.taken[name]; n++ {
		name = base + strconv.Itoa(n)
	}
	w.taken[name] = true
	w.defs = append(w.defs, Property{Name: name, Schema: target})
	w.refs[target] = "#/$defs/" + name
	return w.refs[target]
}

func (w *writer) node(n *Node) {
	first := jsontext.BeginObject
	if n.Never {
		first = jsontext.False
	}
	w.writeTokens(first)
	if _, ok := w.pointers[n]; !ok {
		w.pointers[n] = string(w.encoder.StackPointer())
	}
	if n.Never {
		return
	}
	if n.Ref != nil {
		w.text("$ref", w.ref(n.Ref))
	}
	w.text("$ref", n.Metaschema)
	w.text("title", n.Title)
	w.text("description", n.Description)
	w.scalarKeywords(n)
	w.listKeywords(n)
	w.objectKeywords(n)
	w.applicators(n)
	w.annotations(n)
	if w.encoder.StackDepth() == 1 && len(w.defs) > 0 {
		w.writeTokens(jsontext.String("$defs"), jsontext.BeginObject)
		for i := 0; i < len(w.defs); i++ { // Writing one definition can add more.
			w.child(w.defs[i].Name, w.defs[i].Schema)
		}
		w.writeTokens(jsontext.EndObject)
	}
	w.writeTokens(jsontext.EndObject)
}

func (w *writer) scalarKeywords(n *Node) {
	if len(n.Types) == 1 {
		w.text("type", n.Types[0])
	} else {
		w.set("type", n.Types, n.Types != nil)
	}
	w.set("enum", n.Enum, n.Enum != nil)
	w.set("const", n.Const, n.Const != nil)
	w.number("minimum", n.Minimum)
	w.number("exclusiveMinimum", n.ExclusiveMinimum)
	w.number("maximum", n.Maximum)
	w.number("exclusiveMaximum", n.ExclusiveMaximum)
	w.number("multipleOf", n.MultipleOf)
	w.count("minLength", n.MinLength)
	w.count("maxLength", n.MaxLength)
	w.text("pattern", n.Pattern)
	w.text("format", n.Format)
	w.text("contentEncoding", n.ContentEncoding)
}

func (w *writer) listKeywords(n *Node) {
	w.list("prefixItems", n.PrefixItems)
	w.child("items", n.Items)
	w.count("minItems", n.MinItems)
	w.count("maxItems", n.MaxItems)
	w.set("uniqueItems", true, n.UniqueItems)
	w.child("contains", n.Contains)
	w.count("minContains", n.MinContains)
	w.count("maxContains", n.MaxContains)
	w.child("unevaluatedItems", n.UnevaluatedItems)
}

func (w *writer) objectKeywords(n *Node) {
	w.properties("properties", n.Properties)
	w.set("required", n.Required, len(n.Required) > 0)
	w.properties("patternProperties", n.PatternProperties)
	w.child("additionalProperties", n.AdditionalProperties)
	if n.PropertyNames != nil && !n.PropertyNames.isPlainString() {
		w.child("propertyNames", n.PropertyNames)
	}
	w.count("minProperties", n.MinProperties)
	w.count("maxProperties", n.MaxProperties)
	if len(n.DependentRequired) > 0 {
		w.writeTokens(jsontext.String("dependentRequired"), jsontext.BeginObject)
		for _, d := range n.DependentRequired {
			w.set(d.Name, append([]string{}, d.Required...), true)
		}
		w.writeTokens(jsontext.EndObject)
	}
	w.properties("dependentSchemas", n.DependentSchemas)
	w.child("unevaluatedProperties", n.UnevaluatedProperties)
}

func (w *writer) applicators(n *Node) {
	w.list("allOf", n.AllOf)
	w.list("anyOf", n.AnyOf)
	w.list("oneOf", n.OneOf)
	w.child("not", n.Not)
	w.child("if", n.If)
	w.child("then", n.Then)
	w.child("else", n.Else)
}

func (w *writer) annotations(n *Node) {
	w.set("default", n.Default, n.Default != nil)
	w.set("examples", n.Examples, len(n.Examples) > 0)
	w.set("deprecated", true, n.Deprecated)
	for _, annotation := range n.Annotations {
		w.set(annotation.Name, annotation.Value, true)
	}
	w.set("x-lineage", n.Lineage, n.Lineage != nil)
	w.set("x-aliases", n.Aliases, len(n.Aliases) > 0)
	if len(n.EnumAliases) > 0 {
		w.writeTokens(jsontext.String("x-enum-aliases"), jsontext.BeginObject)
		for _, a := range n.EnumAliases {
			w.set(a.Spelling, a.Value, true)
		}
		w.writeTokens(jsontext.EndObject)
	}
	w.set("x-grouped-number", true, n.Grouped)
	w.set("x-wrap-single", true, n.WrapSingle)
	w.set("x-enum-prefix", true, n.EnumPrefix)
}

// isPlainString reports whether n accepts every string, and so says nothing about a key.
func (n *Node) isPlainString() bool {
	rest := *n
	rest.Pos, rest.Go, rest.Description = token.Position{}, nil, ""
	return reflect.DeepEqual(rest, Node{Types: []string{"string"}}) || reflect.DeepEqual(rest, Node{})
}

func (w *writer) child(key string, n *Node) {
	if n != nil {
		w.writeTokens(jsontext.String(key))
		w.node(n)
	}
}

func (w *writer) list(key string, nodes []*Node) {
	if len(nodes) == 0 {
		return
	}
	w.writeTokens(jsontext.String(key), jsontext.BeginArray)
	for _, n := range nodes {
		w.node(n)
	}
	w.writeTokens(jsontext.EndArray)
}

func (w *writer) properties(key string, properties []Property) {
	if properties == nil {
		return
	}
	w.writeTokens(jsontext.String(key), jsontext.BeginObject)
	for _, p := range properties {
		w.child(p.Name, p.Schema)
	}
	w.writeTokens(jsontext.EndObject)
}

func (w *writer) text(key, value string)               { w.set(key, value, value != "") }
func (w *writer) number(key string, value json.Number) { w.set(key, value, value != "") }
func (w *writer) count(key string, value *int)         { w.set(key, value, value != nil) }

func (w *writer) set(key string, value any, present bool) {
	if present {
		w.writeTokens(jsontext.String(key))
		panicOnError(jsonv2.MarshalEncode(w.encoder, value))
	}
}

func (w *writer) writeTokens(tokens ...jsontext.Token) {
	for _, t := range tokens {
		panicOnError(w.encoder.WriteToken(t))
	}
}

var encodeOptions = jsonv2.JoinOptions(json.DefaultOptionsV1(), jsontext.EscapeForHTML(false))

// Marshal encodes a value that is known to be JSON, without escaping HTML.
func Marshal(value any) json.RawMessage {
	data, err := jsonv2.Marshal(value, encodeOptions)
	panicOnError(err)
	return data
}

func panicOnError(err error) {
	if err != nil {
		panic("schema: " + err.Error())
	}
}
