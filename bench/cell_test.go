package main

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/structgen/structgen/bench/internal/workload"
)

var testDocuments = flag.Int("documents", 7, "the most documents to check in each cell")

func TestEveryContenderGivesTheValueThatWasWritten(t *testing.T) {
	for cells := range groups(*testDocuments) {
		for _, c := range cells {
			t.Run(c.name, func(t *testing.T) {
				if err := c.verify(); err != nil {
					t.Error(err)
				}
			})
		}
	}
}

func TestWrongValueIsNotTimed(t *testing.T) {
	source := workload.Source[int]((*rand.Rand).Int)
	idle := newCell("idle", lazyTexts(source, 1, workload.Compact), source, func(string, *int) error { return nil })
	measured := results{}
	err := group{idle}.measure(1, 0, measured)
	if err == nil || !strings.Contains(err.Error(), "idle: document 0") || len(measured) > 0 {
		t.Errorf("got %v and the error %v, want only an error that names the cell", measured, err)
	}
}
