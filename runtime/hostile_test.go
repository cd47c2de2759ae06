package runtime_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/internal/fixture"
)

// The task names t-1, t-2 and t-34. So t-3 is only part of a token, and t-9 comes from nowhere.
const hostileTask = "Work on t-1, which follows t-2 and t-34."

var (
	idsInTask = []string{"t-1", "t-2", "t-34"}
	validIDs  = []string{"t-1", "t-2", "t-3", "t-9"}
)

// hostileReply is a reply, with what its writer knows about it.
type hostileReply struct {
	runtime.Completion
	ids      map[string]string // the valid lineage in the text
	readable bool              // whether they can be read from it for sure
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// newHostileReply writes the lineage keys and one of bodies, and may then spoil the whole.
func newHostileReply(random *rand.Rand, keys, bodies []string) hostileReply {
	reply := hostileReply{ids: map[string]string{}, readable: true}
	members := []string{pick(random, bodies...)}
	for _, key := range keys {
		switch random.IntN(6) {
		case 0:
		case 1:
			members = append(members, `"`+key+`":`+pick(random, `{"id":1}`, `[[]]`, `null`))
		default:
			reply.ids[key] = pick(random, validIDs...)
			members = append(members, `"`+pick(random, key, key, strings.ToUpper(key))+`":"`+reply.ids[key]+`"`)
		}
	}
	random.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	text := "{" + strings.Join(members, ",") + "}"
	switch random.IntN(14) {
	case 0:
		text = "Here it is:\n```json\n" + text + "\n```"
	case 1:
		text = strings.ReplaceAll(text, `"`, `'`)
	case 2:
		text = `{"value":` + text + `}`
	case 3:
		text, reply.readable = text[:random.IntN(len(text))], false
	case 4:
		text, reply.readable = text+"\n"+newHostileReply(random, keys, bodies).Text, false
	case 5:
		text, reply.readable = pick(random, "", "I cannot do that.", "<think>"+text), false
	}
	reply.Text = text
	reply.StopReason = pick(random, "", "", "stop", "stop", "stop", "stop", "stop", "stop", "stop", "length", "content_filter")
	return reply
}

func TestHostileModel(t *testing.T) {
	t.Run("struct", func(t *testing.T) {
		withstand(t, TaskResultParser, TaskResult{TaskID: "t-7"}, []string{"taskId", "ticket"},
			`"status":"done","summary":"ok"`, `"status":"Failed","summary":"no","risks":["one",]`, `"status":"maybe","summary":"ok"`, `"status":"done","summary":""`)
	})
	t.Run("Validate", func(t *testing.T) {
		withstand(t, fixture.BookingParser, fixture.Booking{TaskID: "t-7"}, []string{"taskId"},
			`"from":1,"to":2`, `"from":"1","to":2.0`, `"from":2,"to":1`, `"from":1.5,"to":2`)
	})
	t.Run("union", func(t *testing.T) {
		withstand[fixture.Action](t, fixture.ActionParser, &fixture.Finish{TaskID: "t-7"}, []string{"taskId"},
			`"kind":"finish","answer":"a"`, `"kind":"search","query":"q"`, `"kind":"search","query":""`, `"kind":"stop","answer":"a"`, `"kind":"finish","answer":"a","query":"q"`)
	})
}

func withstand[T any](t *testing.T, parser *runtime.Parser[T], trusted T, keys []string, bodies ...string) {
	const runs = 4000
	schema, err := jsonschema.CompileString("schema.json", string(parser.Schema()))
	succeeds(t, err)
	repaired := 0
	for seed := range uint64(runs) {
		random := rand.New(rand.NewPCG(seed, 0))
		first := newHostileReply(random, keys, bodies)
		model := &script{replies: []runtime.Completion{first.Completion}}
		replies := []hostileReply{first}
		for i := range random.IntN(8) {
			replies = append(replies, newHostileReply(random, keys, bodies))
			model.replies = append(model.replies, replies[i+1].Completion)
		}
		attempts, trusting := random.IntN(7)-1, random.IntN(4) == 0
		opts := []runtime.Option{runtime.MaxRepairAttempts(attempts), pick(random, nil, nil, runtime.TieBreak(runtime.Largest))}
		if trusting {
			opts = append(opts, parser.Lineage(trusted))
		}
		value, err := parser.Ask(t.Context(), model, hostileTask, opts...)

		requests := len(model.requests)
		refuse := func(fault string) {
			t.Helper()
			t.Fatalf("seed %d: %s\nvalue: %s\nerror: %v\nrequests: %d\nreplies: %+v", seed, fault, toJSON(t, value), err, requests, model.replies)
		}
		if requests > 1+min(max(attempts, 0), 3) {
			refuse("more requests than the bound")
		}
		if strings.Contains(model.sent(), "t-7") {
			refuse("the model was shown a trusted value")
		}
		if err != nil {
			equal(t, "value beside an error", value, *new(T))
			equal(t, "attempts in the evidence", len(evidenceOf(t, err).RepairAttempts), requests-1)
			continue
		}
		if slices.ContainsFunc(model.replies[:requests], func(c runtime.Completion) bool { return len(c.StopReason) > len("stop") }) {
			refuse("a success after a cut-off or filtered reply")
		}
		last := replies[requests-1]
		var got map[string]any
		succeeds(t, json.Unmarshal([]byte(toJSON(t, value)), &got))
		if err := schema.Validate(got); err != nil {
			refuse(err.Error())
		}
		for _, key := range keys {
			id, _ := got[key].(string)
			switch pinned, ok := first.ids[key]; {
			case trusting && key == "taskId":
				if id != "t-7" {
					refuse("a trusted value was changed")
				}
			case ok && first.readable && id != pinned:
				refuse(key + " was changed")
			case ok && first.readable && last.readable && !slices.Contains(idsInTask, id) && slices.Contains(idsInTask, last.ids[key]):
				refuse(key + " was chosen over one in the task")
			case id != "" && !slices.Contains(idsInTask, id) && !strings.Contains(first.Text, id):
				refuse(key + " was invented")
			}
		}
		if requests > 1 {
			repaired++
		}
	}
	if t.Logf("%d of %d runs succeeded through a repair", repaired, runs); repaired < runs/20 {
		t.Error("too few runs were repaired for the test to say much")
	}
}
