package gotypes

import (
	"encoding/json"
	"go/token"
	"go/types"
	"math"
	"strconv"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
)

// site is the field or declaration that uses a type.
type site struct {
	pos                token.Pos
	ignoreSchemaMethod bool
	describesInput     bool // the field's tags say what an unmarshaler is given, so its shape is not used
}

// node returns a fresh node for one use of t, which the caller may add to.
func (p *Package) node(t types.Type, at site) (*schema.Node, error) {
	if IsRawMessage(t) {
		n := p.bound(t, at.pos)
		n.Go.Form = schema.Raw
		return n, nil
	}
	t = types.Unalias(t)
	if err := p.checkNameable(t, at.pos); err != nil {
		return nil, err
	}
	if named, ok := t.(*types.Named); ok {
		return p.named(named, at)
	}
	n := p.bound(t, at.pos)
	if err := p.fill(n, at); err != nil {
		return nil, err
	}
	return n, p.applyTypeMethod(n, at) // An unnamed struct can have a promoted one.
}

func (p *Package) bound(t types.Type, pos token.Pos) *schema.Node {
	return &schema.Node{Pos: p.position(pos), Go: &schema.Binding{Type: t, Validates: p.validates(t)}}
}

func (p *Package) named(t *types.Named, at site) (*schema.Node, error) {
	if err := p.checkNamed(t, at); err != nil {
		return nil, err
	}
	n := p.bound(t, at.pos)
	if known, ok := wellKnown[qualifiedName(t)]; ok {
		n.Go.Form, n.Format, n.Types = known.form, known.format, known.jsonTypes()
		return n, nil
	}
	if pkg := t.Obj().Pkg(); pkg != nil && pkg.Path() == "database/sql" && strings.HasPrefix(t.Obj().Name(), "Null") {
		p.warnf(at.pos, "%s is a JSON object with the key Valid, as in encoding/json; use a pointer for a value that may be null", p.spell(t))
	}
	if !p.standard[t.Obj().Pkg()] { // Those comments are for programmers.
		n.Description = p.doc(t.Obj())
	}
	if method, _ := p.jsonUnmarshaler(t); method != nil && !at.describesInput && p.findTypeMethod(t, at) == nil && p.hasShape(t) {
		if shape := p.describeShape(t, n.Description, at); shape != nil {
			return shape, nil
		}
	}
	switch custom, err := p.fillUnmarshaler(n, at); {
	case err != nil:
		return nil, err
	case custom:
		return n, p.fillValues(n, at)
	}
	return p.fillNamed(n, t, at)
}

// fillNamed describes the declaration of t, and returns n or a reference to it.
func (p *Package) fillNamed(n *schema.Node, t *types.Named, at site) (*schema.Node, error) {
	if p.needsDefinition(t) {
		return p.reference(n, t, at)
	}
	if err := p.fill(n, at); err != nil {
		return nil, err
	}
	return n, p.fillValues(n, at)
}

// fillValues narrows n by the constants of its type, and then by its schema method.
func (p *Package) fillValues(n *schema.Node, at site) error {
	if err := p.fillEnum(n); err != nil {
		return err
	}
	return p.applyTypeMethod(n, at)
}

func (p *Package) checkNamed(t *types.Named, at site) error {
	if err := p.checkSyntax(t.Obj()); err != nil {
		return err
	}
	switch {
	case t.Underlying() == types.Typ[types.Invalid]:
		return p.invalidType(t.Obj().Pos())
	case p.isRunaway(t):
		return p.errorf(at.pos, "the type arguments of %s grow without end; break the cycle", t.Obj().Name())
	case qualifiedName(t) == "net/url.URL":
		return p.errorf(at.pos, `url.URL cannot be decoded from a string; use a string with jsonschema:"format=uri"`)
	}
	return nil
}

// reference returns a use of t's definition, which n becomes if there is none yet.
func (p *Package) reference(n *schema.Node, t *types.Named, at site) (*schema.Node, error) {
	use := &schema.Node{Pos: n.Pos, Ref: n}
	var key types.Type = t
	if at.ignoreSchemaMethod && p.hasSchemaMethods(t) {
		key = types.NewPointer(t) // Uses with and without the methods cannot share a definition.
	}
	if definition, ok := p.definitions.At(key).(*schema.Node); ok {
		use.Ref = definition
		return use, nil
	}
	if _, ok := t.Underlying().(*types.Pointer); ok {
		return nil, p.errorf(at.pos, "the pointer type %s refers to itself; put a named struct in the cycle", p.spell(t))
	}
	n.Name = unqualifiedName(t)
	n.Pos = p.position(t.Obj().Pos())
	p.definitions.Set(key, n)
	if err := p.fill(n, at); err != nil {
		return nil, err
	}
	if err := p.applyTypeMethod(n, at); err != nil {
		return nil, err
	}
	p.addNotes(n)
	return use, nil
}

func (p *Package) needsDefinition(t *types.Named) bool {
	return isAlwaysDefined(t) || p.contains(t.Underlying(), t, map[string]bool{})
}

func isAlwaysDefined(t *types.Named) bool {
	_, isStruct := t.Underlying().(*types.Struct)
	methods, isInterface := t.Underlying().(*types.Interface)
	return isStruct || isInterface && !methods.Empty()
}

// contains reports whether inlining t would come to target.
func (p *Package) contains(t types.Type, target *types.Named, seen map[string]bool) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if types.Identical(t, target) {
			return true
		}
		if seen[t.String()] || isAlwaysDefined(t) || p.isRunaway(t) {
			return false
		}
		seen[t.String()] = true
		return p.contains(t.Underlying(), target, seen)
	case *types.Struct:
		for field := range t.Fields() {
			held := field.Type()
			if field.Embedded() && structOf(held) != nil && !seen[held.String()] {
				seen[held.String()] = true
				held = structOf(held) // Its fields are inlined too.
			}
			if p.contains(held, target, seen) {
				return true
			}
		}
	case interface{ Elem() types.Type }:
		return p.contains(t.Elem(), target, seen)
	}
	return false
}

// isRunaway spots an instantiation cycle, such as T[A] holding a *T[[]A]. The
// limit is arbitrary.
func (p *Package) isRunaway(t *types.Named) bool { return len(p.spell(t)) > 1000 }

// fill describes the underlying type of the one that n is bound to.
func (p *Package) fill(n *schema.Node, at site) (err error) {
	switch t := n.Go.Type.Underlying().(type) {
	case *types.Basic:
		if fillScalar(n, t) {
			return nil
		}
	case *types.Pointer:
		elem, err := p.node(t.Elem(), at)
		n.Go.Form, n.AnyOf = schema.Pointer, orNull(elem, n.Pos)
		return err
	case *types.Slice:
		if types.Identical(t.Elem(), types.Typ[types.Byte]) {
			n.Go.Form, n.Types, n.ContentEncoding = schema.Bytes, []string{"string"}, "base64"
			return nil
		}
		n.Go.Form, n.Types = schema.Slice, []string{"array"}
		n.Items, err = p.node(t.Elem(), at)
		return err
	case *types.Array:
		length := int(t.Len())
		if length < 0 {
			return p.invalidType(n.Go.Type.(*types.Named).Obj().Pos()) // checkNameable has seen the unnamed ones.
		}
		n.Go.Form, n.Types, n.MinItems, n.MaxItems = schema.Array, []string{"array"}, &length, &length
		n.Items, err = p.node(t.Elem(), at)
		return err
	case *types.Map:
		n.Go.Form, n.Types = schema.Map, []string{"object"}
		if n.PropertyNames, err = p.mapKey(t.Key(), at); err != nil {
			return err
		}
		n.AdditionalProperties, err = p.node(t.Elem(), at)
		return err
	case *types.Struct:
		n.Go.Form, n.Types = schema.Struct, []string{"object"}
		return p.fillStruct(n, at)
	case *types.Interface:
		if t.Empty() {
			n.Go.Form = schema.Any
			return nil
		}
		return p.fillUnion(n, at)
	}
	return p.errorf(at.pos, `%s has no JSON form; use another type, or leave the field out with json:"-"`, p.spell(n.Go.Type))
}

func orNull(n *schema.Node, pos token.Position) []*schema.Node {
	return []*schema.Node{n, {Pos: pos, Types: []string{"null"}}}
}

// ranges has the integers of under 64 bits. Wider limits would only be noise in a prompt.
var ranges = map[types.BasicKind]struct{ min, max int64 }{
	types.Int8:   {math.MinInt8, math.MaxInt8},
	types.Int16:  {math.MinInt16, math.MaxInt16},
	types.Int32:  {math.MinInt32, math.MaxInt32},
	types.Uint8:  {0, math.MaxUint8},
	types.Uint16: {0, math.MaxUint16},
	types.Uint32: {0, math.MaxUint32},
}

// fillScalar reports whether t has a JSON form.
func fillScalar(n *schema.Node, t *types.Basic) bool {
	switch info := t.Info(); {
	case t.Kind() == types.Uintptr:
		return false
	case info&types.IsBoolean != 0:
		n.Go.Form, n.Types = schema.Bool, []string{"boolean"}
	case info&types.IsString != 0:
		n.Go.Form, n.Types = schema.String, []string{"string"}
	case info&types.IsFloat != 0:
		n.Go.Form, n.Types = schema.Float, []string{"number"}
	case info&types.IsUnsigned != 0:
		n.Go.Form, n.Types, n.Minimum = schema.Uint, []string{"integer"}, "0"
	case info&types.IsInteger != 0:
		n.Go.Form, n.Types = schema.Int, []string{"integer"}
	default:
		return false
	}
	if limits, ok := ranges[t.Kind()]; ok {
		n.Minimum = json.Number(strconv.FormatInt(limits.min, 10))
		n.Maximum = json.Number(strconv.FormatInt(limits.max, 10))
	}
	return true
}

// hasInfo reports whether t is a basic type, at bottom, with any of the given properties.
func hasInfo(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

// pointee looks through the pointers at n, to the node of the value itself.
func pointee(n *schema.Node) *schema.Node {
	for n.Go != nil && n.Go.Form == schema.Pointer {
		n = n.AnyOf[0]
	}
	return n
}

// resolved returns the node that holds n's types and binding.
func resolved(n *schema.Node) *schema.Node {
	if n.Ref != nil {
		return n.Ref
	}
	return n
}
