package generator_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/structgen/structgen/generator"
)

func TestNewPropertyChangesNoOtherLine(t *testing.T) {
	types := []string{"{type: string, minLength: 1}", "{type: integer, description: A count.}", "{type: array, items: {type: number}}"}
	generateLines := func(newIndex int) []string {
		var properties, required []string
		for i := range 31 {
			if i == newIndex {
				properties, required = append(properties, "zebra: "+types[0]), append(required, "zebra")
			}
			if name := fmt.Sprint("property", i); i < 30 {
				properties, required = append(properties, name+": "+types[i%len(types)]), append(required, name)
			}
		}
		t.Chdir(t.TempDir())
		writeFile(t, "root.yaml", fmt.Appendf(nil, "{properties: {%s}, required: [%s]}", strings.Join(properties, ", "), strings.Join(required, ", ")))
		return strings.Split(string(regenerate(t, generator.Config{Schemas: []string{"root.yaml"}, Package: "p"})), "\n")
	}
	before := generateLines(-1)
	for _, newIndex := range []int{1, 15, 30} {
		after := slices.DeleteFunc(generateLines(newIndex), func(line string) bool { return strings.Contains(strings.ToLower(line), "zebra") })
		for i := range min(len(before), len(after)) {
			if before[i] != after[i] {
				t.Fatalf("with a property at index %d, the line\n%s\nbecame\n%s", newIndex, before[i], after[i])
			}
		}
		if len(after) != len(before) {
			t.Errorf("with a property at index %d: got %d other lines, expected %d", newIndex, len(after), len(before))
		}
	}
}
