package gotypes

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
)

// field is a field of a struct, or of one embedded in it.
type field struct {
	key        string
	tagged     bool         // the key is from the json tag
	path       []*types.Var // the embedded fields that lead to it, then itself
	index      []int        // the same by number, which gives the source order
	tag        string
	isFallback bool // by the option "embed" on a map, which receives the undeclared keys
	omitted    bool // by jsonschema:"-"; such a field still hides others of its key
}

func (f field) variable() *types.Var { return f.path[len(f.path)-1] }

// fields returns those of t that encoding/json decodes, in source order. The
// shallowest field with a key takes it; of several, the only tagged one, or none.
// The fields that have no error are returned with the errors of the others.
func (p *Package) fields(t types.Type) ([]field, error) {
	var visible []field
	var errs []error
	taken, expanded := map[string]bool{}, map[string]bool{}
	for level := []field{{}}; len(level) > 0; {
		var next []field
		rivals, visits := map[string][]field{}, map[string]int{}
		for _, outer := range level {
			holder := t
			if outer.path != nil {
				holder = deref(outer.variable().Type())
			}
			name := holder.String()
			if visits[name]++; expanded[name] && visits[name] == 1 {
				delete(visits, name)
				continue
			}
			expanded[name] = true
			own, embedded, err := p.declaredFields(holder, outer)
			errs = append(errs, err)
			for _, f := range own {
				rivals[f.key] = append(rivals[f.key], f)
			}
			if visits[name] == 1 { // A second visit only makes the struct's own fields ambiguous.
				next = append(next, embedded...)
			}
		}
		for key, candidates := range rivals {
			if slices.ContainsFunc(candidates, func(f field) bool { return f.tagged }) {
				candidates = slices.DeleteFunc(candidates, func(f field) bool { return !f.tagged })
			}
			if !taken[key] && len(candidates) == 1 && !candidates[0].omitted {
				visible = append(visible, candidates[0])
			}
			taken[key] = true
		}
		level = next
	}
	slices.SortFunc(visible, func(a, b field) int { return slices.Compare(a.index, b.index) })
	return visible, JoinErrors(errs...)
}

// declaredFields sorts the fields of holder into those with a key and the structs to flatten.
func (p *Package) declaredFields(holder types.Type, outer field) (own, embedded []field, err error) {
	if named, ok := holder.(*types.Named); ok && outer.path != nil {
		if err := p.checkNamed(named, site{pos: outer.variable().Pos()}); err != nil {
			return nil, nil, err
		}
	}
	var errs []error
	declared := structOf(holder)
	for i := range declared.NumFields() {
		v, tag := declared.Field(i), reflect.StructTag(declared.Tag(i))
		if tag.Get("json") == "-" {
			continue
		}
		if v.Embedded() && deref(v.Type()).Underlying() == types.Typ[types.Invalid] {
			errs = append(errs, p.invalidType(v.Pos()))
			continue
		}
		embedsStruct := v.Embedded() && structOf(v.Type()) != nil
		if !v.Exported() && !embedsStruct {
			if v.Pkg() == p.Types && v.Name() != "_" && hasSchemaTags(tag) && tag.Get("jsonschema") != "-" {
				errs = append(errs, p.tagError(v, errTagOnUnexported))
			}
			continue
		}
		if err := lintStructTag(string(tag)); err != nil {
			errs = append(errs, p.tagError(v, err))
			continue
		}
		first, _, _ := strings.Cut(tag.Get("jsonschema"), ",")
		f := field{
			key:     jsonName(string(tag)),
			path:    append(slices.Clone(outer.path), v),
			index:   append(slices.Clone(outer.index), i),
			tag:     string(tag),
			omitted: outer.omitted || first == "-",
		}
		switch twin := slices.IndexFunc(own, func(other field) bool { return other.tagged && other.key == f.key }); {
		case twin >= 0:
			errs = append(errs, p.tagError(v, fmt.Errorf("%s has the key %q too, so neither would be decoded; give one of them another", own[twin].variable().Name(), f.key)))
		case f.key != "":
			f.tagged = true
			own = append(own, f)
		case hasJSONOption(tag, "embed") && isFallbackType(v.Type()):
			f.isFallback = true // Its key is empty, so it competes with other fallbacks only.
			own = append(own, f)
		case !embedsStruct && (!hasJSONOption(tag, "embed") || structOf(v.Type()) == nil):
			f.key = v.Name()
			own = append(own, f)
		case !f.omitted && hasSchemaTags(tag):
			errs = append(errs, p.tagError(v, errTagOnEmbedded))
		default:
			if rules := tag.Get("validate") + tag.Get("binding"); hasConstraintTags(tag) && !f.omitted && rules != "required" {
				p.warnf(p.tagPosition(v), "field %s: %v", v.Name(), errTagOnEmbedded)
			}
			embedded = append(embedded, f)
		}
	}
	return own, embedded, JoinErrors(errs...)
}

// locate says how generated code gets from a struct of type t to f. It steps
// over the unexported embedded structs of other packages, whose fields are promoted.
func (p *Package) locate(t types.Type, f field) (*schema.Field, error) {
	location := &schema.Field{}
	for i, step := range f.path {
		last := i == len(f.path)-1
		if !p.isAccessible(step) && !last && !isPointer(step.Type()) {
			continue
		}
		if found, _, _ := types.LookupFieldOrMethod(t, true, p.Types, step.Name()); found == nil || found.Pos() != step.Pos() {
			return nil, p.errorf(step.Pos(), "code in package %s cannot set %s, which is unexported or hidden behind an unexported struct; export the embedded type, or embed it by value and with no tag", p.Types.Name(), step.Name())
		}
		t = step.Type()
		location.Selector = append(location.Selector, step.Name())
		if !last && isPointer(t) {
			if err := p.checkNameable(t, step.Pos()); err != nil {
				return nil, err
			}
			location.Pointers = append(location.Pointers, len(location.Selector))
		}
	}
	return location, nil
}
