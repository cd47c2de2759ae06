package dialect

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// The tables write ' for " and leave out the object around the one property v.
func convertProperty(t *testing.T, p Provider, schema, defs string) (Schema, string) {
	t.Helper()
	s := convert(t, p, `{'properties':{'v':`+schema+`},'required':['v'],'definitions':{`+defs+`}}`)
	var root struct{ Properties struct{ V json.RawMessage } }
	if err := json.Unmarshal(s.JSON, &root); err != nil {
		t.Fatalf("%s: %v", s.JSON, err)
	}
	return s, plain(root.Properties.V)
}

func convert(t *testing.T, p Provider, document string) Schema {
	t.Helper()
	s, err := Convert(p, []byte(strings.ReplaceAll(document, "'", `"`)))
	if err != nil {
		t.Fatalf("%s: %v", document, err)
	}
	return s
}

func plain(text []byte) string { return strings.NewReplacer(`\"`, "'", `"`, "'").Replace(string(text)) }

func TestDocuments(t *testing.T) {
	const task = `{'type':'object', 'properties':{'z':{'title':'Z','type':'string','minLength':1,'x-lineage':true},
		'a':{'$ref':'#/$defs/A%20b','description':'Why <a>.'},'n':{'type':'integer','maximum':9,'default':3}},
		'required':['z'],'$defs':{'A b':{'enum':['x']},'Unused':{}}}`
	const (
		z    = `{'type':'object','properties':{'z':{'description':'(length at least 1)','type':'string'},`
		defs = `'$defs':{'A_b':{'type':'string','enum':['x']}}}`
	)
	for _, test := range []struct {
		provider       Provider
		document, want string
		wrapped        bool
	}{
		{OpenAI, task, z + `'a':{'description':'Why <a>.','anyOf':[{'$ref':'#/$defs/A_b'},{'type':'null'}]},` +
			`'n':{'description':'(default 3)','type':['integer','null'],'maximum':9}},'required':['z','a','n'],'additionalProperties':false,` + defs, false},
		{Anthropic, task, z + `'a':{'description':'Why <a>.','allOf':[{'$ref':'#/$defs/A_b'}]},` +
			`'n':{'description':'(at most 9; default 3)','type':'integer'}},'required':['z'],'additionalProperties':false,` + defs, false},
		{Gemini, task, z + `'a':{'description':'Why <a>.','anyOf':[{'$ref':'#/$defs/A_b'}]},` +
			`'n':{'description':'(default 3)','type':'integer','maximum':9}},'required':['z'],'propertyOrdering':['z','a','n'],` + defs, false},
		{OpenAI, `{'properties':{'next':{'$ref':'#'}}}`,
			`{'type':'object','properties':{'next':{'anyOf':[{'$ref':'#'},{'type':'null'}]}},'required':['next'],'additionalProperties':false}`, false},
		{OpenAI, `{'type':'array','items':{'$ref':'#'}}`,
			`{'type':'object','properties':{'value':{'type':'array','items':{'$ref':'#/$defs/Root'}}},'required':['value'],` +
				`'additionalProperties':false,'$defs':{'Root':{'type':'array','items':{'$ref':'#/$defs/Root'}}}}`, true},
		{Gemini, `{'$ref':'#/$defs/N','$defs':{'N':{'properties':{'next':{'$ref':'#/$defs/N'}}}}}`,
			`{'type':'object','properties':{'next':{'$ref':'#/$defs/N'}},'propertyOrdering':['next'],` +
				`'$defs':{'N':{'type':'object','properties':{'next':{'$ref':'#/$defs/N'}},'propertyOrdering':['next']}}}`, false},
	} {
		s := convert(t, test.provider, test.document)
		if got := plain(s.JSON); got != test.want || !s.Strict || s.Wrapped != test.wrapped {
			t.Errorf("%s, %s: strict %v, wrapped %v\n got %s\nwant %s", test.provider, test.document, s.Strict, s.Wrapped, got, test.want)
		}
	}
}

func TestStrictProperties(t *testing.T) {
	const defs = `'S':{'type':'string'},'Base':{'properties':{'id':{'type':'number'}},'required':['id']},'Never':false`
	for _, test := range []struct {
		provider     Provider
		schema, want string
	}{
		{OpenAI, `{'type':'string','format':'uri','pattern':'^a\\b'}`, `{'description':'(format uri)','type':'string','pattern':'^a\\b'}`},
		{Anthropic, `{'type':'string','format':'uri','pattern':'a{1,500}'}`, `{'description':'(matches /a{1,500}/)','type':'string','format':'uri'}`},
		{Gemini, `{'type':'string','format':'date','title':'Due','examples':['x'],'deprecated':true}`, `{'description':'Due (e.g. 'x'; deprecated)','type':'string','format':'date'}`},
		{OpenAI, `{'type':'string','pattern':'(?!a)'}`, `{'description':'(matches /(?!a)/)','type':'string'}`},
		{OpenAI, `{'type':'number','minimum':0,'exclusiveMinimum':true,'maximum':1,'exclusiveMaximum':true}`, `{'type':'number','exclusiveMinimum':0,'exclusiveMaximum':1}`},
		{OpenAI, `{'allOf':[{'type':'integer','minimum':1},{'type':['number','null'],'minimum':2}]}`, `{'description':'(at least 2)','type':'integer','minimum':1}`},
		{OpenAI, `{'enum':['a',1.5,null]}`, `{'anyOf':[{'type':'string','enum':['a']},{'type':'number','enum':[1.5]},{'type':'null'}]}`},
		{OpenAI, `{'enum':[1,2],'const':2.0}`, `{'type':'number','enum':[2.0]}`},
		{OpenAI, `{'enum':['a','b\nc'],'pattern':'^.'}`, `{'description':'(one of 'a', 'b\\nc')','type':'string','pattern':'^.'}`},
		{OpenAI, `{'const':'27\u0022'}`, `{'description':'(one of '27\\u0022')','type':'string'}`},
		{Anthropic, `{'enum':['b\nc'],'pattern':'^.'}`, `{'type':'string','enum':['b\nc'],'pattern':'^.'}`},
		{OpenAI, `{'enum':['A','b'],'pattern':'^[a-z]$'}`, `{'description':'(matches /^[a-z]$/)','type':'string','enum':['A','b']}`},
		{OpenAI, `{'enum':[1,5],'minimum':2}`, `{'description':'(at least 2)','type':'number','enum':[1,5]}`},
		{Gemini, `{'const':true}`, `{'description':'(one of true)','type':'boolean'}`},
		{OpenAI, `{'allOf':[{'$ref':'#/definitions/S'}],'description':'D'}`, `{'description':'D','anyOf':[{'$ref':'#/$defs/S'}]}`},
		{OpenAI, `{'oneOf':[{'$ref':'#/definitions/Never'},{'$ref':'#/definitions/S'},{'type':['boolean','null']}]}`, `{'anyOf':[{'$ref':'#/$defs/S'},{'type':'boolean'},{'type':'null'}]}`},
		{Anthropic, `{'$ref':'#/definitions/Base','oneOf':[{'properties':{'id':{'const':1},'gone':false}},{'properties':{'b':{'type':'null'}}},{'properties':{'id':false}}]}`,
			`{'anyOf':[{'type':'object','properties':{'id':{'type':'number','enum':[1]}},'required':['id'],'additionalProperties':false},` +
				`{'type':'object','properties':{'id':{'type':'number'},'b':{'type':'null'}},'required':['id'],'additionalProperties':false}]}`},
		{Gemini, `{'properties':{},'oneOf':[{'required':['a']},{'required':['b']}],'dependentRequired':{'a':['c']},'dependentSchemas':{'b':{'maxProperties':2}}}`,
			`{'description':'('a' needs 'c'; with 'b': (2 or fewer keys); exactly one of (has 'a'), (has 'b'))','type':'object','properties':{}}`},
		{Gemini, `{'properties':{},'if':{'properties':{'a':{'const':1}}},'then':{'additionalProperties':false},'not':{'anyOf':[{'$ref':'#/definitions/Base'},{}]}}`,
			`{'description':'(not ((like Base) or (anything)); if ('a' (equals 1)) then (other keys (forbidden)))','type':'object','properties':{}}`},
		{Anthropic, `{'type':'array','items':{'type':'integer'},'minItems':1,'uniqueItems':true,'contains':{'minimum':5},'maxContains':2}`,
			`{'description':'(no duplicates; contains (at least 5), 2 or fewer such items)','type':'array','minItems':1,'items':{'type':'integer'}}`},
		{OpenAI, `{'type':'array','items':[{'$ref':'#/definitions/S'},{'type':'integer'}],'additionalItems':false}`,
			`{'description':'(items in order: S, integer)','type':'array','maxItems':2,'items':{'anyOf':[{'$ref':'#/$defs/S'},{'type':'integer'}]}}`},
		{OpenAI, `{'items':false}`, `{'type':'array','maxItems':0,'items':{'type':'null'}}`},
		{Gemini, `{'prefixItems':[{'type':'string'}]}`, `{'type':'array','prefixItems':[{'type':'string'}],'items':{}}`},
		{Gemini, `{'type':'object','patternProperties':{'^a':{'type':'string'}},'propertyNames':{'maxLength':3}}`,
			`{'description':'(each key (length at most 3); keys like /^a/: string)','type':'object','properties':{},'additionalProperties':{'type':'string'}}`},
	} {
		if s, got := convertProperty(t, test.provider, test.schema, defs); got != test.want || !s.Strict {
			t.Errorf("%s, %s: %s\n got %s\nwant %s", test.provider, test.schema, s.Reason, got, test.want)
		}
	}
}

func repeat(n int, format string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ",")
}

func TestNotStrict(t *testing.T) {
	const v = "/properties/v"
	defs := `'L':{'type':'array','items':{'$ref':'#/definitions/L'}},'Wide':{'properties':{` + repeat(10, `'p%d':{'type':'string'}`) + `}},` +
		`'Deep':` + strings.Repeat(`{'items':`, 8) + `{'type':'null'}` + strings.Repeat("}", 8)
	for _, test := range []struct {
		provider                      Provider
		schema, pointer, reason, want string
	}{
		{OpenAI, `{'type':'object','additionalProperties':{'type':'string','maxLength':2}}`, v, "no map",
			`{'type':'object','properties':{},'additionalProperties':{'type':'string','maxLength':2}}`},
		{Anthropic, `{'type':'object'}`, v, "no map", `{'type':'object','properties':{},'additionalProperties':{}}`},
		{OpenAI, `{'type':'array'}`, v, "needs a type", `{'type':'array','items':{}}`},
		{OpenAI, `{'minimum':1}`, v, "needs a type", `{'description':'(at least 1)'}`},
		{OpenAI, `{'$ref':'https://json-schema.org/draft/2020-12/schema'}`, v, "needs a type", `{}`},
		{Anthropic, `{'properties':{'a/$':{'type':'null'}}}`, v + "/properties/a~1$", "rename", `{'type':'object','properties':{},'patternProperties':{'^a/\\$$':{'type':'null'}}}`},
		{Anthropic, `{'$ref':'#/definitions/L'}`, "/definitions/L/items", "no recursion", `{'$ref':'#/$defs/L'}`},
		{Gemini, `{'items':{'$ref':'#'}}`, v + "/items", "through optional", `{'type':'array','items':{'description':'(shaped like the enclosing value)'}}`},
		{Gemini, `false`, "", "no value satisfies", ""},
		{Anthropic, `{'properties':{` + repeat(2, `'w%d':{'$ref':'#/definitions/Wide'}`) + `}}`, v + "/properties/w1", "20 optional", ""},
		{Anthropic, `{'properties':{` + repeat(13, `'p%d':{'type':['string','null']}`) + `}}`, v + "/properties/p12", "12 unions", ""},
		{OpenAI, `{'anyOf':[{'$ref':'#/definitions/Deep'},{'items':{'items':{'$ref':'#/definitions/Deep'}}}]}`, v + "/anyOf/1/items/items", "10 levels", ""},
		{OpenAI, `{'properties':{` + repeat(5000, `'p%d':{'type':'null'}`) + `}}`, v + "/properties/p4999", "5000 properties", ""},
		{OpenAI, `{'enum':[` + repeat(1001, `%d`) + `]}`, v, "1000 enum values", ""},
		{OpenAI, `{'enum':[` + repeat(251, `'%060d'`) + `]}`, v, "long enum", ""},
		{OpenAI, `{'enum':[` + repeat(200, `'%0600d'`) + `]}`, v, "120000 characters", ""},
	} {
		s, got := convertProperty(t, test.provider, test.schema, defs)
		if s.Strict || s.Pointer != test.pointer || !strings.Contains(s.Reason, test.reason) || test.want != "" && got != test.want {
			t.Errorf("%s, %.80s: at %q: %s\n got %.200s\nwant %s", test.provider, test.schema, s.Pointer, s.Reason, got, test.want)
		}
	}
}

func TestMergingEnds(t *testing.T) {
	product := `{'allOf':[` + repeat(40, `{'anyOf':[{'properties':{'a%[1]d':{}}},{'properties':{'b%[1]d':{}}}]}`) + `]}`
	if s := convert(t, Gemini, product); s.Strict || !strings.Contains(s.Reason, "too intricate") {
		t.Errorf("a product of 40 unions: %s", s.Reason)
	}
	twoLists := `{'allOf':[{'$ref':'#/$defs/A'},{'$ref':'#/$defs/B'}],` +
		`'$defs':{'A':{'properties':{'n':{'$ref':'#/$defs/A'}}},'B':{'properties':{'n':{'$ref':'#/$defs/B'}}}}}`
	if s := convert(t, OpenAI, twoLists); !s.Strict || !strings.Contains(plain(s.JSON), `'$defs':{'n':{'type':'object','properties':{'n':{'anyOf':[{'$ref':'#/$defs/n'}`) {
		t.Errorf("two recursive types merged: %s", s.JSON)
	}
}

func TestErrors(t *testing.T) {
	for document, want := range map[string]string{
		`{`: "unexpected end", `[]`: "must be an object", `{"items":{"$ref":"#/a"}}`: `at "/items": the reference "#/a" leads nowhere`, `{"$ref":"#a"}`: "leads nowhere",
	} {
		if _, err := Convert(OpenAI, []byte(document)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v; want %s", document, err, want)
		}
	}
	if _, err := Convert("acme", []byte(`{}`)); err == nil || !strings.Contains(err.Error(), `unknown provider "acme"`) {
		t.Errorf("unknown provider: %v", err)
	}
}

func TestName(t *testing.T) {
	for name, want := range map[string]string{
		"TaskResult": "TaskResult", "Page[url.URL]": "Page_url_URL", "3d": "_3d", "結果": "response", strings.Repeat("a", 70): strings.Repeat("a", 64),
	} {
		if got := Name(name); got != want {
			t.Errorf("Name(%q) = %q, want %q", name, got, want)
		}
	}
}

func FuzzConvert(f *testing.F) {
	f.Add(`{"anyOf":[{"$ref":"#"},{"type":["array","object"],"items":[{"enum":[1]}],"properties":{"a":{"$ref":"#/anyOf/1"}},"required":["a"]}]}`)
	f.Add(`{"allOf":[{"type":"string","not":{"const":1}},{"oneOf":[{"pattern":"a"},true]}],"title":"t","default":1}`)
	f.Fuzz(func(t *testing.T, document string) {
		for _, p := range []Provider{OpenAI, Anthropic, Gemini} {
			if s, err := Convert(p, []byte(document)); err == nil && !json.Valid(s.JSON) {
				t.Errorf("%s: %s", p, s.JSON)
			}
		}
	})
}

func TestTagsAreRequired(t *testing.T) {
	for schema, want := range map[string]int{
		`{'oneOf':[{'$ref':'#/definitions/A'},{'properties':{'k':{'const':'b','default':'b'}}},{'type':'null'}]}`: 2,
		`{'anyOf':[{'$ref':'#/definitions/A'},{'properties':{'k':{'enum':['b','c']}}}]}`:                          1,
		`{'anyOf':[{'$ref':'#/definitions/A'},{'type':'null'}]}`:                                                  0,
	} {
		s, _ := convertProperty(t, Gemini, schema, `'A':{'properties':{'k':{'const':'a'}}}`)
		if got := strings.Count(plain(s.JSON), `'required':['k']`); got != want {
			t.Errorf("%s: %d required tags, want %d, in %s", schema, got, want, s.JSON)
		}
	}
	const recursive = `'A':{'properties':{'k':{'$ref':'#/definitions/K'},'next':{'$ref':'#/properties/v'}}},'K':{'const':'a'}`
	s, _ := convertProperty(t, OpenAI, `{'anyOf':[{'$ref':'#/definitions/A'},{'properties':{'k':{'const':'b'}}}]}`, recursive)
	for _, want := range []string{`'k':{'$ref':'#/$defs/K'}`, `'k':{'type':'string','enum':['b']}`} {
		if !strings.Contains(plain(s.JSON), want) {
			t.Errorf("no %s in %s", want, s.JSON)
		}
	}
}
