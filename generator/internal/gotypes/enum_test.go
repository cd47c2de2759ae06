package gotypes

import (
	"fmt"
	"strings"
	"testing"

	"github.com/structgen/structgen/generator/internal/schema"
)

func TestWhichConstantsMakeAnEnum(t *testing.T) {
	// Each # becomes the number of the case.
	cases := []struct{ underlying, constants, want string }{
		{"string", `B# T# = "b"; A# T# = "a"; Same# = A#`, `["b","a"]`},
		{"string", `A# = T#("a"); None# T# = ""`, `["a",""]`},
		{"string", `A# T# = "a"; Untyped# = "b"; hint# = "c"`, `null`},
		{"string", `Only# T# = "a"`, `null`},
		{"string", `A# T# = "a"; B# T# = "b"; internal# T# = "c"`, `["a","b"]`},
		{"string", `A# T# = "a"; Other# = "b"; C# T# = "c"`, `["a","c"]`},
		{"string", `DefaultModel# T# = "a"`, `null`},
		{"string", `Nobody# T# = ""`, `null`},
		{"int", `A# T# = iota; B#; C#`, `[0,1,2]`},
		{"int", `_ T# = iota; A#; _; C#`, `[1,3]`},
		{"int", `A# T# = iota - 1; B#`, `[-1,0]`},
		{"int", `A# T# = 10 * (iota + 1); B#; C#`, `[10,20,30]`},
		{"int", `A# T# = 10; B# T# = 20`, `[10,20]`},
		{"int", `A# T# = 200; B# T# = 404; MaxCode# = B#`, `[200,404]`},
		{"int", `A# T# = iota; B#; numColors#`, `[0,1]`},
		{"int", `a# T# = iota; b#; numCPUs#`, `[0,1,2]`},
		{"uint64", `A# T# = 7; B# T# = 18446744073709551615`, `[7,18446744073709551615]`},
		{"int", `Only# T# = 5`, `null`},
		{"int", `A# T# = 1 << iota; B#`, `null`},
		{"int", `A# T# = 1; B# T# = 2; Both# = A# | B#`, `null`},
		{"int", `None# T# = 0; A# T# = 1; B# T# = 2; C# T# = 4`, `null`},
		{"int", `A# T# = 1; B# T# = 2; C# T# = 4; All# T# = 7`, `null`},
		{"int", `Second# T# = 1; Minute# = 60 * Second#`, `null`},
		{"int", `Second# T# = 1; Minute# T# = 60; Hour# T# = 3600`, `null`},
		{"int", `KB# T# = 1024; MB# T# = 1048576`, `null`},
		{"int", `MinPort# T# = 1; MaxPort# T# = 65535`, `null`},
		{"int", `Pass# T# = 60; MaxScore# T# = 100`, `null`},
		{"float64", `A# T# = 1; B# T# = 2`, `null`},
	}
	source := "package p\n"
	for i, c := range cases {
		source += strings.ReplaceAll(fmt.Sprintf("type T# %s\nconst (%s)\n", c.underlying, c.constants), "#", fmt.Sprint(i))
	}
	p := load(t, Config{}, files{"a.go": source})
	for i, c := range cases {
		root, err := p.Root(fmt.Sprint("T", i))
		if err != nil {
			t.Fatal(err)
		}
		expect(t, c.constants, string(schema.Marshal(root.Enum)), c.want)
	}
}

func TestCommentsBecomeDescriptions(t *testing.T) {
	p := load(t, Config{}, files{"a.go": `package p

// Note is short.
//
` + "//go:generate" + ` true
//nolint:all
// +kubebuilder:object=true
type Note struct {
	// Above wins.
	A bool // After loses.
	B bool // After counts.
	// The tag wins.
	C bool 'jsonschema_description:"From the tag."'
}

// This is about the group.
type (
	// Mood is how it feels.
	Mood string
	Bare string
)

const (
	// Glad is
	// good.
	//
	// More for programmers.
	Glad Mood = "glad"
	Sad  Mood = "sad" // Bad.
	Flat Mood = "flat"
)

// Feeling is another name.
type Feeling = Mood
`})
	const moods = `\n\"glad\": Glad is good.\n\"sad\": Bad.","type":"string","enum":["glad","sad","flat"]}`
	expectRoots(t, p, [][2]string{
		{"Note", `{"description":"Note is short.","type":"object","properties":{"A":{"description":"Above wins.","type":"boolean"},` +
			`"B":{"description":"After counts.","type":"boolean"},"C":{"description":"From the tag.","type":"boolean"}},"required":["A","B","C"]}`},
		{"Mood", `{"description":"Mood is how it feels.` + moods},
		{"Feeling", `{"description":"Feeling is another name.` + moods},
		{"Bare", `{"type":"string"}`},
	})
}
