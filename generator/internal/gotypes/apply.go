package gotypes

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/structgen/structgen/generator/internal/schema"
)

// apply writes the tags onto n, the outermost node of a property.
func (t *tags) apply(n *schema.Node) error {
	if err := t.applyOpen(n); err != nil {
		return err
	}
	t.narrowDecimals(n)
	if err := t.applyTypes(pointee(n)); err != nil {
		return err
	}
	for _, k := range t.keywords {
		switch k.name {
		case "title":
			n.Title = k.value
		case "description":
			n.Description = cmp.Or(k.value, n.Description)
		case "readOnly", "writeOnly":
			n.Annotations = append(n.Annotations, schema.Annotation{Name: k.name, Value: json.RawMessage(k.value)})
		case "deprecated":
			n.Deprecated = t.isSet(k.name)
		case "x-lineage":
			isLineage := t.isSet(k.name)
			n.Lineage = &isLineage
		default:
			if err := t.downgrade(k, constrain(pointee(n), k)); err != nil {
				return err
			}
		}
	}
	for _, k := range t.annotations {
		value := schema.Marshal(k.value)
		if k.isBare || k.value == "true" || k.value == "false" { // invopop makes a string of any other value.
			value = schema.Marshal(k.value != "false")
		}
		if slices.ContainsFunc(n.Annotations, func(other schema.Annotation) bool { return other.Name == k.name }) {
			t.warnf("%s is ignored, as the field has another %s; keep one", k, k.name)
			continue
		}
		n.Annotations = append(n.Annotations, schema.Annotation{Name: k.name, Value: value})
	}
	if err := t.applyValues(n); err != nil {
		return err
	}
	if err := t.applyValidatorTags(n); err != nil {
		return err
	}
	return t.applyOptions(n)
}

var jsonTypes = []string{"string", "number", "integer", "boolean", "array", "object", "null"}

// allows reports whether n names a JSON type. Integers count as numbers.
func allows(n *schema.Node, jsonType string) bool {
	named := resolved(n).Types
	return slices.Contains(named, jsonType) || jsonType == "number" && slices.Contains(named, "integer")
}

// takesAll reports whether n has no JSON type, as with any or an UnmarshalJSON method.
func takesAll(n *schema.Node) bool { return n.Ref == nil && n.Types == nil }

// narrowDecimals makes a type that takes "1.5" as well as 1.5 a number, if the
// tags treat it as one. A bound says nothing about a string, so "-1" would pass minimum=0.
func (t *tags) narrowDecimals(n *schema.Node) {
	if !t.grouped && !slices.ContainsFunc(t.keywords, func(k keyword) bool { return rules[k.name].constrains == "number" }) {
		return
	}
	for _, decimal := range inlined(n, func(n *schema.Node) bool { return allows(n, "number") }) {
		decimal.Types = slices.DeleteFunc(decimal.Types, func(name string) bool { return name == "string" })
	}
}

// applyTypes can narrow the JSON types of n, but not change them.
func (t *tags) applyTypes(n *schema.Node) error {
	var wanted []string
	for _, list := range slices.Concat(t.values("type"), t.values("oneof_type"), t.values("anyof_type")) {
		for name := range strings.SplitSeq(list, ";") {
			switch {
			case !slices.Contains(jsonTypes, name):
				return fmt.Errorf("%q is not a JSON type; use one of %s", name, strings.Join(jsonTypes, ", "))
			case name == "number" && slices.Contains(n.Types, "integer"):
				name = "integer"
			case !takesAll(n) && !allows(n, name) && (name != "integer" || !allows(n, "number")):
				return fmt.Errorf("the Go type cannot be decoded from a JSON %s; remove the keyword, or use any or a type with UnmarshalJSON", name)
			}
			if !slices.Contains(wanted, name) {
				wanted = append(wanted, name)
			}
		}
	}
	if wanted != nil && n.Ref == nil {
		n.Types = wanted
	}
	return nil
}

// constrain puts k on n or, as invopop does for a list, on its items.
func constrain(n *schema.Node, k keyword) error {
	jsonType := rules[k.name].constrains
	if jsonType == "" {
		return nil
	}
	for !allows(n, jsonType) && n.Items != nil {
		n = pointee(n.Items)
	}
	switch {
	case takesAll(n):
		return ignorablef("%s needs a JSON type, and this value may have any; add type=%s, or use a Go type that has one", k.name, jsonType)
	case !allows(n, jsonType):
		return ignorablef("%s applies to JSON %ss only; remove it%s", k.name, jsonType, counterparts(n))
	case n.Ref != nil && n.Ref.Go.IsShape:
		return ignorablef("%s decodes itself; add type=%s to constrain its input", typeName(n), jsonType)
	case k.name == "format" && resolved(n).Go.Form == schema.Time && k.value != n.Format:
		err := fmt.Errorf("time.Time is decoded from a date-time only; for %s use a string, or a type with UnmarshalText", k)
		if k.isSeparate() {
			return ignorableError{err}
		}
		return err
	}
	declared, read := *n, interpret(k, jsonType)
	n.Pattern, n.Format = cmp.Or(read.Pattern, n.Pattern), cmp.Or(read.Format, n.Format)
	n.MinLength, n.MaxLength = count(read.MinLength, n.MinLength), count(read.MaxLength, n.MaxLength)
	n.Minimum, n.Maximum = tighter(read.Minimum, n.Minimum, +1), tighter(read.Maximum, n.Maximum, -1)
	n.ExclusiveMinimum = cmp.Or(read.ExclusiveMinimum, n.ExclusiveMinimum)
	n.ExclusiveMaximum = cmp.Or(read.ExclusiveMaximum, n.ExclusiveMaximum)
	n.MultipleOf = cmp.Or(read.MultipleOf, n.MultipleOf)
	if length := cmp.Or(read.MinItems, read.MaxItems); length != nil && resolved(n).Go.Form == schema.Array && int(*length) != *resolved(n).MinItems {
		return fmt.Errorf("%s contradicts the length of the array; remove it, or use a slice", k)
	}
	n.MinItems, n.MaxItems = count(read.MinItems, n.MinItems), count(read.MaxItems, n.MaxItems)

	// invopop drops or misreads these.
	size, _ := strconv.Atoi(k.value)
	switch k.name {
	case "uniqueItems":
		n.UniqueItems = k.value == "true"
	case "minProperties":
		n.MinProperties = &size
	case "maxProperties":
		n.MaxProperties = &size
	}
	if n.Go != nil && declared.Format == wellKnown[qualifiedName(n.Go.Type)].format {
		declared.Format = n.Format // A tag may replace that format.
	}
	return restoreAssertions(n, &declared) // A tag cannot widen what the type's schema method says.
}

var standIns = map[string]reflect.Type{
	"string": reflect.TypeFor[string](),
	"number": reflect.TypeFor[float64](),
	"array":  reflect.TypeFor[[]string](),
	"object": reflect.TypeFor[map[string]string](),
}

// interpret has invopop read k on a stand-in for a field of the given JSON
// type. The user's own type is not linked in, and so cannot be reflected on.
func interpret(k keyword, jsonType string) *jsonschema.Schema {
	tag := "jsonschema:" + strconv.Quote(strings.ReplaceAll(k.String(), ",", `\,`))
	standIn := reflect.StructOf([]reflect.StructField{{Name: "Field", Type: standIns[jsonType], Tag: reflect.StructTag(tag)}})
	reflector := jsonschema.Reflector{Anonymous: true, DoNotReference: true}
	return reflector.ReflectFromType(standIn).Properties.Value("Field")
}

// counterparts names the keywords that would have suited n.
func counterparts(n *schema.Node) string {
	for _, c := range [][2]string{
		{"string", "minLength, maxLength"},
		{"number", "minimum, maximum"},
		{"array", "minItems, maxItems"},
		{"object", "minProperties, maxProperties"},
	} {
		if allows(n, c[0]) {
			return fmt.Sprintf(", or use a keyword for %ss (%s)", c[0], c[1])
		}
	}
	return ""
}

func count(read *uint64, otherwise *int) *int {
	if read == nil {
		return otherwise
	}
	n := int(*read)
	return &n
}

// tighter returns the bound that lies further in the given direction, so that
// a tag cannot widen the range of a sized integer.
func tighter(a, b json.Number, direction int) json.Number {
	if a == "" || compare(b, a) == direction {
		return b
	}
	return a
}

func checkBounds(n *schema.Node) error {
	crossed := func(low, high *int) bool { return low != nil && high != nil && *low > *high }
	if compare(n.Minimum, n.Maximum) > 0 || crossed(n.MinLength, n.MaxLength) ||
		crossed(n.MinItems, n.MaxItems) || crossed(n.MinProperties, n.MaxProperties) {
		return errors.New("the lower bound is above the upper one, so no value fits; correct the bounds, or use a wider type")
	}
	return nil
}

// nullable lets a property that is no pointer be null, which leaves it zero.
// It is bound like a pointer, but to the type of the value itself.
func nullable(n *schema.Node) *schema.Node {
	if n.Ref == nil && n.Enum == nil && n.Const == nil && n.AnyOf == nil && (n.Types == nil || allows(n, "null")) {
		return n
	}
	outer := &schema.Node{
		Pos: n.Pos, Title: n.Title, Description: n.Description, Deprecated: n.Deprecated,
		Default: n.Default, Lineage: n.Lineage, Aliases: n.Aliases, AnyOf: orNull(n, n.Pos),
		Go: &schema.Binding{Type: resolved(n).Go.Type, Form: schema.Pointer},
	}
	n.Title, n.Description, n.Deprecated, n.Default, n.Lineage, n.Aliases = "", "", false, nil, nil, nil
	return outer
}
