package runtime_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/internal/fixture"
	"github.com/structgen/structgen/runtime/internal/sample"
)

// repairCase has the replies of a call. The last is rejected with lostPath, or accepted if that is "-".
type repairCase struct {
	name     string
	replies  []string
	lostPath string
}

func runRepairCases[T any](t *testing.T, parser *runtime.Parser[T], cases []repairCase, opts ...runtime.Option) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			model := says(c.replies...)
			for i := range model.replies {
				model.replies[i].StopReason = "stop"
			}
			_, err := parser.Ask(t.Context(), model, "go", append(opts, runtime.MaxRepairAttempts(len(c.replies)-1))...)
			if equal(t, "requests", len(model.requests), len(c.replies)); c.lostPath == "-" {
				succeeds(t, err)
				return
			}
			mentions(t, fails(t, err, runtime.ErrRepairExhausted), "an earlier reply")
			attempts := evidenceOf(t, err).RepairAttempts
			equal(t, "path", attempts[len(attempts)-1].RemainingErrors[0].Path, c.lostPath)
		})
	}
}

func TestRepairKeepsValidData(t *testing.T) {
	const a, b, c, invalid = `{"title":"a","count":1}`, `{"title":"b","count":1}`, `{"title":"c","count":1}`, `{"title":"c","count":-1}`
	formatOrder := func(members string) string {
		return `{"customer":"x","status":"open","total":1,"paid":true` + members + "}"
	}
	formatItems := func(items ...string) string { return formatOrder(`,"line_items":[` + strings.Join(items, ",") + "]") }
	first := formatItems(a, b, invalid)
	formatInvalid := func(members string) string { return strings.Replace(formatOrder(members), "open", "maybe", 1) }
	runRepairCases(t, sample.OrderParser, []repairCase{
		{"all items", []string{first, formatItems(a, b, c)}, "-"},
		{"without the invalid item", []string{first, formatItems(a, b)}, "-"},
		{"only the corrected item", []string{first, formatItems(c)}, "/line_items"},
		{"without the array", []string{first, formatOrder("")}, "/line_items"},
		{"null for the array", []string{first, formatOrder(`,"line_items":null`)}, "/line_items"},
		{"lost twice", []string{first, formatItems(c), formatItems(c)}, "/line_items"},
		{"lost after a reply with no value", []string{first, "Hmm.", formatItems(c)}, "/line_items"},
		{"lost after becoming invalid", []string{first, formatItems(invalid, invalid, c), formatItems(c)}, "/line_items"},
		{"gained and lost", []string{first, formatItems(a, b, c, c, invalid), formatItems(a, b, c)}, "/line_items"},
		{"restored", []string{first, formatItems(c), formatItems(a, b, c)}, "-"},
		{"truncated", []string{strings.TrimSuffix(first, `-1}]}`), formatItems(c)}, "/line_items"},
		{"comment", []string{formatItems(a, b+" /* more */"), formatItems(c)}, "/line_items"},
		{"no valid item", []string{formatItems(invalid), formatOrder("")}, "-"},
		{"scalar member", []string{formatInvalid(`,"note":"n"`), formatOrder("")}, "/note"},
		{"scalar member that became invalid", []string{formatInvalid(`,"note":"n"`), formatOrder(`,"note":true`), formatOrder("")}, "/note"},
		{"changed member", []string{formatInvalid(`,"note":"n"`), formatOrder(`,"note":"m"`)}, "-"},
		{"empty members", []string{formatInvalid(`,"note":"","tags":[],"stock":{},"address":null,"other":1`), formatOrder("")}, "-"},
		{"map entry", []string{formatOrder(`,"stock":{"a/b":1,"c":"many"}`), formatOrder(`,"stock":{"c":2}`)}, "/stock/a~1b"},
		{"invalid map entry", []string{formatOrder(`,"stock":{"a":1,"c":"many"}`), formatOrder(`,"stock":{"a":1}`)}, "-"},
		{"duplicate key", []string{formatOrder(`,"tags":["a","b"],"tags":["c"]`), formatOrder(`,"tags":["c"]`)}, "-"},
		{"one of two answers", []string{formatItems(a) + formatItems(b, c), formatItems(a)}, "-"},
		{"neither of two answers", []string{formatItems(a, b) + formatItems(b, c), formatItems(a)}, "/line_items"},
	})
	const x, y = `{"name":"x","children":[{"name":"1"},{"name":"2"}]}`, `{"name":"y"}`
	runRepairCases(t, sample.TreeParser, []repairCase{
		{"items that moved", []string{`{"children":[` + x + "," + y + "]}", `{"name":"r","children":[` + y + "," + x + "]}"}, "-"},
		{"inside an item that moved", []string{`{"children":[` + x + "," + y + "]}", `{"name":"r","children":[` + y + `,{"name":"x"}]}`}, "/children/1/children"},
		{"inside an item that was renamed", []string{`{"children":[` + x + "]}", `{"name":"r","children":[` + y + "]}"}, "/children/0/children"},
		{"inside any", []string{`{"data":{"k":[1,2]}}`, `{"name":"r","data":{"k":"1, 2"}}`}, "/data/k"},
		{"template", []string{`{"name":"<name>","data":["...","..."]}`, y}, "-"},
	})
	runRepairCases(t, sample.TaskParser, []repairCase{
		{"default that differs", []string{`{"taskId":"t","dry_run":true}`, `{"title":"x"}`}, "/dry_run"},
		{"default that is equal", []string{`{"taskId":"t","dry_run":false}`, `{"title":"x"}`}, "-"},
	})
}

func TestRepairMayRemoveWhatWasRejected(t *testing.T) {
	runRepairCases(t, sample.RulesParser, []repairCase{
		{"violation at the array", []string{`{"set":["a","a","b"]}`, `{"set":["a"]}`}, "-"},
		{"violation that was hidden", []string{`{"set":["a","a","a",{}]}`, `{"set":["a","a","a"]}`, `{"set":["a"]}`}, "-"},
		{"violation at another array", []string{`{"set":["a","a"],"rows":[[1],[2]]}`, `{"set":["a"],"rows":[[1]]}`}, "/rows"},
		{"too few items", []string{`{"set":["a","b",{}]}`, `{"set":[]}`, `{"set":["c"]}`}, "/set"},
	})
	runRepairCases(t, sample.OddParser, []repairCase{{"Validate", []string{`{"span":{"from":2,"to":1}}`, `{}`}, "-"}})
	runRepairCases(t, fixture.ActionParser, []repairCase{
		{"another variant", []string{`{"kind":"search","query":"q","turn":"x"}`, `{"kind":"finish","taskId":"t-1","answer":"a"}`}, "-"},
	}, fixture.ActionParser.Lineage(&fixture.Finish{TaskID: "t-1"}))
	runRepairCases(t, sample.NamesParser, []repairCase{
		{"Check", []string{`["a","b","c"]`, `["a"]`}, "-"},
		{"Check after another violation", []string{`["a","b",{}]`, `["a","b"]`, `["a"]`}, "-"},
	}, runtime.Check(func(names sample.Names) error {
		if len(names) > 1 {
			return errors.New("too many names")
		}
		return nil
	}))
}

func TestModelIsShownTheDataThatItLost(t *testing.T) {
	model := says(`["a","b",{}]`, `["c"]`, `["a","b","c"]`)
	_, err := sample.NamesParser.Ask(t.Context(), model, "go")
	succeeds(t, err)
	messages := model.requests[2].Messages
	equal(t, "roles", roles(messages), "user assistant user assistant user")
	equal(t, "replies", []string{messages[1].Content, messages[3].Content}, []string{`["a","b",{}]`, `["c"]`})
	mentions(t, messages[4].Content, "expected at least the 2 valid items of an earlier reply")
}

func TestRepairNeedsDataOrMessages(t *testing.T) {
	for reply, hasData := range map[string]bool{
		"": false, "Sorry, I cannot help": false, "{}": false, `{"error":"no access"}`: false, `{"summary":""}`: false,
		`{"status":"<status>"}`: false, `The last one was {"taskId":"t-0"}.`: false, string(TaskResultParser.Schema()): false,
		badReply: true, "status: done\nsummary: ok": true, `{"status": 1 + 1}`: true, `{"other": 1 + 1, "summary": "ok"}`: true,
	} {
		model := says()
		_, err := TaskResultParser.Repair(t.Context(), model, reply)
		equal(t, "a request for "+reply, len(model.requests) > 0, hasData)
		equal(t, "the cause for "+reply, strings.Contains(err.Error(), "no data in the reply"), !hasData)
	}
	for reply, hasData := range map[string]bool{"No names.": false, `["a", {}]`: true} {
		model := says(`["a"]`)
		_, err := sample.NamesParser.Repair(t.Context(), model, reply, runtime.Strict())
		equal(t, "a success for "+reply, err == nil, hasData)
	}
}

// A model drops items and members at random, and mentions other tasks in prose.
func TestHostileModelDropsData(t *testing.T) {
	const runCount = 3000
	repairedCount := 0
	for seed := range uint64(runCount) {
		random := rand.New(rand.NewPCG(seed, 1))
		model, validCounts := says(), []int{}
		for range 4 {
			text, validCount := newLossyReply(random)
			model.replies, validCounts = append(model.replies, runtime.Completion{Text: text}), append(validCounts, validCount)
		}
		value, err := TaskResultParser.Ask(t.Context(), model, "Do t-1, after t-0.", runtime.MaxRepairAttempts(3))
		if err != nil {
			continue
		}
		for _, validCount := range validCounts[:len(model.requests)] {
			if len(value.Risks) < validCount || value.TaskID != "t-1" {
				t.Fatalf("seed %d: got %+v after %+v", seed, value, model.replies[:len(model.requests)])
			}
		}
		if len(model.requests) > 1 {
			repairedCount++
		}
	}
	if repairedCount < runCount/10 {
		t.Errorf("only %d of %d runs succeeded through a repair", repairedCount, runCount)
	}
}

// newLossyReply returns a reply about t-1, and the number of its valid risks.
func newLossyReply(random *rand.Rand) (text string, validCount int) {
	const mention = `The last one was {"taskId":"t-0"}. `
	if random.IntN(8) == 0 {
		return mention, 0
	}
	members := map[string]any{"taskId": "t-1", "status": pick(random, "done", "done", "maybe"), "summary": "ok"}
	var risks []any
	for i := range random.IntN(5) {
		if risks = append(risks, fmt.Sprint("risk ", i)); random.IntN(5) == 0 {
			risks[i] = true
		} else {
			validCount++
		}
	}
	if risks != nil || random.IntN(2) == 0 {
		members["risks"] = risks
	}
	data, _ := json.Marshal(members) // These types always marshal.
	return pick(random, "", mention) + string(data), validCount
}
