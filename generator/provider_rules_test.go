package generator_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/structgen/structgen/runtime/dialect"
)

type object = map[string]any

func asObject(v any) object { o, _ := v.(object); return o }
func asList(v any) []any    { l, _ := v.([]any); return l }

func resolve(root object, ref any) object {
	if ref == "#" {
		return root
	}
	return asObject(asObject(root["$defs"])[strings.TrimPrefix(fmt.Sprint(ref), "#/$defs/")])
}

// children lists the subschemas written inside s, but for definitions.
func children(s object, withOptional bool) []object {
	var all []object
	for name, p := range asObject(s["properties"]) {
		if withOptional || slices.Contains(asList(s["required"]), any(name)) {
			all = append(all, asObject(p))
		}
	}
	for _, child := range slices.Concat(asList(s["anyOf"]), asList(s["allOf"]), asList(s["prefixItems"]), []any{s["items"], s["additionalProperties"]}) {
		if o := asObject(child); o != nil {
			all = append(all, o)
		}
	}
	return all
}

var (
	everywhere = "type description properties required additionalProperties items anyOf enum $ref $defs format "
	keywords   = map[dialect.Provider][]string{
		dialect.OpenAI:    strings.Fields(everywhere + "const pattern minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minItems maxItems"),
		dialect.Anthropic: strings.Fields(everywhere + "const pattern allOf minItems default"),
		dialect.Gemini:    strings.Fields(everywhere + "minimum maximum minItems maxItems prefixItems propertyOrdering"),
	}
	formats     = strings.Fields("date-time time date duration email hostname ipv4 ipv6 uuid")
	lookaround  = regexp.MustCompile(`\(\?<?[=!]`)
	backtracks  = regexp.MustCompile(`\\[1-9bB]|\d{4}\}`)
	propertyKey = regexp.MustCompile(`^[\w.-]{1,64}$`)
)

type checker struct {
	provider dialect.Provider
	root     object
	broken   []string

	properties, enumValues, characters int
}

func (c *checker) require(ok bool, rule string) {
	if !ok {
		c.broken = append(c.broken, rule)
	}
}

// brokenRules lists what the provider's documentation says against a schema.
func brokenRules(provider dialect.Provider, root object, strict bool) []string {
	c := &checker{provider: provider, root: root}
	c.require(root["type"] == "object" && root["anyOf"] == nil && root["allOf"] == nil, "the root is one object")
	visit := c.lenient
	if strict || provider == dialect.Gemini {
		visit = c.strict
	}
	var walk func(s object)
	walk = func(s object) {
		visit(s)
		for _, child := range children(s, true) {
			walk(child)
		}
	}
	walk(root)
	for name, def := range asObject(root["$defs"]) {
		c.characters += len(name)
		walk(asObject(def))
	}
	switch {
	case provider == dialect.Gemini:
		for _, def := range asObject(root["$defs"]) {
			c.require(!c.expand(asObject(def), nil, false).recursive, "recursion passes an optional property")
		}
	case strict && provider == dialect.OpenAI:
		c.require(c.properties <= 5000 && c.enumValues <= 1000 && c.characters <= 120_000, "size")
		c.require(c.expand(root, []any{"#"}, true).levels <= 10, "ten levels")
	case strict:
		total := c.expand(root, nil, true)
		c.require(!total.recursive, "no recursion")
		c.require(total.optionals < 24 && total.unions < 16, "few optionals and unions")
	}
	return c.broken
}

func (c *checker) lenient(s object) {
	c.require(s["type"] != "array" || s["items"] != nil, "an array has items")
	c.require(s["$ref"] == nil || resolve(c.root, s["$ref"]) != nil, "references are local")
	for name := range asObject(s["properties"]) {
		c.require(c.provider != dialect.Anthropic || propertyKey.MatchString(name), "legal key: "+name)
	}
}

func (c *checker) strict(s object) {
	c.lenient(s)
	for keyword := range s {
		c.require(slices.Contains(keywords[c.provider], keyword), "no "+keyword)
	}
	c.require(s["$ref"] == nil || len(s) == 1, "nothing beside $ref")
	properties := asObject(s["properties"])
	for _, name := range asList(s["required"]) {
		c.require(properties[name.(string)] != nil, "required keys are properties")
	}
	enumCharacters := 0
	for _, v := range asList(s["enum"]) {
		_, isBool := v.(bool)
		c.require(asObject(v) == nil && asList(v) == nil, "enums are of scalars")
		c.require(c.provider != dialect.Gemini || v != nil && !isBool, "enums are of strings or numbers")
		c.enumValues++
		enumCharacters += len(fmt.Sprint(v))
	}
	if c.provider == dialect.Gemini {
		c.require(len(asList(s["propertyOrdering"])) == len(properties), "every property is ordered")
		return
	}

	c.require(s["type"] != nil || s["$ref"] != nil || s["anyOf"] != nil || s["allOf"] != nil, "every value has a type")
	c.require(s["type"] != "object" || s["additionalProperties"] == false, "objects are closed")
	format, _ := s["format"].(string)
	c.require(format == "" || slices.Contains(formats, format) || format == "uri" && c.provider == dialect.Anthropic, "format "+format)
	pattern, _ := s["pattern"].(string)
	c.require(!lookaround.MatchString(pattern), "no lookaround")
	if c.provider == dialect.Anthropic {
		c.require(!backtracks.MatchString(pattern), "simple patterns")
		c.require(s["minItems"] == nil || slices.Contains([]string{"0", "1"}, fmt.Sprint(s["minItems"])), "minItems is 0 or 1")
		c.require(s["anyOf"] == nil || s["type"] == nil && s["properties"] == nil, "only annotations beside anyOf")
		c.require(len(asList(s["allOf"])) <= 1, "allOf is merged")
		return
	}
	c.require(len(asList(s["required"])) == len(properties), "every property is required")
	c.require(len(asList(s["enum"])) <= 250 || enumCharacters <= 15_000, "long enum")
	c.properties += len(properties)
	c.characters += enumCharacters
	for name := range properties {
		c.characters += len(name)
	}
}

type expansion struct {
	optionals, unions, levels int
	recursive                 bool
}

// expand counts as if every reference were written out, up to where one repeats.
func (c *checker) expand(s object, open []any, withOptional bool) (total expansion) {
	if ref := s["$ref"]; ref != nil {
		if slices.Contains(open, ref) {
			return expansion{recursive: true}
		}
		return c.expand(resolve(c.root, ref), append(open, ref), withOptional)
	}
	for _, child := range children(s, withOptional) {
		e := c.expand(child, open, withOptional)
		total = expansion{total.optionals + e.optionals, total.unions + e.unions, max(total.levels, e.levels), total.recursive || e.recursive}
	}
	if s["type"] == "object" {
		total.levels++
		total.optionals += len(asObject(s["properties"])) - len(asList(s["required"]))
	}
	if s["anyOf"] != nil || asList(s["type"]) != nil {
		total.unions++
	}
	return total
}
