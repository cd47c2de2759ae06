package schemafile

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
)

var typeNames = []string{"string", "number", "integer", "boolean", "object", "array", "null"}

// read fills n with the schema's keywords, in the terms of draft 2020-12.
func (r reader) read(n *schema.Node) {
	r.lint()
	if h := r.findHierarchy(r.source); h != nil && !r.isBase {
		r.readUnion(n, h)
	} else {
		r.readConstraints(n)
	}
	if r.typed("nullable", boolean).isTrue() {
		admitNull(n)
	}
	// These come last, to stay outermost when admitNull wraps the rest.
	r.annotations(n)
	r.propertyExtensions(n)
}

func (r reader) readConstraints(n *schema.Node) {
	n.Types = r.types()
	n.Enum, n.EnumNames = r.enum(), r.enumNames()
	n.Const = r.keyword("const").raw()
	r.numberKeywords(n)
	r.stringKeywords(n)
	r.listKeywords(n)
	r.objectKeywords(n)
	r.applicators(n)
	r.references(n)
	r.valueExtensions(n)
	r.discriminator(n)
}

func (r reader) types() []string {
	v := r.keyword("type")
	if v == nil {
		return nil
	}
	names := v.parts(list)
	if len(names) == 0 {
		names = []*value{v}
	}
	var types []string
	for _, name := range names {
		// Comparing text lets a bare null, which YAML invites, name the type.
		if !slices.Contains(typeNames, name.text) {
			r.fail(schema.Errorf(name.pos, "%.40s is not a type; use one of %s", name.raw(), strings.Join(typeNames, ", ")))
		}
		types = append(types, name.text)
	}
	return distinct(types)
}

func (r reader) enum() []json.RawMessage {
	v := r.typed("enum", list)
	if v == nil {
		return nil
	}
	values := []json.RawMessage{}
	seen := map[string]bool{}
	for _, item := range v.children {
		if identity := item.identity(); !seen[identity] {
			seen[identity] = true
			values = append(values, item.raw())
		}
	}
	return values
}

// enumNames reads other generators' keywords, so one that does not match the enum is no error.
func (r reader) enumNames() map[string]string {
	values := r.keyword("enum").parts(list)
	names := cmp.Or(r.source.get("x-enum-varnames"), r.source.get("x-enumNames")).parts(list)
	if len(names) == 0 || len(names) != len(values) {
		return nil
	}
	byValue := map[string]string{}
	for i, v := range values {
		if text := string(v.raw()); v.is(number) {
			byValue[text] = cmp.Or(byValue[text], names[i].content())
		}
	}
	return byValue
}

func (r reader) numberKeywords(n *schema.Node) {
	n.Minimum, n.ExclusiveMinimum = r.bound("minimum", "exclusiveMinimum")
	n.Maximum, n.ExclusiveMaximum = r.bound("maximum", "exclusiveMaximum")
	n.MultipleOf = r.number("multipleOf")
	if v := r.keyword("multipleOf"); v.is(number) && v.rat().Sign() <= 0 {
		r.fail(schema.Errorf(v.pos, "multipleOf cannot be %s; use a number above 0", v.text))
	}
}

func (r reader) bound(name, exclusiveName string) (inclusive, exclusive json.Number) {
	flag := r.keyword(exclusiveName)
	switch {
	case !flag.is(boolean) || !r.draft.keepsSpellingsOf(draft4):
		return r.number(name), r.number(exclusiveName)
	case flag.isTrue():
		return "", r.number(name)
	}
	return r.number(name), ""
}

func (r reader) stringKeywords(n *schema.Node) {
	n.MinLength, n.MaxLength = r.count("minLength"), r.count("maxLength")
	n.Pattern = r.typed("pattern", text).content()
	n.Format = r.typed("format", text).content()
	n.ContentEncoding = r.keyword("contentEncoding").content()
}

func (r reader) listKeywords(n *schema.Node) {
	n.PrefixItems = r.schemas("prefixItems")
	switch items := r.keyword("items"); {
	case !items.is(list):
		n.Items = r.schema("items")
	case n.PrefixItems == nil && r.draft.keepsSpellingsOf(draft2019):
		n.PrefixItems, n.Items = r.schemas("items"), r.schema("additionalItems")
	default:
		r.fail(schema.Errorf(items.pos, "items is one schema in draft 2020-12; put the list in prefixItems"))
	}
	n.MinItems, n.MaxItems = r.count("minItems"), r.count("maxItems")
	n.UniqueItems = r.typed("uniqueItems", boolean).isTrue()
	if n.Contains = r.schema("contains"); n.Contains != nil {
		n.MinContains, n.MaxContains = r.count("minContains"), r.count("maxContains")
	}
	n.UnevaluatedItems = r.schema("unevaluatedItems")
}

func (r reader) objectKeywords(n *schema.Node) {
	n.Properties = r.namedSchemas("properties")
	n.Required = r.required()
	n.PatternProperties = r.namedSchemas("patternProperties")
	n.AdditionalProperties = r.schema("additionalProperties")
	n.PropertyNames = r.schema("propertyNames")
	n.MinProperties, n.MaxProperties = r.count("minProperties"), r.count("maxProperties")
	n.UnevaluatedProperties = r.schema("unevaluatedProperties")

	for _, member := range r.typed("dependentRequired", object).parts(object) {
		n.DependentRequired = append(n.DependentRequired, schema.Dependency{Name: member.key, Required: r.strings(member)})
	}
	n.DependentSchemas = r.namedSchemas("dependentSchemas")
}

// required also gathers draft 3's "required": true from the properties.
func (r reader) required() []string {
	flags := r.draft.keepsSpellingsOf(draft4)
	var names []string
	if v := r.keyword("required"); !flags || !v.is(boolean) {
		names = r.strings(v)
	}
	for _, property := range r.keyword("properties").parts(object) {
		if flags && property.get("required").isTrue() {
			names = append(names, property.key)
		}
	}
	return distinct(names)
}

// dependencies splits the keyword that draft 2019-09 split. Validators still honour it in every draft.
func (r reader) dependencies(n *schema.Node) {
	v := r.typed("dependencies", object)
	if v == nil {
		return
	}
	if n.DependentRequired != nil || n.DependentSchemas != nil { // Both spellings may name one key.
		part := &schema.Node{Pos: v.pos}
		n.AllOf = append(n.AllOf, part)
		n = part
	}
	for _, member := range v.children {
		if member.is(list) {
			n.DependentRequired = append(n.DependentRequired, schema.Dependency{Name: member.key, Required: r.strings(member)})
		} else {
			n.DependentSchemas = append(n.DependentSchemas, schema.Property{Name: member.key, Schema: r.node(member, r.scope)})
		}
	}
}

func (r reader) applicators(n *schema.Node) {
	n.AllOf = r.schemas("allOf")
	if !r.isBase {
		n.AnyOf, n.OneOf = r.alternatives("anyOf"), r.alternatives("oneOf")
	}
	n.Not = r.schema("not")
	if n.If = r.schema("if"); n.If != nil {
		n.Then, n.Else = r.schema("then"), r.schema("else")
	}
	r.dependencies(n)
}

func (r reader) alternatives(name string) []*schema.Node {
	if v := r.keyword(name); v.is(list) && len(v.children) == 0 {
		r.fail(schema.Errorf(v.pos, "%s is empty, so nothing can match; add a schema or remove it", name))
	}
	nodes := r.schemas(name)
	// zod writes "not": {} for undefined. It matches nothing, and would only confuse a model.
	isUndefined := func(n *schema.Node) bool {
		v := r.sources[n]
		return len(v.parts(object)) == 1 && v.get("not").is(object) && len(v.get("not").children) == 0
	}
	if rest := slices.DeleteFunc(slices.Clone(nodes), isUndefined); len(rest) > 0 {
		return rest
	}
	return nodes
}

// annotations constrain nothing, so they are kept in every draft, even beside $ref.
func (r reader) annotations(n *schema.Node) {
	n.Title = r.source.get("title").content()
	n.Description = r.source.get("description").content()
	n.Deprecated = r.source.get("deprecated").isTrue()
	n.Default = r.source.get("default").raw()
	for _, example := range r.source.get("examples").parts(list) {
		n.Examples = append(n.Examples, example.raw())
	}
}

// valueExtensions are our keywords for other spellings of a value.
func (r reader) valueExtensions(n *schema.Node) {
	n.Grouped = r.expect(r.source.get("x-grouped-number"), boolean).isTrue()
	n.WrapSingle = r.expect(r.source.get("x-wrap-single"), boolean).isTrue()
	n.EnumPrefix = r.expect(r.source.get("x-enum-prefix"), boolean).isTrue()
	for _, alias := range r.expect(r.source.get("x-enum-aliases"), object).parts(object) {
		n.EnumAliases = append(n.EnumAliases, schema.Alias{Spelling: alias.key, Value: r.expect(alias, text).content()})
	}
}

// propertyExtensions are our keywords for the property that the schema describes.
func (r reader) propertyExtensions(n *schema.Node) {
	n.Aliases = r.strings(r.source.get("x-aliases"))
	if v := r.expect(r.source.get("x-lineage"), boolean); v != nil {
		lineage := v.isTrue()
		n.Lineage = &lineage
	}
}
