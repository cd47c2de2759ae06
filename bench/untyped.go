package main

import (
	"encoding/json"
	"math/rand/v2"

	"github.com/structgen/structgen/bench/internal/workload"
	"github.com/structgen/structgen/runtime/extract"
)

// untypedCell expects the records as encoding/json puts them into a map.
func untypedCell(form workload.Form, call func(text string) (map[string]any, error)) cellMaker {
	return func(name string, bytes, documents int) cell {
		source := workload.RecordsOf(bytes)
		want := func(r *rand.Rand) (object map[string]any) {
			data, err := json.Marshal(source(r))
			if err != nil || json.Unmarshal(data, &object) != nil {
				panic("records do not survive encoding/json")
			}
			return object
		}
		return newCell(name, lazyTexts(source, documents, form), want, func(text string, v *map[string]any) (err error) {
			*v, err = call(text)
			return err
		})
	}
}

func extractForKeys(text string) (map[string]any, error) {
	return extract.ForKeys(text, "source", "items")
}

func extractWithFixes(text string) (map[string]any, error) {
	object, _, err := extract.Mend(text)
	return object, err
}
