package format

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"
)

var examples = map[string]struct{ valid, invalid []string }{
	"date-time": {
		[]string{"2025-03-09T14:05:00Z", "2025-03-09t14:05:00.25z", "2016-12-31T18:59:60-05:00"},
		[]string{"2025-03-09", "2025-03-09 14:05:00Z", "2025-03-09T14:05:00", "2025-03-09T14:05:00+0100"},
	},
	"date": {
		[]string{"2024-02-29", "2000-02-29", "2025-04-30", "2025-12-31"},
		[]string{"2025-02-29", "1900-02-29", "2025-04-31", "2025-13-01", "2025/01/01", "2o25-01-01"},
	},
	"time": {
		[]string{"00:00:00Z", "07:15:59.001+05:30", "00:59:60+01:00"},
		[]string{"07:15", "07:15:00", "07:15:00.Z", "07:15:00.5", "07:15:60Z", "24:00:00Z", "07:15:00+5"},
	},
	"duration": {
		[]string{"P3W", "P2Y6M", "PT90M", "P1DT2H3M4S"},
		[]string{"90m", "P", "P5", "P1DT", "PT1.5S", "PT2H5S", "P1W2D", "P1WT2H"},
	},
	"uuid": {
		[]string{"0f8fad5b-d9cb-469f-A165-70867728950e"},
		[]string{"0f8fad5bd9cb469fa16570867728950e", "0f8fad5b-d9cb-469f-a165-70867728950g"},
	},
	"email": {
		[]string{"a.b+c@example.org", "root@localhost", "josé@example.org", `"a \" b"@example.org`, "a@[10.0.0.1]", "a@[IPv6:fe80::1]"},
		[]string{"a", "a@", "a b@example.org", "a.@example.org", `"a"b"@example.org`, `"a\"@example.org`, "a@[x]", strings.Repeat("a", 65) + "@example.org"},
	},
	"hostname": {
		[]string{"db-1.example.org", "3com"},
		[]string{"", "a..b", "a.-b", "a_b", "a.", strings.Repeat("a", 64), strings.Repeat("a.", 127) + "a"},
	},
	"ipv4": {[]string{"10.0.255.1"}, []string{"10.0.1", "10.0.0.256", "10.0.0.01", "10.0.0.18446744073709551617"}},
	"ipv6": {
		[]string{"::", "fe80::1", "a:b:c:d:e:f:0:1", "a:b:c:d:e:f:1.2.3.4", "a:b:c:d:e:f:0::"},
		[]string{"", "a:b", "a::b::c", "1.2.3.4::", "a:b:c:d::e:f:0:1", "fffff::", "fe80::1%0"},
	},
	"uri": {
		[]string{"https://u:p@example.org:8080/a%20b?q=1#top", "urn:isbn:1", "http://[::1]:80", "http://[v7.a]", "https://example.org/Köln?id[]=1"},
		[]string{"", "example.org", "/a", "https://example.org/a b", "https://example.org/{id}", "http://a b@c", "http://a:b", "http://[x]", "x:100%", "x:→"},
	},
	"uri-reference":         {[]string{"", "../a:b?c", "//example.org"}, []string{"1:a", `a\b`, "#a#b"}},
	"iri":                   {[]string{"https://例え.jp/→"}, []string{"例え", "x:\u0085", "x:\xff"}},
	"iri-reference":         {[]string{"/→"}, []string{"a b"}},
	"uri-template":          {[]string{"/users/{id}{?page,tags*}{#a.b:3}"}, []string{"{id", "id}", "{}", "{a:0}", "{a-b}"}},
	"json-pointer":          {[]string{"", "/a~1b/0"}, []string{"a", "/~", "/~~0"}},
	"relative-json-pointer": {[]string{"0", "10#", "1/a"}, []string{"", "01", "1a"}},
}

func TestFormats(t *testing.T) {
	for name, texts := range examples {
		check, goName := Lookup(name)
		if got := runtime.FuncForPC(reflect.ValueOf(check).Pointer()).Name(); !strings.HasSuffix(got, "."+goName) {
			t.Errorf("Lookup(%q) names %s but returns %s", name, goName, got)
		}
		for want, texts := range map[bool][]string{true: texts.valid, false: texts.invalid} {
			for _, s := range texts {
				if check(s) != want {
					t.Errorf("%s(%q) = %v", goName, s, !want)
				}
				if n := testing.AllocsPerRun(5, func() { check(s) }); n > 0 {
					t.Errorf("%s(%q) allocates %v times", goName, s, n)
				}
			}
		}
	}
	if check, goName := Lookup("colour"); check != nil || goName != "" {
		t.Errorf("Lookup found %q for an unknown format", goName)
	}
}

func TestParseDateTime(t *testing.T) {
	for _, s := range []string{"2025-03-09T14:05:00Z", "2025-03-09t14:05:00.1234567891z", "2025-03-09T14:05:00+00:00", "0000-01-01T00:00:00-03:30"} {
		var want time.Time
		if err := want.UnmarshalJSON([]byte(`"` + strings.ToUpper(s) + `"`)); err != nil {
			t.Fatal(err)
		}
		if got, ok := ParseDateTime(s); !ok || !reflect.DeepEqual(got, want) {
			t.Errorf("ParseDateTime(%q) = %#v, %v; want %#v", s, got, ok, want)
		}
	}
	for _, s := range []string{"2016-12-31T23:59:60Z", "2025-03-09T4:05:00Z", "2025-03-09T14:05:00,5Z"} {
		if got, ok := ParseDateTime(s); ok {
			t.Errorf("ParseDateTime(%q) = %v", s, got)
		}
	}
}

func FuzzChecksDoNotPanic(f *testing.F) {
	for _, texts := range examples {
		f.Add(texts.valid[0])
	}
	f.Fuzz(func(_ *testing.T, s string) {
		for name := range examples {
			check, _ := Lookup(name)
			check(s)
		}
	})
}

func TestJSONSchemaTestSuite(t *testing.T) {
	shared := os.Getenv("STRUCTGEN_SHARED")
	if shared == "" {
		t.Skip("STRUCTGEN_SHARED is not set")
	}
	files, err := filepath.Glob(filepath.Join(shared, "schemas/json-schema-test-suite/tests/draft2020-12/optional/format/*.json"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no test files: %v", err)
	}
	right, total := map[bool]int{}, map[bool]int{} // by whether the format has a check
	for _, file := range files {
		var groups []struct {
			Schema struct{ Format string }
			Tests  []struct {
				Data  any
				Valid bool
			}
		}
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal(data, &groups); err != nil {
			t.Fatal(err)
		}
		for _, group := range groups {
			check, goName := Lookup(group.Schema.Format)
			known := check != nil
			for _, test := range group.Tests {
				total[known]++
				s, isString := test.Data.(string)
				if got := !known || !isString || check(s); got == test.Valid {
					right[known]++
				} else if known && !strings.Contains(strings.ToLower(s), "xn--") {
					t.Errorf("%s(%q) = %v", goName, s, got)
				}
			}
		}
	}
	t.Logf("formats with a check: %d of %d; others: %d of %d", right[true], total[true], right[false], total[false])
}
