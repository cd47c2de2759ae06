// Command probe is built twice to weigh a parser: from this file alone, and
// from the whole package.
package main

import (
	"encoding/json"
	"log"
	"os"
)

type task struct {
	TaskID  string   `json:"taskId"`
	Status  string   `json:"status" jsonschema:"enum=done,enum=blocked"`
	Summary string   `json:"summary" jsonschema:"minLength=1"`
	Score   float64  `json:"score" jsonschema:"minimum=0,maximum=1"`
	Retries int      `json:"retries" jsonschema:"minimum=0"`
	Risks   []string `json:"risks,omitempty"`
}

var decoders = []func(string) (task, error){func(text string) (t task, err error) {
	err = json.Unmarshal([]byte(text), &t)
	return t, err
}}

func main() {
	for _, text := range os.Args[1:] {
		for _, decode := range decoders {
			t, err := decode(text)
			if err == nil {
				err = json.NewEncoder(os.Stdout).Encode(t)
			}
			if err != nil {
				log.Print(err)
			}
		}
	}
}
