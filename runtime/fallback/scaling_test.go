package fallback

import (
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime/schema"
)

func nestJSON(prefix, innermost, suffix string, depth int) string {
	return strings.Repeat(prefix, depth) + innermost + strings.Repeat(suffix, depth)
}

// validateBottomUp calls rule on every container, children first, and returns the result for value.
func validateBottomUp(rule schema.Rule, call *schema.Call, value any) (isValid bool) {
	switch value := value.(type) {
	case object:
		for _, member := range value {
			validateBottomUp(rule, call, member)
		}
	case []any:
		for _, item := range value {
			validateBottomUp(rule, call, item)
		}
	default:
		return true
	}
	isValid = true
	rule(call, value, func(string, string) { isValid = false })
	return isValid
}

func measureAllocations(run func()) (count, bytes float64) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return float64(after.Mallocs - before.Mallocs), float64(after.TotalAlloc - before.TotalAlloc)
}

func TestAllocationIsLinearInDepth(t *testing.T) {
	const (
		next        = `"properties":{"next":{"$ref":"#"}}`
		union       = `{"type":"object","oneOf":[{` + next + `,"required":["a"]},{` + next + `,"required":["b"]}],"properties":{"a":{},"b":{}},"unevaluatedProperties":false}`
		conditional = `{"type":"object","if":{` + next + `},"then":{` + next + `},"else":{` + next + `}}`
		duplicated  = `{"allOf":[{` + next + `},{` + next + `}],"required":["a"]}`
		unique      = `{"items":{"$ref":"#"},"uniqueItems":true}`
		contains    = `{"type":["array","null"],"contains":{"$ref":"#"},"unevaluatedItems":{"$ref":"#"}}`
		metaschema  = `{"$ref":"https://json-schema.org/draft/2020-12/schema"}`
		// Linear growth gives 10 and quadratic growth up to 100. The margin covers the
		// innermost levels, whose pointers are shorter than maxPointerLength.
		maxRatio = 14
	)
	for _, test := range []struct {
		name, schema, prefix, innermost, suffix string
		isValid                                 bool
	}{
		{"oneOf", union, `{"a":1,"next":`, `{"b":1}`, "}", true},
		{"oneOf", union, `{"a":1,"next":`, `{"c":1}`, "}", false},
		{"if", conditional, `{"next":`, `{}`, "}", true},
		{"if", conditional, `{"next":`, `1`, "}", false},
		{"violation at every level", duplicated, `{"next":`, `{}`, "}", false},
		{"long keys", `{"type":"object","additionalProperties":{"$ref":"#"}}`, `{"` + strings.Repeat("k", 500) + `":`, `1`, "}", false},
		{"uniqueItems", unique, `[1,[2],`, `[]`, "]", true},
		{"uniqueItems", unique, `[1,[2],`, `[1,1.0]`, "]", false},
		{"contains", contains, `[`, `null`, "]", true},
		{"contains", contains, `[`, `1`, "]", false},
		{"oversized number", conditional, `{"next":`, `1e9999`, "}", false},
		{"metaschema", metaschema, `{"not":`, `{}`, "}", true},
		{"metaschema", metaschema, `{"not":`, `1`, "}", false},
	} {
		t.Run(test.name+"/"+strconv.FormatBool(test.isValid), func(t *testing.T) {
			rule := New(test.schema).At("")
			measureDepth := func(depth int) (count, bytes float64) {
				value := decodeJSON(t, nestJSON(test.prefix, test.innermost, test.suffix, depth))
				return measureAllocations(func() {
					var call schema.Call
					if isValid := validateBottomUp(rule, &call, value); isValid != test.isValid || call.Err != nil {
						t.Errorf("depth %d: isValid = %v, call.Err = %v", depth, isValid, call.Err)
					}
				})
			}
			measureDepth(1) // Compiles the schema.
			shallowCount, shallowBytes := measureDepth(500)
			deepCount, deepBytes := measureDepth(5000)
			t.Logf("depth 5000: %.0f allocations (%.1f times depth 500), %.0f bytes (%.1f times)", deepCount, deepCount/shallowCount, deepBytes, deepBytes/shallowBytes)
			if deepCount > maxRatio*shallowCount || deepBytes > maxRatio*shallowBytes {
				t.Errorf("allocation grew more than %d times", maxRatio)
			}
		})
	}
}

func TestAllocationIsLinearInItemCount(t *testing.T) {
	rule := New(`{"uniqueItems":true}`).At("")
	countAllocations := func(itemCount int) float64 {
		items := make([]string, itemCount)
		for i := range items { // Items that differ only in sign collide in the library's hash.
			items[i] = "[" + strings.NewReplacer("0", "-1,", "1", "1,").Replace(strconv.FormatInt(int64(1<<12+i), 2)) + "0]"
		}
		value := decodeJSON(t, "["+strings.Join(items, ",")+"]")
		return testing.AllocsPerRun(1, func() {
			if violations := collectViolations(rule, new(schema.Call), value); violations != nil {
				t.Errorf("violations = %q", violations)
			}
		})
	}
	if few, many := countAllocations(100), countAllocations(1000); many > 12*few {
		t.Errorf("%.0f allocations for 100 items, %.0f for 1000", few, many)
	}
}
