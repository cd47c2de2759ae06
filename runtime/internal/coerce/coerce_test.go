package coerce_test

import (
	"fmt"
	"testing"

	"github.com/structgen/structgen/runtime/internal/casefile"
	"github.com/structgen/structgen/runtime/internal/coerce"
	"github.com/structgen/structgen/runtime/internal/verify"
)

func TestCoerce(t *testing.T) {
	casefile.Run(t, "testdata/*.txt", func(c casefile.Case) string {
		_, stages, _ := verify.NewStages(c.Header, c.Input)
		coercer := &stages.Coercer
		parsed := coercer.Parser.ParseComplete(c.Input, 0)
		if parsed.Err != nil {
			t.Fatalf("%s: expected %s", c.Input, parsed.Err.Expected)
		}
		value := coercer.CoerceRoot(parsed.Tree)
		report, text := coercer.BuildReport(&value, 100, true, nil), "invalid"
		if value.IsValid() {
			text = string(coercer.Encode(nil, &value, coerce.Final))
			for _, fix := range report.Fixes {
				text += fmt.Sprintf(" %s(%s)", fix.Kind, fix.Path)
			}
		}
		for _, v := range report.Violations {
			text += fmt.Sprintf("; %s: %s", v.Path, v.Expected)
		}
		if len(report.Violations) != int(value.Score.Violations) {
			t.Errorf("%s: %d violations are counted and %d reported", c.Input, value.Score.Violations, len(report.Violations))
		}
		return text
	})
}
