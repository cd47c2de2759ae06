package gotypes

import (
	"encoding/json"
	"go/token"
	"go/types"
	"slices"

	"github.com/structgen/structgen/generator/internal/schema"
)

const numberPattern = `^-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?$`

// quotedPatterns say how each scalar is spelled inside a string.
var quotedPatterns = map[schema.Form]string{
	schema.Bool:   `^(true|false)$`,
	schema.Int:    `^(0|-?[1-9][0-9]*)$`,
	schema.Uint:   `^(0|[1-9][0-9]*)$`,
	schema.Float:  numberPattern,
	schema.Number: numberPattern,
	schema.String: `^"[\s\S]*"$`,
}

// mapKey describes the strings that encoding/json takes as keys of type t.
func (p *Package) mapKey(t types.Type, at site) (*schema.Node, error) {
	t = types.Unalias(t)
	if err := p.checkNameable(t, at.pos); err != nil {
		return nil, err
	}
	if named, ok := t.(*types.Named); ok {
		if err := p.checkNamed(named, at); err != nil {
			return nil, err
		}
	}
	key := p.bound(t, at.pos)
	basic, _ := t.Underlying().(*types.Basic)
	if method, indirect := p.unmarshaler(t, "UnmarshalText"); method != nil {
		if err := p.checkReceiver(t, method, indirect, at.pos); err != nil {
			return nil, err
		}
		key.Go.Form, key.Format = schema.Text, wellKnown[qualifiedName(t)].format
	} else if !hasInfo(t, types.IsString|types.IsInteger) || !fillScalar(key, basic) {
		return nil, p.errorf(at.pos, "%s cannot be the key of a JSON object; use a string, an integer or a type with UnmarshalText", p.spell(t))
	}
	if err := p.fillEnum(key); err != nil {
		return nil, err
	}
	key.Types, key.Minimum, key.Maximum = []string{"string"}, "", ""
	if key.Go.Form == schema.Int || key.Go.Form == schema.Uint {
		if key.Enum = inStrings(key.Enum); key.Enum == nil {
			key.Pattern = quotedPatterns[key.Go.Form]
		}
		if method := p.findTypeMethod(t, at); method != nil {
			p.warnf(at.pos, "the method %s of %s is not applied to a map key, which is a string in JSON; use a string type", method.Name(), p.spell(t))
		}
		return key, nil
	}
	return key, p.applyTypeMethod(key, at)
}

// isQuotable reports whether encoding/json heeds the option ",string" on a field of type t.
func isQuotable(t types.Type) bool {
	return hasInfo(deref(t), types.IsBoolean|types.IsNumeric|types.IsString)
}

// quote turns the property n, or what it points to, into a string with the former node inside.
func (p *Package) quote(n *schema.Node, pos token.Pos) error {
	scalar := pointee(n)
	pattern, ok := quotedPatterns[scalar.Go.Form]
	if !ok || scalar.Go.IsShape {
		return p.errorf(pos, `the json option "string" is not supported on %s, which decodes itself; remove the option`, p.spell(scalar.Go.Type))
	}
	inner, binding := *scalar, *scalar.Go
	binding.Quoted, binding.Inner = true, &inner
	*scalar = schema.Node{
		Pos: inner.Pos, Title: inner.Title, Description: inner.Description, Deprecated: inner.Deprecated,
		Default: inner.Default, Lineage: inner.Lineage, Aliases: inner.Aliases,
		Types: []string{"string"}, Pattern: pattern, Go: &binding,
	}
	scalar.Examples = inStrings(inner.Examples)
	if inner.Enum != nil && slices.Contains(inner.Types, "integer") { // Other values have many spellings.
		scalar.Enum, scalar.Pattern = inStrings(inner.Enum), ""
	}
	inner.Title, inner.Description, inner.Deprecated = "", "", false
	inner.Default, inner.Examples, inner.Lineage, inner.Aliases = nil, nil, nil, nil
	if n.Default != nil {
		n.Default = schema.Marshal(string(n.Default))
	}
	return nil
}

// inStrings writes each value inside a JSON string.
func inStrings(values []json.RawMessage) (quoted []json.RawMessage) {
	for _, value := range values {
		quoted = append(quoted, schema.Marshal(string(value)))
	}
	return quoted
}
