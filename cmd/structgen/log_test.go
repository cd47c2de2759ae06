package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/structgen/structgen/cmd/structgen/internal/driver"
	"github.com/structgen/structgen/runtime"
)

func logOf(replies ...string) string {
	var log strings.Builder
	for _, reply := range replies {
		quoted, _ := json.Marshal(reply)
		fmt.Fprintf(&log, `{"choices": [{"text": %s}]}`+"\n", quoted)
	}
	return log.String()
}

func TestTryLog(t *testing.T) {
	t.Parallel()
	p := newDirectory(t, files{"ticket.json": ticketSchema, "log": "\ufeff" + logOf(
		ticketReply,
		`{title: "a", priority: 1}`,
		`{"title": "a", "priority": "1"}`,
		`{"title": "a", "priority": "2"}`,
		`{"title": "a", "priority": 1, "labels": [{}, {}]}`,
		`{"title": "a", "priority": 9, "labels": ["a", "b", {}]}`,
		`{"title": "a`,
		`No.`,
	) + "\r\n{broken\r\n{}"})
	wantEqual(t, p.structgen(1, "try -schema ticket.json -field choices.0.text log"), outcome{
		stderr: `log:10: skipped: not JSON: invalid character 'b' looking for beginning of object key string
log:11: skipped: no field "choices.0.text"
`,
		stdout: `outcome        replies  share
clean                1  12.5%
mended               3  37.5%
failed               4  50.0%
skipped lines        2

fix       replies  share  example  mostly at
type            2  25.0%  log:3    /priority
bare-key        1  12.5%  log:2    (root)

failure            replies  share  example
schema_invalid           2  25.0%  log:5
extraction_failed        1  12.5%  log:8
truncated                1  12.5%  log:7

failing path  replies  share  example  mostly expected
/labels/*           2  25.0%  log:5    a string
/priority           1  12.5%  log:6    at most 4
`})
	wantContains(t, p.structgen(1, "try -schema ticket.json -field .choices[0].text -json -strict log").stdout,
		`{"replies":8,"clean":1,"mended":0,"failed":7,"skipped":2,"fixes":[],"causes":[`,
		`{"name":"/labels/*","replies":2,"mostly":"a string","example":{"file":"log","line":5}}`)
	wantContains(t, p.structgen(2, "try -schema ticket.json -field reply log").stderr, `no line has a reply in "reply"`)
}

func TestTryLogLongerThanItsBuffers(t *testing.T) {
	t.Parallel()
	long := logOf(strings.Replace(ticketReply, "Crash", strings.Repeat("x", 1<<20), 1))
	p := newDirectory(t, files{"ticket.json": ticketSchema, "log": strings.Repeat(logOf(ticketReply)+"?\n", 3*readAhead)}).withInput(long)
	got := p.structgen(0, "try -schema ticket.json -field choices.0.text -json log -")
	wantContains(t, got.stdout, `{"replies":3073,"clean":3073,"mended":0,"failed":0,"skipped":3072,`)
	wantContains(t, got.stderr, "log:40: skipped", "\nand 3052 more skipped\n")
	wantEqual(t, strings.Count(got.stderr, "\n"), maxNamedLines+1)
}

func TestReplyIn(t *testing.T) {
	for _, c := range []struct{ line, field, want string }{
		{`{"a": "x\n"}`, "a", "x\n"},
		{`{"a": [1, {"b": "x"}]}`, "a.1.b", "x"},
		{`["x"]`, "0", "x"},
		{`{"span": {"gen_ai.completion": {"text": "x"}}}`, "span.gen_ai.completion.text", "x"},
		{`{"a": {}, "a.b": {"c": "x"}}`, "a.b.c", "x"},
		{`{"input": {"b": 1, "a": 2}}`, "input", `{"b": 1, "a": 2}`},
		{`{"A": "x"}`, "a", `fault: no field "a"`},
		{`{"a": "x"}`, "a.b", `fault: no field "a.b"`},
		{`{"a": null}`, "a.b", `fault: no field "a.b"`},
		{`7`, "a", `fault: no field "a"`},
		{`{"a": null}`, "a", `fault: "a" is null, not text`},
		{`{"a": "x"`, "a", "fault: not JSON: unexpected end of JSON input"},
	} {
		got, err := replyIn([]byte(c.line), c.field)
		if err != nil {
			got = "fault: " + err.Error()
		}
		wantEqual(t, got, c.want)
	}
}

func TestTablesAreShortAndPrintable(t *testing.T) {
	var s summary
	for i := range maxRows + 2 {
		violation := runtime.Violation{Path: fmt.Sprintf("/\x1b键%c/%d", 'a'+i, i), Expected: "a\nb"}
		s.add(place{"log", i}, driver.Result{Error: "x", Cause: string(runtime.SchemaInvalid), Violations: []runtime.Violation{violation}})
	}
	var out strings.Builder
	must(t, s.writeTables(&out))
	wantContains(t, out.String(), "failing path  replies  share", "/\\x1b键j/*          1   8.3%  log:9    a\\nb\nand 2 more; -json lists them\n")
}

func TestProgress(t *testing.T) {
	for enabled, want := range map[bool]string{true: "\r3 read: 2 clean, 0 mended, 1 failed\r" + strings.Repeat(" ", 35) + "\r", false: ""} {
		var out strings.Builder
		meter := progress{w: &out, enabled: enabled}
		meter.show(&summary{Replies: 3, Clean: 2, Failed: 1})
		meter.clear()
		meter.clear()
		wantEqual(t, out.String(), want)
	}
}
