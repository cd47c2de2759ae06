package gotypes

import (
	"cmp"
	"encoding/json"
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
)

// fillEnum lists the constants of the type that n is bound to, if they are all its values.
func (p *Package) fillEnum(n *schema.Node) error {
	isString := hasInfo(n.Go.Type, types.IsString)
	if !isString && n.Go.Form != schema.Int && n.Go.Form != schema.Uint {
		return nil
	}
	constants, excluded := p.constants(n.Go.Type)
	var values []json.RawMessage
	for _, c := range constants {
		if err := p.checkSyntax(c); err != nil {
			return err
		}
		if c.Val().Kind() == constant.Unknown {
			return p.invalidType(c.Pos())
		}
		if value := constantJSON(c); !hasValue(values, value) {
			values = append(values, value)
		}
	}
	if !slices.ContainsFunc(constants, isOrdinary) || !isString && p.isQuantity(constants) {
		return nil
	}
	for _, c := range excluded {
		if c.Val().Kind() == constant.Unknown || hasValue(values, constantJSON(c)) {
			continue
		}
		if types.Identical(c.Type(), n.Go.Type) {
			p.warnf(c.Pos(), "the constant %s is unexported, unlike others of type %s, so it is not an enum value; export it if a reply may have it", c.Name(), p.spell(n.Go.Type))
		} else {
			p.warnf(c.Pos(), "the constant %s is untyped, so it is not a value of %s; give it that type, or move it out of the group", c.Name(), p.spell(n.Go.Type))
		}
	}
	switch {
	case len(values) == 1:
		n.Go.SoleConstant = values[0]
	case isString:
		n.Enum, n.Types = values, []string{"string"}
	default:
		n.Enum = values
	}
	return nil
}

var (
	limitName   = regexp.MustCompile(`^([Mm]in|[Mm]ax|[Dd]efault)[A-Z]`)
	counterName = regexp.MustCompile(`^(_|num[A-Z]|max[A-Z])|(Count|End|Max|Sentinel)$`)
)

// isOrdinary reports whether c could be one of a list of values, rather than a limit, a default or the empty string.
func isOrdinary(c *types.Const) bool {
	return !limitName.MatchString(c.Name()) && c.Val().ExactString() != `""`
}

// constants returns the values of t in source order: those in t's own package and,
// if they make an enum, in the loaded one. The excluded constants only resemble values.
func (p *Package) constants(t types.Type) (values, excluded []*types.Const) {
	named, ok := t.(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return nil, nil
	}
	// The standard library's constants are nearly all units, flags or a sample of the values.
	owner := named.Obj().Pkg()
	if name := qualifiedName(t); p.standard[owner] && name != "time.Month" && name != "time.Weekday" {
		return nil, nil
	}
	values, excluded = p.findConstants(owner, t)
	if owner != p.Types && len(values) > 1 {
		localValues, localExcluded := p.findConstants(p.Types, t)
		return append(values, localValues...), append(excluded, localExcluded...)
	}
	return values, excluded
}

func (p *Package) findConstants(pkg *types.Package, t types.Type) (values, excluded []*types.Const) {
	var declared []*types.Const
	for _, name := range pkg.Scope().Names() {
		if c, ok := pkg.Scope().Lookup(name).(*types.Const); ok && p.isAccessible(c) {
			declared = append(declared, c)
		}
	}
	slices.SortFunc(declared, func(a, b *types.Const) int { return cmp.Compare(a.Pos(), b.Pos()) })
	hasExported := slices.ContainsFunc(declared, func(c *types.Const) bool { return c.Exported() && types.Identical(c.Type(), t) })
	for _, c := range declared {
		switch isTyped := types.Identical(c.Type(), t); {
		case isTyped && (c.Exported() || !hasExported):
			values = append(values, c)
		case isTyped && hasInfo(t, types.IsInteger) && counterName.MatchString(c.Name()): // numColors only counts the values.
		case isTyped || p.isUntypedInGroup(c, t):
			excluded = append(excluded, c)
		}
	}
	return values, excluded
}

// isUntypedInGroup reports whether c is an untyped string in a group whose first constant has type t.
func (p *Package) isUntypedInGroup(c *types.Const, t types.Type) bool {
	if c.Type() != types.Typ[types.UntypedString] || !hasInfo(t, types.IsString) {
		return false
	}
	specs := enclosing[*ast.GenDecl](p, c.Pos()).Specs
	first := c.Pkg().Scope().Lookup(specs[0].(*ast.ValueSpec).Names[0].Name)
	return first != nil && types.Identical(first.Type(), t) && first.Exported() == c.Exported()
}

func constantJSON(c *types.Const) json.RawMessage {
	if c.Val().Kind() == constant.String {
		return schema.Marshal(constant.StringVal(c.Val()))
	}
	return json.RawMessage(c.Val().ExactString())
}

func hasValue(values []json.RawMessage, value json.RawMessage) bool {
	return slices.ContainsFunc(values, func(v json.RawMessage) bool { return string(v) == string(value) })
}

// addNotes completes the descriptions of n and the nodes inlined in it. It runs
// after the tags, which can replace a description or narrow an enum.
func (p *Package) addNotes(n *schema.Node) {
	value := pointee(n)
	description := cmp.Or(n.Description, value.Description)
	value.Description = ""
	n.Description = strings.TrimSpace(description + "\n" + p.notes(value))
	if element := cmp.Or(value.Items, value.AdditionalProperties); element != nil {
		p.addNotes(element)
	}
}

// notes says what the values of n mean.
func (p *Package) notes(n *schema.Node) string {
	if n.Go == nil {
		return ""
	}
	if qualifiedName(n.Go.Type) == "time.Duration" {
		return "A duration in nanoseconds."
	}
	if n.Enum == nil {
		return ""
	}
	var lines []string
	var noted []json.RawMessage
	constants, _ := p.constants(n.Go.Type)
	for _, c := range constants {
		value := constantJSON(c)
		if !hasValue(n.Enum, value) || hasValue(noted, value) {
			continue
		}
		paragraph, _, _ := strings.Cut(p.doc(c), "\n\n")
		meaning := strings.Join(strings.Fields(paragraph), " ")
		if meaning == "" && c.Val().Kind() != constant.String {
			meaning = c.Name() // A bare number tells a model nothing.
		}
		if meaning != "" {
			lines, noted = append(lines, string(value)+": "+meaning), append(noted, value)
		}
	}
	return strings.Join(lines, "\n")
}
