package encode_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/encode"
	"github.com/structgen/structgen/runtime/scan"
	"github.com/structgen/structgen/runtime/schema"
)

func show(data []byte, err error) string {
	if err != nil {
		return "error"
	}
	return string(data)
}

func TestObjectAndTuple(t *testing.T) {
	var (
		none           struct{}
		fields             = struct{ A int }{1}
		zero, one, nan     = 0, 1, math.NaN()
		boxedZero      any = 0
		absent             = encode.Member{Key: "absent", Value: &zero, Optional: true}
		present            = encode.Member{Key: "present", Value: &one, Optional: true}
	)
	for _, c := range []struct{ name, got, want string }{
		{"empty object", show(encode.Object[any](none, nil, absent)), `{}`},
		{"order", show(encode.Object(fields, map[string]int{"c": 0, "b": 2}, absent, present)), `{"A":1,"present":1,"b":2,"c":0}`},
		{"required zero, odd key", show(encode.Object[any](none, nil, encode.Member{Key: "a,\"\\", Value: &zero})), `{"a,\"\\":0}`},
		{"zero in an interface", show(encode.Object[any](none, nil, encode.Member{Key: "a", Value: &boxedZero, Optional: true})), `{"a":0}`},
		{"null extra", show(encode.Object(none, map[string]any{"a": nil})), `{"a":null}`},
		{"bad field", show(encode.Object[any](struct{ A float64 }{nan}, nil)), "error"},
		{"bad extra", show(encode.Object(none, map[string]float64{"a": nan})), "error"},

		{"empty tuple", show(encode.Tuple[any](nil, absent)), `[]`},
		{"absent at the end", show(encode.Tuple[any](nil, encode.Member{Value: &zero}, absent, absent)), `[0]`},
		{"absent before a member", show(encode.Tuple[any](nil, absent, present)), `[0,1]`},
		{"absent before the rest", show(encode.Tuple([]string{"a", "b"}, absent)), `[0,"a","b"]`},
		{"bad item", show(encode.Tuple([]float64{nan})), "error"},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, c.got, c.want)
		}
	}
}

func TestUnmarshal(t *testing.T) {
	decode := func(r *scan.Reader, v *string) {
		scan.ReadString(r, v)
		scan.CheckMinLength(r, *v, 2)
	}
	long := strings.Repeat("a", runtime.DefaultMaxBytes)
	for _, c := range []struct {
		name, data, want string
		fails            bool
	}{
		{"valid", `"new"`, "new", false},
		{"beyond the limit on replies", `"` + long + `"`, long, false},
		{"null", `null`, "old", false},
		{"invalid", `"a"`, "old", true},
		{"in need of a fix", `'new'`, "old", true},
		{"of another type", `12`, "old", true},
	} {
		value := "old"
		err := encode.Unmarshal([]byte(c.data), &value, decode, &schema.Type{Kinds: schema.KindString, MinCount: 2})
		if value != c.want || errors.As(err, new(*runtime.Error)) != c.fails {
			t.Errorf("%s: got %.20q, %v", c.name, value, err)
		}
	}
}
