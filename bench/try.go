package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/structgen/structgen/bench/internal/workload"
)

func tryTable(scratch string) (table, error) {
	t := table{
		name:    "try",
		caption: "`structgen try -field reply` on a log of reports in all five forms, start-up included, with a warm build cache. One run each.",
		header:  []string{"Replies", "Log", "Time"},
	}
	const documents = 200
	var texts [][]string // by form
	for _, form := range allForms {
		texts = append(texts, workload.Source[workload.Report](workload.DrawReport).Texts(documents, form))
	}
	logFile := filepath.Join(scratch, "replies.jsonl")
	try := []string{"tool", "structgen", "try", "-type", "Report", "-field", "reply", "./internal/workload", logFile}
	for i, replies := range []int{100, 100_000} {
		var lines bytes.Buffer
		encoder := json.NewEncoder(&lines)
		for n := range replies {
			reply := texts[n%len(texts)][n/len(texts)%documents]
			if err := encoder.Encode(map[string]string{"reply": reply}); err != nil {
				return t, err
			}
		}
		if err := os.WriteFile(logFile, lines.Bytes(), 0o600); err != nil {
			return t, err
		}
		if i == 0 { // to fill the build cache
			if _, err := runGo(try...); err != nil {
				return t, err
			}
		}
		elapsed, err := timeGo(try...)
		if err != nil {
			return t, err
		}
		t.add(fmt.Sprint(replies), number(float64(lines.Len())/1e6, " MB"), duration(elapsed))
	}
	return t, nil
}
