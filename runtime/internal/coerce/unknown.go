package coerce

import (
	"slices"
	"strings"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/schema"
)

// checkUnknownKeys rejects each skipped member in v that may be data for the
// schema. The map counts, by normalized name, the absent properties of the enclosing objects.
func (c *Coercer) checkUnknownKeys(v *Value, enclosing map[string]int) {
	if v.Type == nil {
		return
	}
	absent := listAbsentProperties(v)
	for _, property := range absent {
		enclosing[schema.NormalizeName(property.Name)]++
	}
	hasKnownKey := len(v.Type.Properties()) == 0 || slices.ContainsFunc(v.Children, func(child Value) bool {
		return child.Role == Written && !child.isSupplied || child.Role == Omitted && declaresKey(v.Type, child.Key)
	})
	var previous *Value
	for i := range v.Children {
		child := &v.Children[i]
		violationCount := child.Score.Violations
		if child.Role == Written {
			previous = child
		}
		if child.Role == Unknown && violationCount == 0 {
			if expected := c.findLostData(v, child, previous, absent, enclosing); expected != "" {
				child.addViolation(expected)
			} else if !hasKnownKey && v.Score.Violations == 0 {
				child.addViolation("a known key")
			}
		} else if child.Score.Unknown > 0 {
			c.checkUnknownKeys(child, enclosing)
		}
		v.Score.Violations += child.Score.Violations - violationCount
	}
	for _, property := range absent {
		enclosing[schema.NormalizeName(property.Name)]--
	}
}

// listAbsentProperties returns the properties that the object v was written without.
func listAbsentProperties(v *Value) (absent []*schema.Property) {
	if v.Type == nil || v.Kind != schema.KindObject || v.Type.Object == nil {
		return nil
	}
	isPresent := make([]bool, len(v.Type.Object.Properties))
	for i := range v.Children {
		if index, isExact := v.Type.Object.FindProperty(v.Children[i].Key); isExact && v.Children[i].Role != Default {
			isPresent[index] = true
		}
	}
	for i := range isPresent {
		if !isPresent[i] {
			absent = append(absent, &v.Type.Object.Properties[i])
		}
	}
	return absent
}

// findLostData returns what is expected instead of the unknown member of v, or "" if that can be skipped.
func (c *Coercer) findLostData(v, member, previous *Value, absent []*schema.Property, enclosing map[string]int) string {
	if strings.Contains(member.Key, "\n") { // It is likely the rest of the previous string, between two unescaped quotes.
		return "a key without line breaks"
	}
	for _, property := range absent {
		if c.Parser.Budget.Charge(0) && isNearMatch(member.Key, property.Name) {
			return "the key " + diagnostic.Quote(property.Name)
		}
	}
	if key := c.findMisplacedKey(v, member, enclosing); key != "" {
		return "the key " + diagnostic.Quote(key) + " only where the schema has it"
	}
	// The object that ends just before the member may be the last of several that were closed together.
	for ; previous != nil && previous.Kind == schema.KindObject && member.Kind&schema.KindContainer != 0; previous = findLastWritten(previous) {
		if previous.Type != nil && previous.Type.Object != nil && c.fitsMap(member, previous.Type.Object.Values) {
			return "this member inside the map that is closed before it"
		}
	}
	return ""
}

func findLastWritten(v *Value) *Value {
	for i := len(v.Children) - 1; i >= 0; i-- {
		if v.Children[i].Role == Written {
			return &v.Children[i]
		}
	}
	return nil
}

// fitsMap reports whether member conforms to the type of a map's values, which may be nil, or has a required key of it.
func (c *Coercer) fitsMap(member *Value, values *schema.Type) bool {
	if values == nil || values.Kinds&member.Kind == 0 {
		return false
	}
	for _, alternative := range values.ListAlternatives() {
		for _, property := range alternative.Properties() {
			if property.Required && slices.ContainsFunc(member.Children, func(child Value) bool { return child.Key == property.Name }) {
				return true
			}
		}
	}
	converted := c.coerceConstant(string(c.Encode(nil, member, Plain)), values)
	return converted.IsValid() && converted.Score.Unknown == 0
}

// findMisplacedKey returns the key of member, or one nested in it, that is an
// absent property of v or of an object around or inside v, or belongs to another variant.
func (c *Coercer) findMisplacedKey(v, member *Value, enclosing map[string]int) string {
	if key := member.Key; c.Parser.Keys.Has(key) {
		isOtherVariant := v.union != nil && declaresKey(v.union, key) && !declaresKey(v.Type, key)
		// A nested name that several objects declare, such as "type", does not point at one of them.
		isSpecific := member.Role == Unknown || c.Parser.Keys[schema.NormalizeName(key)] == 1
		if isOtherVariant || enclosing[schema.NormalizeName(key)] > 0 || c.lacksKey(v, key, isSpecific) {
			return key
		}
	}
	for i := range member.Children {
		if key := c.findMisplacedKey(v, &member.Children[i], enclosing); key != "" {
			return key
		}
	}
	return ""
}

func declaresKeyInside(t *schema.Type, key string) bool {
	return declaresKey(t, key) || declaresKey(t.Resolve().ItemType(0), key)
}

// lacksKey reports whether key names an absent property of v or of a value in
// it. With includeNested, the properties of an absent object count too.
func (c *Coercer) lacksKey(v *Value, key string, includeNested bool) bool {
	if !c.Parser.Budget.Charge(len(v.Children)) {
		return false
	}
	for _, property := range listAbsentProperties(v) {
		if schema.NormalizeName(property.Name) == schema.NormalizeName(key) || includeNested && declaresKeyInside(property.Type, key) {
			return true
		}
	}
	for i := range v.Children {
		if child := &v.Children[i]; child.IsKept() && c.lacksKey(child, key, includeNested) {
			return true
		}
	}
	return false
}
