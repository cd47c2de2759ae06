package runtime_test

import (
	"errors"
	"log/slog"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/internal/sample"
)

func formatLog(value any) string {
	var out strings.Builder
	slog.New(slog.NewJSONHandler(&out, nil)).Error("failed", "err", value)
	slog.New(slog.NewTextHandler(&out, nil)).Error("failed", "err", value)
	return out.String()
}

func TestDefaultLogHasNoTextOfTheReply(t *testing.T) {
	const order = `{"customer":"` + secret + `","status":"open","total":1,"paid":true`
	for name, c := range map[string]struct {
		reply  runtime.Completion
		logged string
	}{
		"prose":     {runtime.Completion{Text: secret}, "an object in JSON"},
		"value":     {runtime.Completion{Text: order + `,"line_items":[{"title":"a","count":"` + secret + `"}]}`}, "/line_items/0/count"},
		"key":       {runtime.Completion{Text: order + `,"stock":{"` + secret + `":"x"}}`}, "/stock/*"},
		"syntax":    {runtime.Completion{Text: order + ` + ` + secret + `}`}, "repair_exhausted"},
		"ambiguous": {runtime.Completion{Text: order + `,"note":"a"}` + order + `,"note":"b"}`}, "answers that differ"},
		"check":     {runtime.Completion{Text: order + "}"}, "passes its check"},
		"refusal":   {runtime.Completion{Refusal: secret}, "refused"},
		"tool call": {runtime.Completion{Text: order + "}", ToolName: "search"}, "awaits the result"},
		"truncated": {runtime.Completion{Text: order, StopReason: "length"}, "truncated=true"},
	} {
		t.Run(name, func(t *testing.T) {
			var outcome runtime.Outcome
			ask := func(option runtime.Option) error {
				check := runtime.Check(func(o sample.Order) error { return errors.New("unknown customer " + o.Customer) })
				model := &script{replies: []runtime.Completion{c.reply, c.reply, c.reply}}
				_, err := sample.OrderParser.Ask(t.Context(), model, "go", check, option)
				return err
			}
			err := ask(runtime.Observe(func(o runtime.Outcome) { outcome = o }))
			omits(t, formatLog(err)+formatLog(outcome), secret[:4])
			if mentions(t, formatLog(err), c.logged); name != "key" { // By itself, a pack has no schema to judge its paths by.
				omits(t, formatLog(evidenceOf(t, err)), secret[:4])
			}
			mentions(t, toJSON(t, evidenceOf(t, err)), secret)
			mentions(t, formatLog(ask(runtime.LogReplyText())), secret)
		})
	}
}
