package main

import (
	"encoding/xml"
	"os"
	"slices"
	"strings"
	"testing"
)

// madeUp has structgen at 100 ns everywhere, goccy at 200 ns and all others at 2000 ns.
func madeUp() results {
	r := results{}
	for cells := range groups(1) {
		for _, c := range cells {
			f := figures{nanoseconds: 2000, allocations: 1, bytes: 1000}
			switch {
			case strings.HasSuffix(c.name, "/"+ours):
				f = figures{nanoseconds: 100, bytes: 1000}
			case strings.HasSuffix(c.name, "/"+peerGoccy):
				f.nanoseconds = 200
			}
			r[c.name] = f
		}
	}
	return r
}

func TestSummary(t *testing.T) {
	r := madeUp()
	r["Parse/code/fenced/sonic"] = figures{nanoseconds: 50, allocations: 1}
	delete(r, "Parse/report/shuffled/sonic")
	expected := [][]string{
		{"valid", "the fastest decoder", "1.82×", "0.50×", "code/fenced"},
		{"valid", "the fastest decoder plus a validator", "20.0×", "20.0×", "label/compact"},
		{"broken", "kaptinlin plus sonic", "20.0×", "20.0×", "label/broken"},
	}
	if got := r.summaryTable().rows; !slices.EqualFunc(got, expected, slices.Equal) {
		t.Errorf("got %q, expected %q", got, expected)
	}
}

func TestPageIsRewrittenOnlyBetweenMarkers(t *testing.T) {
	tables := []table{{name: "x", caption: "Times.", header: []string{"Name", "Time"}, labels: 1, rows: [][]string{{"a", "1.5 µs"}}}}
	got, err := withTables("Before\r\n<!-- bench:x -->\r\nold\r\n<!-- /bench:x -->\r\nAfter\r\n", tables)
	want := "Before\n<!-- bench:x -->\nTimes.\n\n| Name |   Time |\n| ---- | -----: |\n| a    | 1.5 µs |\n\n<!-- /bench:x -->\nAfter\n"
	if got != want || err != nil {
		t.Errorf("got %q, %v\nwant %q", got, err, want)
	}
	if _, err := withTables("<!-- bench:x -->", tables); err == nil {
		t.Error("a marker that is never closed was accepted")
	}
}

func TestPageHasMarkersForTheTables(t *testing.T) {
	page, err := os.ReadFile(pagePath)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := withTables(string(page), append(madeUp().tables(), setupTable(options{}))); err != nil {
		t.Error(err)
	}
}

func TestChartShowsSpeedRelativeToTheFastestPeer(t *testing.T) {
	var svg strings.Builder
	if err := madeUp().chart().writeSVG(&svg); err != nil {
		t.Fatal(err)
	}
	var drawn struct {
		Texts []string `xml:"g>g>g>text"`
	}
	if err := xml.Unmarshal([]byte(svg.String()), &drawn); err != nil {
		t.Fatal(err)
	}
	panel := strings.Fields("structgen 2.00× goccy 1.00× sonic 0.10× json-v2 0.10× encoding-json 0.10× fastest+santhosh 0.10×")
	if want := slices.Repeat(panel, len(workloads)+1); !slices.Equal(drawn.Texts, want) {
		t.Errorf("got %q, want %q", drawn.Texts, want)
	}
}
