package main

import (
	"math"

	"github.com/structgen/structgen/bench/internal/workload"
)

// results are the figures of one run, by the name of the cell.
type results map[string]figures

// of gives NaN for a cell that was filtered out, and so does all that is computed from it.
func (r results) of(name string) figures {
	if f, ok := r[name]; ok {
		return f
	}
	return figures{math.NaN(), math.NaN(), math.NaN()}
}

// fastest returns the figures of the fastest contender, if all of them were measured.
func (r results) fastest(w parseWorkload, form workload.Form, contenders ...string) figures {
	best := figures{nanoseconds: math.Inf(1)}
	for _, contender := range contenders {
		if f := r.of(parseName(w.name, form, contender)); math.IsNaN(f.nanoseconds) || f.nanoseconds < best.nanoseconds {
			best = f
		}
	}
	return best
}

func (r results) ours(w parseWorkload, form workload.Form) figures { return r.fastest(w, form, ours) }

// lead is how many times faster structgen is than the fastest of the peers.
func (r results) lead(w parseWorkload, form workload.Form, peers ...string) float64 {
	return r.fastest(w, form, peers...).nanoseconds / r.ours(w, form).nanoseconds
}

// recoveryCost compares a broken reply with a clean one in the same layout.
func (r results) recoveryCost(w parseWorkload) float64 {
	return r.ours(w, workload.Broken).nanoseconds / r.ours(w, workload.Indented).nanoseconds
}

// costPerByte is a cell's time per byte as a multiple of another's.
func (r results) costPerByte(name, baseline string) float64 {
	return r.of(name).perByte() / r.of(baseline).perByte()
}

func (f figures) perByte() float64 { return f.nanoseconds / f.bytes }

func geometricMean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += math.Log(value)
	}
	return math.Exp(sum / float64(len(values)))
}
