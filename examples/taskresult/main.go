// Taskresult parses a messy reply into a struct, and shows what a failure looks like.
package main

import (
	"fmt"
	"log"
)

const reply = `<think>The user wants {"status": ...}.</think>
Sure! Here is the report:
{
  taskId: 't-42',
  "status": "Done", // all green
  "summary": "Renamed the "legacy" flag",
  "retries": "2",
  "risks": ["old scripts break",],
}`

func main() {
	result, err := ParseTaskResult(reply)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", result)

	_, err = ParseTaskResult(`{"taskId": "t-43", "status": "done", "summary": "Renamed the`)
	fmt.Println(err)
}
