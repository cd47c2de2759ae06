package pipeline_test

import (
	"testing"

	"github.com/structgen/structgen/runtime/internal/sample"
)

// Tier 2 allocates dozens of objects, so a low count shows that tier 1 took the reply.
func TestValidRepliesStayInTier1(t *testing.T) {
	const maxAllocations = 12
	for _, test := range []struct{ name, text string }{
		{"Answer", "Here it is:\n```json\n{\n  \"answer\": \"a\",\n  \"reasoning\" : \"r\"\n}\n```\nDone."},
		{"Order", `{"customer": "c", "status": "on_hold", "total": 1.5, "paid": false, "tags": null, "address": null, "stock": {"a": 1}}`},
		{"Task", `{"taskId": "t", "title": "x", "dry_run": null}`},
		{"Wordy", `{"a_key_that_goes_on_for_well_over_32_bytes_1": 1}`},
		{"Action", `{"target": "t", "type": "click"}`},
		{"Expr", `1`},
		{"Checked", `{"step": 1.5, "short": "éé", "set": [1, 2], "say \"hi\"": 1}`},
		{"Checked", `{"extras": {"name": "n", "other": 1}}`},
		{"Answer", "Here:\r\n```json\r\n\t{\"reasoning\": \"\", \"answer\": \"the final one\"}\r\n```\r\nThat is final."},
		{"Numbers", `{"floats": [-0.5, 1e3, 12345678901234567890], "ints": [-1234567890123456789], "ranks": [-3, 5]}`},
		{"Tree", `{"name": "a\n\u00e9\ud83d\ude00\\", "data": [null, true]}`},
		{"Status", ` "open" `},
		{"Odd", `{"id": "12", "pair": [1, 2], "span": {"from": 1, "to": 1}, "size": [1]}`},
	} {
		parse := parsers[test.name].Parse
		if _, err := parse(test.text); err != nil {
			t.Error(err)
		}
		if count := testing.AllocsPerRun(100, func() { _, _ = parse(test.text) }); count > maxAllocations {
			t.Errorf("%s: %v allocations", test.text, count)
		}
	}
	if task, _ := sample.ParseTask(`{"taskId": "t", "title": "x", "dry_run": true}`); !task.DryRun {
		t.Error("the default replaced a value")
	}
}
