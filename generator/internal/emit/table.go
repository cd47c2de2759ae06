package emit

import (
	"cmp"
	"encoding/json"
	"go/types"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/structgen/structgen/generator/internal/model"
	"github.com/structgen/structgen/generator/internal/schema"
	"github.com/structgen/structgen/runtime/format"
	table "github.com/structgen/structgen/runtime/schema"
)

// This file writes the table that tier 2 interprets. A type with a decoder
// function is an entry, since it may be recursive or have a hook. All others are inline.

// addEntry returns the name of t in the table.
func (e *emitter) addEntry(t *model.Type) string {
	if e.entries[t] == "" {
		label := cmp.Or(t.Label, t.Core().Label, "Value")
		name := label
		for n := 2; e.isEntryName[name]; n++ {
			name = label + strconv.Itoa(n)
		}
		e.entries[t], e.isEntryName[name] = name, true
		e.pending = append(e.pending, func() {
			e.table = append(e.table, jen.Lit(name).Op(":").Add(e.describeType(t).inline()))
		})
	}
	return e.entries[t]
}

func (e *emitter) lookUpEntry(t *model.Type) *jen.Statement {
	return jen.Id(e.tableName).Index(jen.Lit(e.addEntry(t)))
}

// typeExpression returns a *schema.Type for t.
func (e *emitter) typeExpression(t *model.Type) *jen.Statement {
	switch isWrapper := t.Form == schema.Pointer || t.Form == model.Nullable; {
	case hasFunction(t):
		return e.schema("Ref").Call(jen.Lit(e.addEntry(t)))
	case isWrapper && t.Rules == nil && t.Kinds&table.KindNull == 0:
		return e.typeExpression(t.Elem)
	case isWrapper && t.Rules == nil:
		return e.schema("Nullable").Call(e.typeExpression(t.Elem))
	}
	return jen.Op("&").Add(e.schema("Type"), e.describeType(t).inline())
}

// describeType returns the fields of the schema.Type for t.
func (e *emitter) describeType(t *model.Type) (fields composite) {
	kinds := t.Kinds
	if t.Form == model.Never {
		return nil
	}
	name := declaredName(t)
	fields.set("Name", jen.Lit(name), name != "" && kinds&table.KindContainer != 0 && t.Form != schema.Pointer)
	fields.set("Kinds", e.kinds(kinds), true)
	switch {
	case t.Quoted:
		fields.set("Quoted", jen.True(), true)
		fields.set("Base", e.typeExpression(t.Elem), true)
	case t.Form == schema.Pointer || t.Form == model.Nullable:
		fields.set("Nullable", jen.True(), kinds&table.KindNull != 0)
		fields.set("Base", e.typeExpression(t.Elem), true)
	case isOpaque(t):
		fields.set("Opaque", jen.True(), t.Form != schema.Number || t.Elem == nil && t.Rules != nil)
		if t.Elem != nil {
			fields.set("Base", e.typeExpression(t.Elem), true)
		}
	case t.Form == schema.Struct || t.Form == schema.Map:
		fields.set("Object", e.objectVariable(t), true)
	case t.Form == schema.Union:
		e.describeUnion(&fields, t)
	case kinds == table.KindArray:
		e.describeArray(&fields, t)
	}
	fields.set("NullIsEmpty", jen.True(), t.Go != nil && (t.Form == schema.Slice || t.Form == schema.Map))
	e.describeNumber(&fields, t)
	e.describeString(&fields, t)
	e.describeChecks(&fields, t)
	return fields
}

func declaredName(t *model.Type) string {
	if named, ok := t.Go.(*types.Named); ok {
		return named.Obj().Name()
	}
	return t.Name
}

// isOpaque reports whether t takes its value as JSON.
func isOpaque(t *model.Type) bool {
	return t.Form == schema.Any || t.Form == schema.Raw || t.Form == schema.JSON || t.Form == schema.Number
}

func (e *emitter) describeArray(fields *composite, t *model.Type) {
	if t.Fields != nil {
		fields.set("PrefixItems", jen.Index().Op("*").Add(e.schema("Type")).ValuesFunc(func(g *jen.Group) {
			for _, f := range t.Fields {
				g.Add(e.typeExpression(f.Type))
			}
		}), true)
	}
	if t.Elem != nil {
		fields.set("Items", e.typeExpression(t.Elem), true)
	}
	fields.set("Positional", jen.True(), t.Form != schema.Slice)
	fields.set("UniqueItems", jen.True(), t.Unique)
	fields.set("WrapSingle", jen.True(), t.WrapSingle)
}

func (e *emitter) describeUnion(fields *composite, t *model.Type) {
	var variants composite
	for _, v := range t.Variants {
		var variant composite
		variant.set("Type", e.typeExpression(v.Type), true)
		variant.set("Tags", e.schema("NewEnum").Add(wrapped("(", ")", v.Tags)), v.Tags != nil)
		variants = append(variants, variant.inline())
	}
	fields.set("Discriminator", literal(t.Tag), t.Tag != "")
	fields.set("Exclusive", jen.True(), t.Exclusive)
	fields.set("Variants", jen.Index().Add(e.schema("Variant"), variants.lines()), true)
}

// numberTypeName returns the name of t's schema.NumberType, or "".
func numberTypeName(t *model.Type) string {
	name := map[schema.Form]string{schema.Int: "Int64", schema.Uint: "Uint64", schema.Float: "Float64"}[t.Form]
	if basic, ok := underlying(t).(*types.Basic); ok && name != "" {
		name = strings.TrimSuffix(types.Typ[basic.Kind()].Name(), "ptr")
		return strings.ToUpper(name[:1]) + name[1:]
	}
	return name
}

func (e *emitter) describeNumber(fields *composite, t *model.Type) {
	if name := numberTypeName(t); name != "" && !t.Quoted {
		fields.set("Number", e.schema(name), true)
	}
	fields.set("Minimum", jen.Lit(t.Min), t.Min != "")
	fields.set("ExclusiveMinimum", jen.Lit(t.Above), t.Above != "")
	fields.set("Maximum", jen.Lit(t.Max), t.Max != "")
	fields.set("ExclusiveMaximum", jen.Lit(t.Below), t.Below != "")
	fields.set("MultipleOf", stringList(t.MultipleOf), t.MultipleOf != nil)
	fields.set("Grouped", jen.True(), t.Grouped)
}

func (e *emitter) describeString(fields *composite, t *model.Type) {
	if t.Strings != nil {
		fields.set("Enum", e.enumVariable(t), true)
	}
	var patterns, formats []jen.Code
	for _, source := range t.Patterns {
		patterns = append(patterns, e.patternVariable(t, "Pattern", source))
	}
	addFormat := func(name, function string) {
		formats = append(formats, jen.Values(jen.Id("Name").Op(":").Lit(name), jen.Id("IsValid").Op(":").Add(e.runtime("format", function))))
	}
	for _, name := range t.Formats {
		_, function := format.Lookup(name)
		addFormat(name, function)
	}
	switch t.Form {
	case schema.Time:
		addFormat("date-time", "GoTime")
	case schema.Bytes:
		addFormat("base64", "Base64")
	}
	fields.set("Patterns", jen.Index().Add(e.schema("Pattern")).Values(patterns...), patterns != nil)
	fields.set("Formats", jen.Index().Add(e.schema("Format")).Values(formats...), formats != nil)
}

func (e *emitter) describeChecks(fields *composite, t *model.Type) {
	if t.MinCount != nil {
		fields.set("MinCount", jen.Lit(*t.MinCount), true)
	}
	if t.MaxCount != nil {
		fields.set("MaxCount", jen.New(jen.Lit(*t.MaxCount)), true)
	}
	values := t.Numbers
	if t.Bool != nil {
		values = []string{strconv.FormatBool(*t.Bool)}
	}
	if t.Among != nil {
		var among []json.RawMessage
		_ = json.Unmarshal(t.Among, &among) // The model marshalled it.
		values = []string{}
		for _, value := range among {
			values = append(values, string(value))
		}
	}
	fields.set("Values", stringList(values), values != nil)
	if t.Rules != nil {
		fields.set("Rules", jen.Index().Add(e.schema("Rule")).ValuesFunc(func(g *jen.Group) {
			for _, rule := range t.Rules {
				g.Add(e.ruleVariable(t, rule))
			}
		}), true)
	}
	if t.Validates {
		fields.set("Hook", e.validatingHook(t), true)
	} else if hasHook(t) {
		fields.set("Hook", e.scan("NewHook").Call(jen.Id(e.function(t))), true)
	}
}

// hasHook reports whether decoding t runs its own code.
func hasHook(t *model.Type) bool {
	return t.Validates || !t.Quoted && (t.Form == schema.Text || t.Form == schema.JSON)
}

// objectVariable returns the variable that describes the members of t, which its decoder uses too.
func (e *emitter) objectVariable(t *model.Type) *jen.Statement {
	if e.objects[t] != "" {
		return jen.Id(e.objects[t])
	}
	e.objects[t] = e.model.Names.Helper("", t.Label, "Object")
	var properties, fields composite
	var exactNames []jen.Code
	for _, f := range t.Fields {
		if f.Go != nil && f.Go.IsCaseStrict {
			exactNames = append(exactNames, literal(f.Key))
		}
		var property composite
		property.set("Name", literal(f.Key), true)
		property.set("Required", jen.True(), f.Required)
		property.set("Default", literal(string(f.Default)), f.Default != nil)
		property.set("Aliases", stringList(f.Aliases), f.Aliases != nil)
		property.set("Type", e.typeExpression(f.Type), true)
		properties = append(properties, property.inline())
	}
	fields.set("Closed", jen.True(), t.Others == model.RejectKeys)
	if t.Key != nil {
		fields.set("Keys", e.typeExpression(t.Key), true)
	}
	if t.KeyRules != nil {
		fields.set("KeyPatterns", jen.Index().Add(e.schema("Pattern")).ValuesFunc(func(g *jen.Group) {
			for _, source := range t.KeyRules {
				g.Add(e.patternVariable(t, "KeyPattern", source))
			}
		}), true)
	}
	if t.Elem != nil {
		fields.set("Values", e.typeExpression(t.Elem), true)
	}
	fields.set("Properties", jen.Index().Add(e.schema("Property"), properties.lines()), properties != nil)
	object := jen.Op("&").Add(e.schema("Object"), fields.inline())
	if exactNames != nil {
		object = e.schema("RequireExactNames").Call(append([]jen.Code{object}, exactNames...)...)
	}
	e.helpers = append(e.helpers, helper{t, jen.Var().Id(e.objects[t]).Op("=").Add(object)})
	return jen.Id(e.objects[t])
}
