package schemafile

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestRawValues(t *testing.T) {
	wantDocument(t, files{"s.json": `{"default": {"z": [1.50, 1E+2, 12345678901234567890123], "a": "<\u00e9>", "m": null, "b": false}}`},
		"s.json", `{"default":{"z":[1.50,1E+2,12345678901234567890123],"a":"<é>","m":null,"b":false}}`)
}

func TestYAMLValues(t *testing.T) {
	for source, want := range map[string]string{
		`[on, no, 2024-02-01, 12:30, "1", !!str 2, ~, True, .]`:                    `["on","no","2024-02-01","12:30","1","2",null,true,"."]`,
		`[0, 1.50, +1, -.5, 2., 010, 0x1F, 0o17, 1_000, 1e400, 0.0]`:               `[0,1.50,1,-0.5,2,10,31,15,"1_000",1e400,0.0]`,
		`123456789012345678901234567890`:                                           `123456789012345678901234567890`,
		`{404: a, true: b, null: c, 1.0: d, "<<": e}`:                              `{"404":"a","true":"b","null":"c","1.0":"d","<<":"e"}`,
		`[&k key, {*k : *k}]`:                                                      `["key",{"key":"key"}]`,
		`[&a {x: 1, y: 1}, &b {x: 2, z: 2}, {w: 3, <<: [*a, *b], y: 3}, {<<: *b}]`: `[{"x":1,"y":1},{"x":2,"z":2},{"w":3,"x":1,"z":2,"y":3},{"x":2,"z":2}]`,
		"1\n---\n": `1`,
		`[2024_01, 0b11, -0x1, 0X1F, 1_0.5, yes, tRUE]`:                                      `["2024_01","0b11","-0x1","0X1F","1_0.5","yes","tRUE"]`,
		`[!!bool "true", !!int "7", !!float 1, !!null "", ! 1]`:                              `[true,7,1,null,"1"]`,
		`["a\/b", why?, {pattern: ^ab?$}, &my.anchor 1, *my.anchor]`:                         `["a/b","why?",{"pattern":"^ab?$"},1,1]`,
		`{"\ud83d\ude00": ["a\uD83D\uDE00b\ud83d\ude01", '\ud83d\ude00', "\\ud83d\\ude00"]}`: `{"😀":["a😀b😁","\\ud83d\\ude00","\\ud83d\\ude00"]}`,
	} {
		wantDocument(t, files{"s.YAML": "default: " + source}, "s.YAML", `{"default":`+want+`}`)
	}
}

func TestYAMLVersionDirective(t *testing.T) {
	wantDocument(t, files{"s.yaml": "%YAML 1.2\n---\nenum: [2024_01, other]"}, "s.yaml", `{"enum":["2024_01","other"]}`)
}

func TestEncodingsGiveTheSameNodes(t *testing.T) {
	for name, plain := range map[string]string{
		"s.json": "{\n \"title\": \"é\",\n \"items\": {}\n}\n",
		"s.yaml": "description: |\n  é\n  two\nitems: {}\n",
	} {
		little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
		big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(plain)
		want := load(t, files{name: plain}, name)
		for _, encoded := range []string{"\ufeff" + plain, little, big, strings.ReplaceAll(plain, "\n", "\r\n")} {
			if got := load(t, files{name: encoded}, name); !reflect.DeepEqual(got, want) {
				t.Errorf("%q gives %+v, want %+v", encoded, got[0], want[0])
			}
		}
	}
}

func TestBadJSON(t *testing.T) {
	for source, want := range map[string]string{
		"":                                  ":1:1: unexpected end of JSON input",
		"{\n \"a\": 1,\n}":                  ":3:1: invalid character '}'",
		"{} {}":                             ":1:4: invalid character '{' after top-level value",
		"{\"a\": 1,\n  \"\\u0061\": 2}":     `:2:3: the key "a" is already used at line 1`,
		`{"enum": [1e401]}`:                 ":1:11: this number is out of range",
		`{"const": 1e-9999999999999999999}`: ":1:11: this number is out of range",
		strings.Repeat("9", 1001):           ":1:1: this number is out of range",
		"\"caf\xe9\"":                       ": the file is not Unicode text",

		strings.Repeat("[", 600) + strings.Repeat("]", 600): ":1:502: values are nested more than 500 deep",
	} {
		wantError(t, files{"s.json": source}, "s.json", "s.json"+want)
	}
}

func TestBadYAML(t *testing.T) {
	doubling := "a0: &a0 [x, x]\n"
	for i := range 40 {
		doubling += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for source, want := range map[string]string{
		"# nothing\n":       ": the file is empty",
		"a: 1\nb: c: d\n":   ":2: mapping values are not allowed",
		"a: 1\nb: [\n":      ":2: did not find expected node content",
		"a: 1\nb: 'x\n\n\n": ":2: found unexpected end of stream",
		"a: *missing":       ":1: unknown anchor 'missing'",
		"a: 1\n---\nb: 2":   ":3:1: a second YAML document",
		"a: 1\na: 2":        `:2:1: the key "a" is already used at line 1`,
		"[a]: 1":            ":1:1: this key is a list",
		"<<: 1":             ":1:5: << merges only objects",
		"a: !!bool yes":     `:1:4: "yes" is not a valid !!bool in YAML 1.2`,
		"a: !!int 1_000":    `:1:4: "1_000" is not a valid !!int in YAML 1.2`,
		"maximum: 1_000":    ":1:10: maximum must be a number",
		"maximum: .inf":     ":1:10: JSON has no number .inf",
		"maximum: 1e999":    ":1:10: this number is out of range",
		"a: &a {items: *a}": ":1:15: the alias *a contains itself",
		doubling:            ":16:12: the alias *a14 contains itself or expands too far",

		strings.Repeat("[", 600) + strings.Repeat("]", 600): ":1:502: values are nested more than 500 deep",
	} {
		wantError(t, files{"s.yaml": source}, "s.yaml", "s.yaml"+want)
	}
}
