package main

import (
	"slices"

	"github.com/structgen/structgen/bench/internal/workload"
	"github.com/structgen/structgen/runtime"
)

// parseWorkload is one kind of document on which structgen meets its peers.
type parseWorkload struct {
	name, title string
	documents   int
	cells       func(name string, documents int) group
}

var (
	labels  = parseWorkload{"label", "150 B label", 4096, parseCells(workload.LabelParser, workload.DrawLabel)}
	reports = parseWorkload{"report", "1.5 KB report", 2048, parseCells(workload.ReportParser, workload.DrawReport)}
)

var workloads = []parseWorkload{
	labels,
	reports,
	{"numbers", "8 KB of numbers", 256, parseCells(workload.SeriesParser, workload.DrawSeries)},
	{"records", "100 KB of records", 14, parseCells(workload.RecordsParser, workload.RecordsOf(100_000))},
	{"code", "32 KB code string", 56, parseCells(workload.PatchParser, workload.PatchOf(32_000))},
}

var (
	cleanForms = []workload.Form{workload.Compact, workload.Indented, workload.Fenced}
	validForms = append(slices.Clone(cleanForms), workload.Shuffled)
	allForms   = append(slices.Clone(validForms), workload.Broken)

	validContenders = slices.Concat([]string{ours}, plainPeers, validatingPeers)
)

func parseName(workloadName string, form workload.Form, contender string) string {
	return cellName("Parse", workloadName, string(form), contender)
}

func parseCells[T any](parser *runtime.Parser[T], source workload.Source[T]) func(string, int) group {
	return func(name string, documents int) (cells group) {
		decoders := contenders(parser)
		for _, form := range allForms {
			texts, entrants := lazyTexts(source, documents, form), validContenders
			if form == workload.Broken {
				entrants = []string{ours, sonicRepaired}
			}
			for _, contender := range entrants {
				decode := decoders[contender]
				if form == workload.Fenced && contender != ours {
					decode = afterCut(decode)
				}
				cells = append(cells, newCell(parseName(name, form, contender), texts, source, decode))
			}
		}
		return cells
	}
}
