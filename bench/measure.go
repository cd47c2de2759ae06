package main

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"
)

// groups builds each group only when it is due, so that the documents of the
// others do not swell the heap and make collections rare.
func groups(maxDocuments int) iter.Seq[group] {
	return func(yield func(group) bool) {
		for _, w := range workloads {
			if !yield(w.cells(w.name, min(w.documents, maxDocuments))) {
				return
			}
		}
		yield(wideCells(maxDocuments))
	}
}

// figures are means per call.
type figures struct {
	nanoseconds, allocations, bytes float64
}

// measure times the cells in turn, in a new order each round, and keeps the median round of each.
func (g group) measure(rounds int, turn time.Duration, into results) error {
	for _, c := range g {
		if err := c.verify(); err != nil {
			return err
		}
	}
	runtime.GC()
	times, allocations := make([][]float64, len(g)), make([][]float64, len(g))
	for range rounds {
		for _, i := range rand.Perm(len(g)) {
			sample, err := g[i].sample(turn)
			if err != nil {
				return err
			}
			times[i], allocations[i] = append(times[i], sample.nanoseconds), append(allocations[i], sample.allocations)
		}
	}
	for i, c := range g {
		into[c.name] = figures{median(times[i]), median(allocations[i]), c.meanBytes()}
	}
	return nil
}

// sample makes whole passes, so that fast and slow contenders see the same documents.
func (c cell) sample(atLeast time.Duration) (figures, error) {
	var before, after runtime.MemStats
	texts, calls := c.texts(), 0.0
	runtime.ReadMemStats(&before)
	start := time.Now()
	for calls == 0 || time.Since(start) < atLeast {
		for _, text := range texts {
			if err := c.call(text); err != nil {
				return figures{}, fmt.Errorf("%s: %w", c.name, err)
			}
		}
		calls += float64(len(texts))
	}
	elapsed := time.Since(start)
	runtime.ReadMemStats(&after)
	return figures{nanoseconds: float64(elapsed) / calls, allocations: float64(after.Mallocs-before.Mallocs) / calls}, nil
}

func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
