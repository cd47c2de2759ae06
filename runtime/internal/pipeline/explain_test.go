package pipeline_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime/internal/sample"
	"github.com/structgen/structgen/runtime/internal/verify"
)

func TestFixes(t *testing.T) {
	text := "Here: [{title: 'a\tb', \"Count\": \"2\", /*c*/ \"x\": 1,}, {\"title\": \"say \"hi\" \\d\", \"count\": 1}]]"
	expected := `extracted||Here: ;bare-key|/0|title;quote-style|/0/title|'a	b';control-character|/0/title|	;spelling|/0/count|"Count";type|/0/count|"2";` +
		`comment|/0|/*c*/;unknown-key|/0/x|"x";comma|/0|,;inner-quote|/1/title|"hi";backslash|/1/title|\d;closer||];extracted||];`
	report, got := sample.ItemsParser.Explain(text), ""
	for _, fix := range report.Fixes {
		got += fmt.Sprintf("%s|%s|%s;", fix.Kind, fix.Path, text[fix.Start:fix.End])
	}
	if got != expected || report.Err != nil {
		t.Errorf(" got %s, %v\nwant %s", got, report.Err, expected)
	}
}

func TestSalvage(t *testing.T) {
	const a, b = `{"title":"a","count":1}`, `{"title":"b","count":2}`
	for _, test := range []struct{ name, text, expected, paths string }{
		{"Items", `[` + a + `,{"title":"x","count":-1},` + b + `]`, `[` + a + `,` + b + `]`, "/1/count"},
		{"Items", `[` + a + `,{"title":"x" "count" 1},` + b + `,{"count":1}]`, `[` + a + `,` + b + `]`, "/1/title /3/title"},
		{"Items", `Here: [` + a + `,` + b + `,{"title":"x","count":1`, `[` + a + `,` + b + `]`, "/2/count"},
		{"Names", `["a", {}, "b", "c`, `["a","b"]`, "/1 /3"},
		{"Counts", `{"a": 1, "b": "x", "c": 3, "d": 4`, `{"a":1,"c":3}`, "/b /d"},
		{"Answer", `{"reasoning": "whole", "answer": "cut`, `{"reasoning":"whole","answer":""}`, "/answer"},
		{"Odd", `{"exact": 1, "span": {"from": 2, "to": 1}, "pair": [1]}`, `{"exact":1}`, "/span /pair"},
		{"Order", `{"customer": "c", "status": "?", "total": 12,480.00, "paid": true}`, `{"customer":"c","status":"","total":0,"paid":false}`, "/status /total"},
		{"Order", `{"customer": "c", "line_items": [` + a + `, {}], "address": {"city": "x", "street": 1.`,
			`{"customer":"c","status":"","total":0,"paid":false,"line_items":[` + a + `],"address":{"street":"","city":"x"}}`,
			"/line_items/1/title /line_items/1/count /address/street"},
	} {
		report := parsers[test.name].Explain(test.text)
		var paths []string
		for _, v := range report.Violations {
			paths = append(paths, v.Path)
		}
		if got := verify.JSON(report.Salvaged); got != test.expected || strings.Join(paths, " ") != test.paths || report.Err == nil {
			t.Errorf("%s\n got %s at %q, %v\nwant %s at %q", test.text, got, paths, report.Err, test.expected, test.paths)
		}
	}
}
