package prompt

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/structgen/structgen/generator/internal/schema"
	"github.com/structgen/structgen/generator/internal/schemafile"
)

func load(t *testing.T, document string) *schema.Node {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "root.json"), []byte(document), 0o600); err != nil {
		t.Fatal(err)
	}
	roots, _, err := schemafile.Load(dir, []string{"root.json"})
	if err != nil {
		t.Fatal(err)
	}
	return roots[0]
}

// The tests write ' for ".
func quoted(s string) string { return strings.ReplaceAll(s, "'", `"`) }

func concatenate(parts []Part) string {
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(part.Text)
	}
	return text.String()
}

func TestNotation(t *testing.T) {
	for document, want := range map[string]string{
		`{}`:          `any`,
		`false`:       `never`,
		`{'enum':[]}`: `never`,
		`{'type':['string','null'],'format':'uri','minLength':1,'maxLength':9,'pattern':'^a\n'}`:                                               `string(uri,length 1..9,/^a\u000a/)|null`,
		`{'type':'integer','minimum':1,'maximum':5,'default':3,'deprecated':true}`:                                                             "// (default 3) (deprecated)\nint(1..5)",
		`{'exclusiveMinimum':0,'maximum':1,'multipleOf':0.1,'examples':[0.5]}`:                                                                 "// (e.g. 0.5)\nnumber(<=1,>0,multiple of 0.1)",
		`{'items':{'enum':['a\u0085',1],'description':'A\n\tb.\u2028'},'uniqueItems':true}`:                                                    "// Each: A b.\n('a\\u0085'|1)[](unique)",
		`{'prefixItems':[{'type':'boolean','title':'On */'}],'minItems':1}`:                                                                    `[boolean/* On * / */,...any[]](length>=1)`,
		`{'prefixItems':[{'const':1}],'minItems':1,'maxItems':1}`:                                                                              `[1](length=1)`,
		`{'contains':{'const':1},'maxContains':2}`:                                                                                             `any[](contains(1) times<=2)`,
		`{'type':'object','additionalProperties':{'type':'number'},'maxProperties':2}`:                                                         `{[key:string]:number}(keys<=2)`,
		`{'patternProperties':{'^x':{'type':'object'}},'propertyNames':{'maxLength':3}}`:                                                       `{[key:/^x/]:object}(each key(string(length<=3)))`,
		`{'dependentRequired':{'a':['b c']},'dependentSchemas':{'d':{'required':['e']}}}`:                                                      `object(a needs 'b c',d needs({e:any}))`,
		`{'oneOf':[{'const':1,'title':'Low'},{'const':2}],'not':{'const':3}}`:                                                                  `(1/* Low */|2)&not(3)`,
		`{'oneOf':[{'required':['a']},{'required':['b']}]}`:                                                                                    `({a:any}|{b:any})(exactly one)`,
		`{'if':{'minimum':1},'then':{'const':2},'else':{'const':0}}`:                                                                           `if(number(>=1))then(2)else(0)`,
		`{'$ref':'http://json-schema.org/draft-07/schema#'}`:                                                                                   `JSONSchema`,
		`{'anyOf':[{'properties':{'k':{'const':1},'n':{}}},{'$ref':'#/$defs/B'}],'$defs':{'B':{'allOf':[{'properties':{'k':{'enum':[2]}}}]}}}`: `{k:1,n?:any}|{k:2}`,
		`{'anyOf':[{'properties':{'k':{'const':1}}},{'type':'null'}]}`:                                                                         `{k?:1}|null`,
		`{'items':{'$ref':'#'}}`: "Root[]\ntype Root=Root[]",
	} {
		if got := concatenate(Text(load(t, quoted(document)))); got != request+quoted(want) {
			t.Errorf("%s:\n got %s\nwant %s", document, strings.TrimPrefix(got, request), quoted(want))
		}
	}
}

func TestParts(t *testing.T) {
	root := load(t, quoted(`{'allOf':[{'$ref':'#/$defs/base'},{'properties':{'taskId':{'minLength':1}},'minProperties':2}],
		'properties':{
			'from':{'$ref':'#/$defs/1 place'},
			'to':{'anyOf':[{'$ref':'#/$defs/1 place'},{'type':'null'}],'title':'To','default':null},
			'cost':{'description':'In euros.','properties':{'net':{'$ref':'#/$defs/n','description':'Before tax.'},'tax':{'$ref':'#/$defs/n'}}}},
		'$defs':{
			'base':{'description':'A trip.','properties':{'taskId':{'type':'string'},'next':{'$ref':'#/$defs/base'}},'required':['taskId']},
			'1 place':{'properties':{'city':{'type':'string'},'country':{'type':'string'}},'required':['city']},
			'n':{'type':'number'}}}`))
	want := []Part{
		{"", request + "// A trip.\n{\n"},
		{"from", "from?:T1place\n"},
		{"to", "to?:T1place|null\n"},
		{"cost", "// In euros.\ncost?:{\n net?:number // Before tax.\n tax?:number\n}\n"},
		{"taskId", "taskId:string&string(length>=1)\n"},
		{"next", "next?:Base\n"},
		{"", "}&object(keys>=2)\ntype T1place={city:string,country?:string}\n// A trip.\ntype Base={taskId:string,next?:Base}"},
	}
	var keys []string
	for _, part := range want {
		keys = append(keys, part.Property)
	}
	if got := Text(root, keys...); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestPartsOfAUnion(t *testing.T) {
	root := load(t, quoted(`{'oneOf':[{'$ref':'#/$defs/a'},{'properties':{'b':{'$ref':'#/$defs/a'},'id':{'type':'string'}}},{'type':'null'}],
		'$defs':{'a':{'properties':{'id':{'type':'string'},'n':{'type':'integer'}}}}}`))
	want := []Part{
		{"", request + "{\n"},
		{"id", "id?:string\n"},
		{"", "n?:int\n}|{\nb?:{id?:string,n?:int}\n"},
		{"id", "id?:string\n"},
		{"", "}|null"},
	}
	if got := Text(root, "id"); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func sizes(root *schema.Node) (prompt, compact, indented int) {
	document := schema.NewDocument(root).JSON
	var spread bytes.Buffer
	_ = json.Indent(&spread, document, "", "  ")
	return len(concatenate(Text(root))), len(document), spread.Len()
}

func TestTypicalTypesHalve(t *testing.T) {
	for _, document := range []string{
		`{'type':'object','description':'A report on one task.','properties':{'taskId':{'type':'string'},'status':{'$ref':'#/$defs/Status'},
			'summary':{'type':'string','minLength':1},'risks':{'type':'array','items':{'type':'string'}},'ticket':{'type':'string'}},
			'required':['taskId','status','summary'],'$defs':{'Status':{'type':'string','enum':['done','failed','blocked']}}}`,
		`{'type':'object','properties':{'number':{'type':'string','description':'As printed.'},'issued':{'type':'string','format':'date'},
			'lines':{'type':'array','items':{'$ref':'#/$defs/Line'},'minItems':1},'note':{'anyOf':[{'type':'string'},{'type':'null'}]}},
			'required':['number','issued','lines'],'$defs':{'Line':{'type':'object','properties':{'item':{'type':'string'},
			'quantity':{'type':'integer','minimum':1},'price':{'type':'number'}},'required':['item','quantity','price']}}}`,
	} {
		prompt, compact, indented := sizes(load(t, quoted(document)))
		t.Logf("%d bytes, against %d compact and %d indented", prompt, compact, indented)
		if 2*prompt > compact {
			t.Errorf("%d bytes are more than half of %d", prompt, compact)
		}
	}
}

func TestRealSchemas(t *testing.T) {
	shared := os.Getenv("STRUCTGEN_SHARED")
	if shared == "" {
		t.Skip("STRUCTGEN_SHARED is not set")
	}
	data, err := os.ReadFile(filepath.Join(shared, "schemas/real.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	var ofCompact, ofIndented []float64
	for line := range bytes.Lines(data) {
		var entry struct {
			ID     string
			Schema json.RawMessage
		}
		if err := json.Unmarshal(line, &entry); err != nil {
			t.Fatal(err)
		}
		root := load(t, string(entry.Schema))
		text := concatenate(Text(root))
		for n := range schema.NewDocument(root).Pointers {
			if want := oneLine(n.Description); !strings.Contains(text, want) && !strings.Contains(want, "*/") {
				t.Errorf("%s: the description %q is missing", entry.ID, want)
			}
		}
		prompt, compact, indented := sizes(root)
		ofCompact = append(ofCompact, float64(prompt)/float64(compact))
		ofIndented = append(ofIndented, float64(prompt)/float64(indented))
	}
	for name, ratios := range map[string][]float64{"compact": ofCompact, "indented": ofIndented} {
		slices.Sort(ratios)
		halved, _ := slices.BinarySearch(ratios, 0.5)
		t.Logf("against %s JSON: median %.2f, under half for %d of %d", name, ratios[len(ratios)/2], halved, len(ratios))
	}
}
