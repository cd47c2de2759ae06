package fallback

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/structgen/structgen/runtime/format"
	"github.com/structgen/structgen/runtime/pattern"
)

type object = map[string]any

// A fixed URL keeps the working directory out of errors.
const documentURL = "mem:///schema.json"

// document is a schema, rewritten to avoid the library's defects and so that
// each of its errors corresponds to one violation.
type document struct {
	compiler             *jsonschema.Compiler
	err                  error
	rewrittenPointers    map[string]string           // by original pointer
	schemas              map[string]object           // by rewritten pointer
	backtrackingPatterns map[string]*pattern.Pattern // by format name
	validators           sync.Pool
}

// Patterns become formats with this prefix, because the library's own are RE2.
const patternFormatPrefix = "pattern:"

var (
	schemaKeywords = []string{"items", "contains", "unevaluatedItems", "additionalProperties", "propertyNames",
		"unevaluatedProperties", "not", "if", "then", "else"}
	schemaArrayKeywords = []string{"prefixItems", "allOf", "anyOf", "oneOf"}
	schemaMapKeywords   = []string{"$defs", "properties", "patternProperties", "dependentSchemas"}
	countKeywords       = []string{"minLength", "maxLength", "minItems", "maxItems", "minContains", "maxContains",
		"minProperties", "maxProperties"}
	// Their meaning depends on the path to a value, which a cached result does not record.
	dynamicKeywords = []string{"$dynamicRef", "$dynamicAnchor", "$recursiveRef", "$recursiveAnchor"}
)

func loadDocument(text string) (*document, error) {
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		return nil, err
	}
	var root any
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&root); err != nil {
		return nil, err
	}
	if violations := newCallCache().findOversizedNumber(root); violations != nil {
		return nil, fmt.Errorf("at %s: expected %s", violations[0].pointer, violations[0].formatExpected())
	}
	d := &document{
		compiler:             newCompiler(),
		rewrittenPointers:    map[string]string{},
		schemas:              map[string]object{},
		backtrackingPatterns: map[string]*pattern.Pattern{},
	}
	if root = d.rewriteSchema(root, "", ""); d.err != nil {
		return nil, d.err
	}
	rewritten, err := json.Marshal(root)
	if err != nil {
		return nil, err
	}
	return d, d.compiler.AddResource(documentURL, bytes.NewReader(rewritten))
}

func newCompiler() *jsonschema.Compiler {
	compiler := jsonschema.NewCompiler()
	compiler.Draft = jsonschema.Draft2020
	compiler.AssertFormat = true
	compiler.LoadURL = func(url string) (io.ReadCloser, error) {
		return nil, fmt.Errorf("the reference to %s leaves the document", url)
	}
	return compiler
}

func (d *document) rewriteSchema(value any, from, to string) any {
	d.rewrittenPointers[from] = to
	if value == false { // As additionalProperties, false gives one error for all keys.
		d.schemas[to] = object{"not": true}
		return d.schemas[to]
	}
	schema, ok := value.(object)
	if !ok {
		return value
	}
	d.schemas[to] = schema
	d.rewriteChildren(schema, from, to)
	d.rewriteKeywords(schema, from, to)
	return schema
}

func (d *document) rewriteChildren(schema object, from, to string) {
	for _, keyword := range schemaKeywords {
		if child, ok := schema[keyword]; ok {
			schema[keyword] = d.rewriteSchema(child, from+"/"+keyword, to+"/"+keyword)
		}
	}
	for _, keyword := range schemaArrayKeywords {
		children, _ := schema[keyword].([]any)
		for i, child := range children {
			suffix := "/" + keyword + "/" + strconv.Itoa(i)
			children[i] = d.rewriteSchema(child, from+suffix, to+suffix)
		}
	}
	for _, keyword := range schemaMapKeywords {
		children, ok := schema[keyword].(object)
		if !ok {
			continue
		}
		rewritten, suffix := object{}, "/"+keyword
		for _, name := range sortKeys(children) {
			key := name
			if keyword == "patternProperties" {
				key = d.translateKeyPattern(name, rewritten, from)
			}
			rewritten[key] = d.rewriteSchema(children[name], appendToken(from+suffix, name), appendToken(to+suffix, key))
		}
		schema[keyword] = rewritten
	}
}

func (d *document) translateKeyPattern(ecma string, existing object, pointer string) string {
	re2, ok := pattern.Translate(ecma)
	if !ok {
		d.err = fmt.Errorf("at %s/patternProperties: the key %#q is malformed, or needs lookaround, a backreference "+
			"or a repeat above 1000; simplify it, or move the rule to propertyNames", pointer, ecma)
	}
	for existing[re2] != nil { // Two patterns have the same translation.
		re2 = "(?:" + re2 + ")"
	}
	return re2
}

func (d *document) rewriteKeywords(schema object, from, to string) {
	appendAllOf := func(rule object) {
		rules, _ := schema["allOf"].([]any)
		d.schemas[to+"/allOf/"+strconv.Itoa(len(rules))] = rule
		schema["allOf"] = append(rules, rule)
	}
	for _, keyword := range dynamicKeywords {
		if _, ok := schema[keyword]; ok {
			d.err = fmt.Errorf("at %s/%s: dynamic references are not supported; use $ref", from, keyword)
		}
	}
	if values, ok := schema["enum"].([]any); ok && len(values) == 0 { // The library would accept everything.
		appendAllOf(object{"not": true})
	}
	if keys, ok := schema["required"].([]any); ok && len(keys) > 1 {
		delete(schema, "required")
		for _, key := range keys {
			appendAllOf(object{"required": []any{key}})
		}
	}
	if name, ok := schema["format"].(string); ok {
		d.registerFormat(name, lookupFormat(name))
	}
	if ecma, ok := schema["pattern"].(string); ok {
		if err := d.registerPattern(ecma); err != nil {
			d.err = fmt.Errorf("at %s/pattern: %w", from, err)
		}
		delete(schema, "pattern")
		appendAllOf(object{"format": patternFormatPrefix + ecma})
	}
	for _, keyword := range countKeywords { // The library lets a count overflow.
		count, _ := schema[keyword].(json.Number)
		if n, _ := count.Float64(); n > math.MaxInt32 {
			schema[keyword] = math.MaxInt32
		}
	}
}

func (d *document) registerFormat(name string, check func(string) bool) {
	d.compiler.Formats[name] = func(value any) bool {
		s, isString := value.(string)
		return !isString || check == nil || check(s)
	}
}

func lookupFormat(name string) func(string) bool {
	if name == "regex" {
		return func(s string) bool {
			_, err := pattern.Compile(s)
			return err == nil || errors.Is(err, pattern.ErrBackreference)
		}
	}
	check, _ := format.Lookup(name)
	return check
}

// registerPattern defines the format that replaces the pattern ecma.
func (d *document) registerPattern(ecma string) error {
	name := patternFormatPrefix + ecma
	if re2, ok := pattern.Translate(ecma); ok {
		d.registerFormat(name, regexp.MustCompile(re2).MatchString)
		return nil
	}
	compiled, err := pattern.Compile(ecma)
	d.backtrackingPatterns[name] = compiled // A format has no access to the call, so patternExtension matches it.
	return err
}

func sortKeys(o object) []string { return slices.Sorted(maps.Keys(o)) }
