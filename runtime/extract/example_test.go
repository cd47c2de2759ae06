package extract_test

import (
	"errors"
	"fmt"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/extract"
)

func ExampleForKeys() {
	reply := `Starting from {"taskId": "t-0"}, I get {taskId: 't-1', status: 'done',}.`
	object, err := extract.ForKeys(reply, "taskId", "status")
	fmt.Println(object, err)
	// Output: map[status:done taskId:t-1] <nil>
}

func ExampleFirst_cutOff() {
	_, err := extract.First(`{"source": {"taskId": "t-0"}, "summary": "The migra`)
	fmt.Println(errors.Is(err, runtime.ErrTruncated))
	// Output: true
}

func ExampleAll() {
	objects, err := extract.All(`First {"step": 1}, then [{"step": 2}, {"step": 3}].`)
	fmt.Println(objects, err)
	// Output: [map[step:1] map[step:2] map[step:3]] <nil>
}

func ExampleMend() {
	object, fixes, err := extract.Mend(`{"note": "Press "Save" twice."}`)
	fmt.Println(object, fixes[0].Kind, err)
	// Output: map[note:Press "Save" twice.] inner-quote <nil>
}

func ExampleStructuredJSON() {
	body := []byte(`{"choices": [{"message": {"content": "{\"celsius\": 21}"}, "finish_reason": "stop"}]}`)
	weather, err := extract.StructuredJSON[map[string]int](body)
	fmt.Println(weather, err)
	// Output: map[celsius:21] <nil>
}
