package gotypes

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
)

// validatorTagKeys hold rules of go-playground/validator; gin renames the tag to binding.
var validatorTagKeys = []string{"validate", "binding"}

// presence says whether validator rules reject a field that is absent, and so zero.
type presence int

const (
	mayBeAbsent    presence = iota
	zeroIsRejected          // by a rule such as min=1
	isRequired              // by the rule "required"
)

// applyValidatorTags adds the validator rules to the property n.
func (t *tags) applyValidatorTags(n *schema.Node) error {
	for _, key := range validatorTagKeys {
		text := t.structTag.Get(key)
		if text == "-" && pointee(n).Ref != nil {
			t.warnf(`%s:"-" does not disable the rules inside %s; use a type without them`, key, pointee(n).Ref.Name)
		}
		if text == "" || text == "-" {
			continue
		}
		found, err := t.applyValidatorRules(n, key, strings.Split(text, ","))
		if err != nil {
			return fmt.Errorf("%s:%q: %w", key, text, err)
		}
		t.presence = max(t.presence, found)
	}
	return nil
}

// applyValidatorRules applies rules to n, and those after "dive" to its elements.
func (t *tags) applyValidatorRules(n *schema.Node, tagKey string, rules []string) (presence, error) {
	value, found := pointee(n), mayBeAbsent
	form := resolved(value).Go.Form
	var exemptsNil, exemptsZero bool
	var unlessZero []*schema.Node
	for i, rule := range rules {
		switch rule = strings.TrimSpace(rule); rule {
		case "":
			continue
		case "omitempty", "omitzero", "omitnil":
			isNilable := value != n || form == schema.Slice || form == schema.Map || form == schema.Any
			exemptsNil = exemptsNil || isNilable
			exemptsZero = exemptsZero || rule == "omitzero" || rule == "omitempty" && !isNilable
			continue
		}
		if value != n && !exemptsNil { // A nil pointer fails every rule.
			n.AnyOf, found = n.AnyOf[:1], max(found, zeroIsRejected)
		}
		if rule == "dive" {
			if err := t.applyToElements(value, tagKey, rules[i+1:]); err != nil {
				return found, err
			}
			break
		}
		if rule == "required" {
			if !exemptsNil && !exemptsZero {
				found = isRequired
			}
			continue
		}
		constraint := translateRule(resolved(value), rule)
		if constraint == nil || !t.canEnforce(constraint, exemptsZero) {
			t.warnf("the %s rule %q is not enforced on %s; check it in a Validate method", tagKey, rule, typeName(value))
			continue
		}
		rejectsZero := !acceptsZero(form, constraint)
		if rejectsZero && exemptsZero {
			unlessZero = append(unlessZero, constraint)
			continue
		}
		if rejectsZero && !exemptsNil {
			found = max(found, zeroIsRejected)
		}
		if err := intersect(value, constraint); err != nil {
			return found, err
		}
	}
	if found == isRequired && value == n {
		if err := t.rejectZero(value, tagKey); err != nil {
			return found, err
		}
	}
	return found, t.addUnlessZero(value, tagKey, unlessZero)
}

func typeName(n *schema.Node) string { return unqualifiedName(resolved(n).Go.Type) }

// canEnforce is false for an applicator on a value inside a string, which the fallback validator cannot reach.
func (t *tags) canEnforce(constraint *schema.Node, exemptsZero bool) bool {
	return !t.quoted || !exemptsZero && constraint.Not == nil && constraint.AnyOf == nil
}

// applyToElements applies the rules that follow "dive".
func (t *tags) applyToElements(container *schema.Node, tagKey string, rules []string) error {
	element := container.Items
	if container.PropertyNames != nil {
		element = container.AdditionalProperties
		if end := slices.Index(rules, "endkeys"); end > 0 && rules[0] == "keys" {
			if container.PropertyNames.Go.Form != schema.String {
				t.warnf("the %s rules %q are not enforced on keys of type %s; check them in a Validate method", tagKey, rules[1:end], typeName(container.PropertyNames))
			} else if _, err := t.applyValidatorRules(container.PropertyNames, tagKey, rules[1:end]); err != nil {
				return err
			}
			rules = rules[end+1:]
		}
	}
	if element == nil {
		if len(rules) > 0 {
			t.warnf("the %s rules %q after dive are not enforced on %s; check them in a Validate method", tagKey, rules, typeName(container))
		}
		return nil
	}
	_, err := t.applyValidatorRules(element, tagKey, rules)
	return err
}

// rejectZero applies the rule "required" to a value that is not a pointer.
func (t *tags) rejectZero(n *schema.Node, tagKey string) error {
	form := resolved(n).Go.Form
	zero := zeroValues[form]
	switch {
	case form == schema.Any && n.Types == nil:
		n.Types = []string{"string", "number", "boolean", "array", "object"}
	case form == schema.Slice || form == schema.Map || form == schema.Struct || form == schema.Union || form == schema.Bytes || form == schema.Raw:
	case zero == nil:
		t.warnf(`the %s rule "required" requires the key, but does not reject the zero value of %s; check that in a Validate method`, tagKey, typeName(n))
	case !acceptsZero(form, n):
	case n.Enum != nil:
		return intersect(n, &schema.Node{Not: &schema.Node{Enum: []json.RawMessage{zero}}})
	case form == schema.String:
		return intersect(n, &schema.Node{MinLength: new(1)})
	case form == schema.Bool:
		t.warnf(`the %s rule "required" rejects false; use *bool to require only the key`, tagKey)
		n.Const = json.RawMessage("true")
	case n.Minimum == "0" && form == schema.Float:
		n.Minimum, n.ExclusiveMinimum = "", "0"
	case n.Minimum == "0":
		return intersect(n, &schema.Node{Minimum: "1"})
	case t.quoted:
		t.warnf(`the %s rule "required" does not reject 0 with the json option "string"; add min=1`, tagKey)
	default:
		return intersect(n, &schema.Node{Not: &schema.Node{Enum: []json.RawMessage{zero}}})
	}
	return nil
}

// addUnlessZero makes n satisfy the constraints or be zero. It avoids anyOf, which needs the fallback validator, where it can.
func (t *tags) addUnlessZero(n *schema.Node, tagKey string, constraints []*schema.Node) error {
	if constraints == nil {
		return nil
	}
	form, merged := resolved(n).Go.Form, &schema.Node{}
	for _, constraint := range constraints {
		if err := intersect(merged, constraint); err != nil {
			return err
		}
	}
	zero := &schema.Node{Const: zeroValues[form]}
	if form == schema.Slice {
		zero = &schema.Node{MaxItems: new(0)}
	} else if form == schema.Map {
		zero = &schema.Node{MaxProperties: new(0)}
	} else if zero.Const == nil {
		t.warnf("the %s rules after omitempty are not enforced on %s; check them in a Validate method", tagKey, typeName(n))
		return nil
	}
	widened := *merged
	if widened.MinLength != nil && *widened.MinLength == 1 {
		widened.MinLength = nil
	}
	if widened.Minimum == "1" && form != schema.Float {
		widened.Minimum = "0"
	}
	if widened.Enum != nil {
		widened.Enum = append(slices.Clone(widened.Enum), zero.Const)
	}
	if !acceptsZero(form, &widened) {
		widened = schema.Node{AnyOf: []*schema.Node{merged, zero}}
	}
	if n.Enum != nil && !hasValue(n.Enum, zero.Const) && !t.hasKeyword("enum") { // The type's constants leave zero out.
		n.Enum = append(n.Enum, zero.Const)
	}
	return intersect(n, &widened)
}

// isRequired decides whether the key of the property n must be present. isRequiredByDefault applies if no tag says.
func (t *tags) isRequired(n *schema.Node, isRequiredByDefault bool) (bool, error) {
	isOptional := slices.Contains(t.values("required"), "false")
	switch {
	case t.presence == isRequired && isOptional:
		return false, errors.New(`required=false contradicts the validator rule "required"; remove one of them`)
	case t.presence == isRequired && t.isSet("nullable"):
		return false, errors.New(`nullable contradicts the validator rule "required"; remove one of them`)
	case t.presence == zeroIsRejected && isOptional && n.Default == nil:
		t.warnf("the validator rules reject the zero value, but are not applied to an absent key; put omitempty before them")
	}
	return t.isSet("required") || !isOptional && n.Default == nil && (isRequiredByDefault || t.presence != mayBeAbsent), nil
}

func hasRequiredRule(tag reflect.StructTag) bool {
	return slices.ContainsFunc(validatorTagKeys, func(key string) bool { return strings.HasPrefix(tag.Get(key)+",", "required,") })
}
