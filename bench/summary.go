package main

import (
	"math"

	"github.com/structgen/structgen/bench/internal/workload"
)

// summaryTable has a row for each figure whose cells were all measured.
func (r results) summaryTable() table {
	t := table{
		name:    "summary",
		caption: "How many times faster structgen is, from one run. Valid means compact, indented and fenced; a mean is geometric.",
		header:  []string{"Replies", "Beside", "Mean", "Worst", "Worst cell"},
		labels:  2,
	}
	addRow := func(replies, beside string, forms []workload.Form, peers ...string) {
		var ratios []float64
		worst, worstCell := math.Inf(1), ""
		for _, w := range workloads {
			for _, form := range forms {
				ratio := r.lead(w, form, peers...)
				if ratios = append(ratios, ratio); ratio < worst {
					worst, worstCell = ratio, cellName(w.name, string(form))
				}
			}
		}
		if mean := geometricMean(ratios); !math.IsNaN(mean) {
			t.add(replies, beside, times(mean), times(worst), worstCell)
		}
	}
	addRow("valid", "the fastest decoder", cleanForms, plainPeers...)
	addRow("valid, keys shuffled", "the fastest decoder", []workload.Form{workload.Shuffled}, plainPeers...)
	addRow("valid", "the fastest decoder plus a validator", cleanForms, validatingPeers...)
	addRow("broken", "kaptinlin plus sonic", []workload.Form{workload.Broken}, sonicRepaired)
	return t
}
