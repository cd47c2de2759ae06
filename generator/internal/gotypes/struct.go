package gotypes

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"github.com/structgen/structgen/generator/internal/schema"
)

func (p *Package) fillStruct(n *schema.Node, at site) error {
	fields, err := p.fields(n.Go.Type)
	if err == nil && len(fields) == 0 && hasHiddenState(structOf(n.Go.Type)) {
		return p.errorf(at.pos, `%s has no exported fields, so nothing could be decoded into it; export them, give it UnmarshalJSON or UnmarshalText, or leave the field out with json:"-"`, p.spell(n.Go.Type))
	}
	errs := []error{err}
	n.Properties = []schema.Property{}
	variables := map[string]*types.Var{}
	for _, f := range fields {
		if f.isFallback {
			errs = append(errs, p.addFallback(n, f))
			continue
		}
		errs, variables[f.key] = append(errs, p.addProperty(n, f, at)), f.variable()
	}
	for _, property := range n.Properties {
		if err := checkAliases(property, n.Properties); err != nil {
			errs = append(errs, p.tagError(variables[property.Name], err))
		}
	}
	if err := JoinErrors(append(errs, p.closeStruct(n))...); err != nil {
		return err
	}
	p.warnOfMixedRequired(n, fields)
	return p.checkPromotedValidate(n, p.listFilledFields(n))
}

// listFilledFields returns the fields of the struct n, embedded ones included, that every valid reply sets.
func (p *Package) listFilledFields(n *schema.Node) (filled []*types.Var) {
	fields, _ := p.fields(n.Go.Type) // fillStruct has reported the errors.
	for _, f := range fields {
		if !f.isFallback && slices.Contains(n.Required, f.key) {
			filled = append(filled, f.path...)
		}
	}
	return filled
}

// closeStruct makes n reject unknown keys if the flag or a blank field's tag says so.
func (p *Package) closeStruct(n *schema.Node) error {
	isClosed := p.options.Closed && n.Go.Fallback == nil
	declared := structOf(n.Go.Type)
	for i := range declared.NumFields() {
		v, option := declared.Field(i), reflect.StructTag(declared.Tag(i)).Get("structgen")
		switch {
		case v.Name() != "_" || option == "":
		case option != "closed":
			return p.tagError(v, fmt.Errorf("unknown structgen option %q for a struct; use closed", option))
		case n.Go.Fallback != nil:
			return p.tagError(v, errors.New("closed contradicts the embedded map, which keeps unknown keys; remove one of them"))
		default:
			isClosed = true
		}
	}
	if isClosed {
		n.AdditionalProperties = &schema.Node{Pos: n.Pos, Never: true}
	}
	return nil
}

// warnOfMixedRequired reports a struct that seems written for invopop's RequiredFromJSONSchemaTags:
// one field has a redundant required tag, and another is required without any.
func (p *Package) warnOfMixedRequired(n *schema.Node, fields []field) {
	var tagged, untagged *types.Var
	for _, f := range fields {
		tags, _ := parseTags(f.tag) // addProperty has reported the errors.
		switch {
		case !slices.Contains(n.Required, f.key) || tags.optional || isPointer(f.variable().Type()):
		case tags.isSet("required") || hasRequiredRule(tags.structTag):
			tagged = cmp.Or(tagged, f.variable())
		default:
			untagged = cmp.Or(untagged, f.variable())
		}
	}
	if tagged != nil && untagged != nil && !p.options.RequiredFromTags {
		p.warnf(untagged.Pos(), "field %s is required although only others, such as %s, are tagged so; pass -required-from-tags, or add omitempty or a required tag", untagged.Name(), tagged.Name())
	}
}

func hasHiddenState(fields *types.Struct) bool {
	return slices.ContainsFunc(slices.Collect(fields.Fields()), func(v *types.Var) bool {
		return !v.Exported() && !v.Embedded() && v.Name() != "_"
	})
}

func (p *Package) addProperty(parent *schema.Node, f field, at site) error {
	v := f.variable()
	location, err := p.locate(parent.Go.Type, f)
	if err != nil {
		return err
	}
	tags, err := parseTags(f.tag)
	defer func() {
		for _, warning := range tags.warnings {
			p.warnf(p.tagPosition(v), "field %s: %s", v.Name(), warning)
		}
	}()
	n, typeErr := p.node(v.Type(), site{pos: v.Pos(), ignoreSchemaMethod: tags.ignoreSchemaMethod, describesInput: tags.describesInput()})
	if err := JoinErrors(typeErr, p.tagError(v, err)); err != nil {
		return err
	}
	location.IsCaseStrict = hasJSONOption(tags.structTag, "case:strict")
	tags.quoted = tags.quoted && isQuotable(v.Type())
	methodDescription, err := p.applyFieldMethods(n, parent.Go.Type, f, at)
	if err != nil {
		return err
	}
	n.Description = cmp.Or(p.doc(v), n.Description)
	// A tag may depend on a schema method's result, so only the second pass can reject it.
	if err := tags.apply(n); err != nil && p.pendingCalls == nil {
		return p.tagError(v, err)
	}
	n.Description = cmp.Or(methodDescription, n.Description)
	if n.Default != nil && (tags.values("oneof_required") != nil || tags.values("anyof_required") != nil) {
		return p.tagError(v, errors.New("a default would always satisfy the field's group of required keys; remove one of them"))
	}
	p.addNotes(n)
	if tags.quoted {
		if tags.grouped {
			return p.tagError(v, errors.New(`grouped has no effect with the json option "string"; remove that option, as grouped takes a number in a string too`))
		}
		if err := p.quote(n, v.Pos()); err != nil {
			return err
		}
	}
	isRequired, err := tags.isRequired(n, !p.options.RequiredFromTags && !tags.optional && !isPointer(v.Type()))
	if err != nil {
		return p.tagError(v, err)
	}
	if isRequired {
		parent.Required = append(parent.Required, f.key)
	}
	if tags.isSet("nullable") && !isPointer(v.Type()) {
		n = nullable(n)
	}
	parent.Properties = append(parent.Properties, schema.Property{Name: f.key, Schema: n, Field: location})
	for _, group := range tags.values("oneof_required") {
		parent.OneOf = requireIn(parent.OneOf, group, f.key, n)
	}
	for _, group := range tags.values("anyof_required") {
		parent.AnyOf = requireIn(parent.AnyOf, group, f.key, n)
	}
	return nil
}

// requireIn adds key to the alternative with the given title, as invopop groups them.
func requireIn(groups []*schema.Node, title, key string, property *schema.Node) []*schema.Node {
	i := slices.IndexFunc(groups, func(group *schema.Node) bool { return group.Title == title })
	if i < 0 {
		return append(groups, &schema.Node{Pos: property.Pos, Title: title, Required: []string{key}})
	}
	if !slices.Contains(groups[i].Required, key) {
		groups[i].Required = append(groups[i].Required, key)
	}
	return groups
}

func checkAliases(property schema.Property, all []schema.Property) error {
	for _, alias := range property.Schema.Aliases {
		for _, other := range all {
			if other.Name == alias || other.Name != property.Name && slices.Contains(other.Schema.Aliases, alias) {
				return fmt.Errorf("the alias %q already stands for the key %q; remove it", alias, other.Name)
			}
		}
	}
	return nil
}

// checkPromotedValidate refuses a Validate method of an embedded field that
// could be called on nil, or that would not be called at all.
func (p *Package) checkPromotedValidate(n *schema.Node, filled []*types.Var) error {
	t := n.Go.Type
	found, index, _ := types.LookupFieldOrMethod(t, true, p.Types, "Validate")
	if found == nil && index != nil {
		return schema.Errorf(n.Pos, "%s embeds several types with a Validate method, so Go promotes none; give it a Validate method that calls them", p.spell(t))
	}
	if !n.Go.Validates {
		return nil
	}
	for _, i := range index[:len(index)-1] {
		embedded := structOf(t).Field(i)
		t = embedded.Type()
		if (isPointer(t) || types.IsInterface(t)) && !slices.Contains(filled, embedded) {
			return p.errorf(embedded.Pos(), "%s gets Validate from %s, which a reply can leave nil; embed a value, or give %[1]s a Validate method of its own", p.spell(n.Go.Type), embedded.Name())
		}
	}
	return nil
}

// tagError puts each error in err at the tag of v.
func (p *Package) tagError(v *types.Var, err error) error {
	var errs []error
	for _, cause := range appendDistinct(nil, err) {
		errs = append(errs, p.errorf(p.tagPosition(v), "field %s: %v", v.Name(), cause))
	}
	return JoinErrors(errs...)
}

func (p *Package) tagPosition(v *types.Var) token.Pos {
	if declaration := enclosing[*ast.Field](p, v.Pos()); declaration != nil && declaration.Tag != nil {
		return declaration.Tag.Pos()
	}
	return v.Pos()
}
