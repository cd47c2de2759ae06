package runtime_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"regexp"

	"github.com/structgen/structgen/runtime"
)

// The examples use the parsers generated for these types:
//
//	type TaskResult struct {
//		TaskID  string `json:"taskId" jsonschema:"pattern=^t-[0-9]+$"`
//		Status  Status `json:"status"` // "done" or "failed"
//		Summary string `json:"summary" jsonschema:"minLength=1"`
//		// ... and some optional fields
//	}
//
//	type Steps []struct {
//		Title   string `json:"title"`
//		Minutes int    `json:"minutes" jsonschema:"minimum=1"`
//	}
func Example() {
	result, err := ParseTaskResult(`Sure! {taskId: 't-1', status: 'Done', summary: "Pressed "Save" twice.",}`)
	fmt.Println(result.TaskID, result.Status, result.Summary, err)
	// Output: t-1 done Pressed "Save" twice. <nil>
}

func ExampleParser_Parse() {
	steps, err := StepsParser.Parse("```json\n{\"steps\": [{\"title\": \"Boil\", \"minutes\": \"10\"}]}\n```")
	fmt.Println(steps, err)
	// Output: [{Boil 10}] <nil>
}

func ExampleParser_Explain() {
	reply := `{"taskId": "t-1", "status": "Done", summary: "Shipped."}`
	report := TaskResultParser.Explain(reply)
	for _, fix := range report.Fixes {
		fmt.Printf("%s %q %s\n", fix.Kind, fix.Path, reply[fix.Start:fix.End])
	}
	// Output:
	// spelling "/status" "Done"
	// bare-key "" summary
}

func ExampleParser_Explain_salvage() {
	reply := `[{"title": "Boil", "minutes": 10}, {"title": "Wait", "minutes": 0},
		{"title": "Drain", "minutes": 1}, {"title": "Ser`
	report := StepsParser.Explain(reply)
	if report.Err != nil {
		fmt.Println("kept:", report.Salvaged)
		for _, violation := range report.Violations {
			fmt.Println("lost:", violation.Path)
		}
	}
	// Output:
	// kept: [{Boil 10} {Drain 1}]
	// lost: /1/minutes
	// lost: /3/title
}

func ExampleParser_All() {
	reply := `{"taskId": "t-1", "status": "done", "summary": "Shipped."}
{"taskId": "t-2", "status": "done", "summary": ""}
{"taskId": "t-3", "status": "failed", "summary": "No access."}`
	for result, err := range TaskResultParser.All(reply) {
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(result.TaskID, result.Status)
	}
	// Output:
	// t-1 done
	// parse TaskResult: line 2: /summary: expected at least 1 character, got ""
	// t-3 failed
}

func ExampleParser_Stream() {
	chunks := func(yield func(string, error) bool) {
		for _, chunk := range []string{`{"taskId": "t-1", "summary": "Ship`, `ped it.", "status": "do`, `ne"}`} {
			if !yield(chunk, nil) {
				return
			}
		}
	}
	for partial, err := range TaskResultParser.Stream(chunks) {
		if err != nil {
			fmt.Println(err)
			break
		}
		fmt.Printf("%q %q done=%t\n", partial.Value.Summary, partial.Value.Status, partial.Done)
	}
	// Output:
	// "Ship" "" done=false
	// "Shipped it." "" done=false
	// "Shipped it." "done" done=false
	// "Shipped it." "done" done=true
}

func ExampleParser_AskStream() {
	ctx, model := context.Background(), says(`{"taskId": "t-1", "status": "done", "summary": "Shipped."}`) // A scripted model.
	messages := []runtime.Message{{Role: "user", Content: "Report on task t-1."}}
	for partial, err := range TaskResultParser.AskStream(ctx, model, messages) {
		if err != nil {
			fmt.Println(err)
		} else if partial.Done {
			fmt.Println(partial.Value.Summary)
		}
	}
	// Output: Shipped.
}

func ExampleParser_Ask() {
	ctx := context.Background()
	model := says( // A scripted model. The packages under runtime/provider wrap real ones.
		`{"taskId": "t-1", "status": "finished", "summary": "Shipped."}`,
		`{"taskId": "t-2", "status": "done", "summary": "Shipped."}`,
	)
	result, err := TaskResultParser.Ask(ctx, model, "Report on task t-1.")
	fmt.Println(result.TaskID, result.Status, err) // The repair could not change the id.
	// Output: t-1 done <nil>
}

func ExampleParser_Repair() {
	model := runtime.ModelFunc(func(_ context.Context, request runtime.Request) (runtime.Completion, error) {
		// Send request.Messages, and request.Format if the API takes one.
		return runtime.Completion{Text: `[{"title": "Boil", "minutes": 10}]`, StopReason: "stop"}, nil
	})
	steps, err := StepsParser.Repair(context.Background(), model, `[{"title": "Boil", "minutes": "ten"}]`)
	fmt.Println(steps, err)
	// Output: [{Boil 10}] <nil>
}

func ExampleParser_Lineage() {
	trusted := TaskResultParser.Lineage(TaskResult{TaskID: "t-7"})
	result, err := ParseTaskResult(`{"taskId": "t-1", "status": "done", "summary": "Shipped."}`, trusted)
	fmt.Println(result.TaskID, err)
	// Output: t-7 <nil>
}

func ExampleParser_ResponseFormat() {
	request := struct {
		Model  string                 `json:"model"`
		Format runtime.ResponseFormat `json:"response_format,omitzero"`
	}{"small-1", StepsParser.ResponseFormat()}
	body, _ := json.Marshal(request)
	fmt.Printf("%.90s\n", body)
	// Output: {"model":"small-1","response_format":{"type":"json_schema","json_schema":{"name":"Steps","
}

func ExampleParser_ParseCompletion() {
	_, err := TaskResultParser.ParseCompletion([]byte(`{"choices": [{"message": {"refusal": "I can't help with that."}}]}`))
	fmt.Println(err)
	// Output: parse TaskResult: the model refused, or the provider filtered the reply: I can't help with that.
}

func ExampleCheck() {
	open := map[string]bool{"t-1": true}
	isOpen := runtime.Check(func(result TaskResult) error {
		if !open[result.TaskID] {
			return fmt.Errorf("task %s is not open", result.TaskID)
		}
		return nil
	})
	_, err := ParseTaskResult(`{"taskId": "t-2", "status": "done", "summary": "Shipped."}`, isOpen)
	fmt.Println(err)
	// Output: parse TaskResult: expected a value that passes its check: task t-2 is not open
}

func ExampleTieBreak() {
	reply := `{"taskId": "t-1", "status": "done", "summary": "Shipped."}
{"taskId": "t-1", "status": "failed", "summary": "Rolled back."}`
	_, err := ParseTaskResult(reply)
	result, _ := ParseTaskResult(reply, runtime.TieBreak(runtime.Last))
	fmt.Println(errors.Is(err, runtime.ErrAmbiguous), result.Status)
	// Output: true failed
}

func ExampleObserve() {
	observe := runtime.Observe(func(outcome runtime.Outcome) {
		fmt.Println(outcome.Name, len(outcome.Attempts), len(outcome.Fixes), outcome.Err)
	})
	_, _ = StepsParser.Parse(`[{"title": "Boil", "minutes": 10},]`, observe)
	// Output: Steps 0 1 <nil>
}

func ExampleRedact() {
	address := regexp.MustCompile(`[\w.]+@[\w.]+`)
	redact := runtime.Redact(func(text string) string { return address.ReplaceAllString(text, "[email]") })
	_, err := ParseTaskResult("Please ask help@example.com", redact)
	fmt.Println(err)
	// Output: parse TaskResult: no answer in the reply: expected an object in JSON, got Please ask [email]
}

func ExampleError() {
	_, err := ParseTaskResult(`{"taskId": "t-1", "status": "maybe"}`)
	fmt.Println(err)

	var failure *runtime.Error
	if errors.As(err, &failure) {
		pack, _ := json.MarshalIndent(failure.Evidence, "", "  ")
		fmt.Println(string(pack))
	}
	// Output:
	// parse TaskResult: /status: expected one of "done", "failed", got "maybe" (and 1 more)
	// {
	//   "schemaRef": "TaskResult",
	//   "provider": "",
	//   "model": "",
	//   "rawOutputPreview": "{\"taskId\": \"t-1\", \"status\": \"maybe\"}",
	//   "validationErrors": [
	//     {
	//       "path": "/status",
	//       "expected": "one of \"done\", \"failed\"",
	//       "actualPreview": "maybe"
	//     },
	//     {
	//       "path": "/summary",
	//       "expected": "this required key",
	//       "actualPreview": "undefined"
	//     }
	//   ],
	//   "repairAttempts": [],
	//   "finalFailureReason": "schema_invalid",
	//   "extractionCandidateCount": 1
	// }
}

func ExampleError_LogValue() {
	logger := slog.New(slog.NewTextHandler(os.Stdout, &slog.HandlerOptions{ReplaceAttr: func(_ []string, attr slog.Attr) slog.Attr {
		if attr.Key != "msg" && attr.Key != "finalFailureReason" && attr.Key != "truncationSuspected" {
			return slog.Attr{} // To keep the example short.
		}
		return attr
	}}))
	_, err := ParseTaskResult(`{"taskId": "t-1", "status": "do`)
	logger.Error("bad reply", "err", err)
	// Output: msg="bad reply" err.finalFailureReason=extraction_failed err.truncationSuspected=true
}
