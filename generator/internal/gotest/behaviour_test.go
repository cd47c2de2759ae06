package gotest

import (
	"bytes"
	"errors"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/structgen/structgen/generator"
	"github.com/structgen/structgen/runtime"
)

func TestValidateErrorsHaveTheirPath(t *testing.T) {
	for _, c := range []struct {
		reply, path string
		want        error
	}{
		{`[{"from":1},{"from":1},{"from":1}]`, "", errTooLong},
		{`[{"from":1},{"from":2,"to":1}]`, "/1", errBackwards},
		{`[{"from":100}]`, "/0/from", errClosed},
		{`[{"from":1,"to":100}]`, "/0/to", errClosed},
		{`[{"from":1,"guests":{"100":1}}]`, "/0/guests/100", errClosed},
		{`[{"from":1,"guests":{"7":100}}]`, "/0/guests/7", errClosed},
	} {
		report := BookingParser.Explain(c.reply)
		if !errors.Is(report.Err, c.want) || len(report.Violations) != 1 || report.Violations[0].Path != c.path {
			t.Errorf("%s: got %v, %+v; want only %q at %q", c.reply, report.Err, report.Violations, c.want, c.path)
		}
	}
}

func TestValidateMayCallItsOwnParser(t *testing.T) {
	got, err := ParseBooking(`[{"from":1,"moved":"[]"},{"from":2}]`)
	if want := (Booking{{From: 1, Moved: "[]"}, {From: 2}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	if _, err := ParseBooking(`[{"from":1,"moved":"none"}]`); err == nil {
		t.Error("the inner parse's error was lost")
	}
}

func TestOptionsOfTheStructgenTag(t *testing.T) {
	revenue := int64(1234567)
	got, err := parseRelaxed(`{"taskId":"t","issue":"A-1","status":"wip","revenue":"1,234,567","costs":["1,000.5",2]}`)
	want := relaxed{TaskID: "t", Ticket: "A-1", Status: Running, Revenue: &revenue, Costs: []float64{1000.5, 2}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	if got := relaxedParser.LineageFields(); !slices.Equal(got, []string{"ticket"}) {
		t.Errorf("the lineage fields are %q, want only ticket", got)
	}
}

func TestOptionsHoldOnlyWhereTheyAreGiven(t *testing.T) {
	for _, c := range []struct {
		member, path string
		opts         []runtime.Option
	}{
		{`"previous":"wip"`, "/previous", nil},
		{`"staff":"1,234"`, "/staff", nil},
		{`"revenue":"-1,234"`, "/revenue", nil},
		{`"revenue":"12,34"`, "/revenue", nil},
		{`"status":"wip"`, "/status", []runtime.Option{runtime.Strict()}},
		{`"revenue":"1,234"`, "/revenue", []runtime.Option{runtime.Strict()}},
	} {
		if got, err := parseRelaxed(`{"taskId":"t",`+c.member+`}`, c.opts...); err == nil || !strings.Contains(err.Error(), c.path) {
			t.Errorf("%s: got %+v, %v; want an error at %s", c.member, got, err, c.path)
		}
	}
}

func TestRawValuesKeepTheirSpellingUnlessMended(t *testing.T) {
	for reply, want := range map[string]string{
		`{"raw": {"b": 1.50, "a": "\u00e9"} }`: `{"b": 1.50, "a": "\u00e9"}`,
		`{"raw": {b: True,}}`:                  `{"b":true}`,
	} {
		if got, err := ParseEncodings(reply); err != nil || strings.ReplaceAll(string(got.Raw), ": true", ":true") != want {
			t.Errorf("%s: got %s, %v; want %s", reply, got.Raw, err, want)
		}
	}
}

func TestNumberBoundsAreExactWhereDigitsAreKept(t *testing.T) {
	if got, err := ParseEncodings(`{"positive": 0.99999999999999999999}`); err == nil {
		t.Errorf("got %s, which is below the minimum of 1", got.Positive)
	}
	digits := "1" + strings.Repeat("0", 400)
	if got, err := ParseEncodings(`{"big": ` + digits + `}`); err != nil || got.Big.String() != digits {
		t.Errorf("got %v, %v; want 1e400", got.Big, err)
	}
}

func TestIntegersInStringsAreJSONIntegers(t *testing.T) {
	for _, spelling := range []string{"01", "+1", " 1", "0x1", "1.5", "", "1.0", "1e2", "-0"} {
		if got, err := ParseEncodings(`{"quotedInt":"`+spelling+`"}`, runtime.Strict()); err == nil {
			t.Errorf("the value %q gives %d, want an error", spelling, got.QuotedInt)
		}
		if got, err := ParseCollections(`{"words":[],"byNumber":{"`+spelling+`":""}}`, runtime.Strict()); err == nil {
			t.Errorf("the key %q gives %v, want an error", spelling, got.ByNumber)
		}
	}
}

func TestParsersAreFresh(t *testing.T) {
	directive := regexp.MustCompile(`(?m)^//go:generate .* -type (\S+) -output (\S+)`)
	directives := directive.FindAllStringSubmatch(string(must(os.ReadFile("doc.go"))), -1)
	if len(directives) == 0 {
		t.Fatal("doc.go has no directives")
	}
	for _, flags := range directives {
		output, err := generator.Generate(generator.Config{Types: strings.Split(flags[1], ","), Output: flags[2]})
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(output.Files[0].Content, must(os.ReadFile(flags[2]))) {
			t.Errorf("%s is stale, so these tests say nothing about the generator; run go generate", flags[2])
		}
	}
}
