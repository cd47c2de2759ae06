package main

import (
	"github.com/structgen/structgen/bench/internal/wide"
	"github.com/structgen/structgen/bench/internal/workload"
	"github.com/structgen/structgen/runtime/extract"
)

// size is a length of document in the wide table.
type size struct {
	name             string
	bytes, documents int
}

var (
	small = size{"small", 1400, 512} // lists overshoot by half an item
	large = size{"large", 100_000, 7}
	huge  = size{"huge", 1_000_000, 2}

	twoSizes = []size{small, large}
	allSizes = []size{small, large, huge}
)

// feature is a row of the wide table.
type feature struct {
	name, title string
	sizes       []size
	baseline    string // the plain parse that it is compared with
	cell        cellMaker
}

type cellMaker func(name string, bytes, documents int) cell

const (
	plainRecords  = "plain-records"
	plainString   = "plain-string"
	streamRecords = "stream-records"
	streamString  = "stream-string"
)

var features = []feature{
	{plainRecords, "Parse, records", allSizes, plainRecords, onRecords(workload.Compact, parse(workload.RecordsParser))},
	{plainString, "Parse, one string", allSizes, plainString, on(workload.PatchOf, workload.Compact, parse(workload.PatchParser))},
	{"union-tag-first", "Union, tag first", twoSizes, plainRecords, on(wide.PlanOf, workload.Compact, parse(wide.PlanParser))},
	{"union-tag-last", "Union, tag last", twoSizes, plainRecords, on(wide.PlanOf, workload.Reversed, parse(wide.PlanParser))},
	{"union-untagged", "Union, no tag", twoSizes, plainRecords, on(wide.BlocksOf, workload.Compact, parse(wide.BlocksParser))},
	{"union-nested-first", "Unions six deep, tags first", twoSizes, plainRecords, on(wide.FiltersOf, workload.Compact, parse(wide.FiltersParser))},
	{"union-nested-last", "Unions six deep, tags last", twoSizes, plainRecords, on(wide.FiltersOf, workload.Reversed, parse(wide.FiltersParser))},
	{"map", "Map", twoSizes, plainRecords, on(wide.ScoresOf, workload.Compact, parse(wide.ScoresParser))},
	{"enums", "Enums", twoSizes, plainRecords, on(wide.VotesOf, workload.Compact, parse(wide.VotesParser))},
	{"patterns", "Patterns", twoSizes, plainRecords, on(wide.PartsOf, workload.Compact, parse(wide.PartsParser))},
	{"formats", "Formats", twoSizes, plainRecords, on(wide.ContactsOf, workload.Compact, parse(wide.ContactsParser))},
	{"fallback", "Fallback keywords", twoSizes, plainRecords, on(wide.OrdersOf, workload.Compact, parse(wide.OrdersParser))},
	{"failure-last", "Failure, last item invalid", twoSizes, plainRecords, invalidCell(1)},
	{"failure-every", "Failure, every item invalid", twoSizes, plainRecords, invalidCell(everyItem)},
	{"failure-cut", "Failure, reply cut off", twoSizes, plainRecords, cutOffCell},
	{"explain-clean", "Explain, clean", twoSizes, plainRecords, onRecords(workload.Compact, explain)},
	{"explain-broken", "Explain, broken", twoSizes, plainRecords, onRecords(workload.Broken, explain)},
	{"all", "All, JSON Lines of labels", twoSizes, plainRecords, linesCell},
	{"ask", "Ask, with a stub model", twoSizes, plainRecords, onRecords(workload.Compact, ask)},
	{"extract-first", "extract.First, fenced", twoSizes, plainRecords, untypedCell(workload.Fenced, extract.First)},
	{"extract-for-keys", "extract.ForKeys, fenced", twoSizes, plainRecords, untypedCell(workload.Fenced, extractForKeys)},
	{"extract-mend", "extract.Mend, broken", twoSizes, plainRecords, untypedCell(workload.Uncommented, extractWithFixes)},
	{streamRecords, "Stream, records", allSizes, plainRecords, onRecords(workload.Compact, stream(workload.RecordsParser))},
	{streamString, "Stream, one string", allSizes, plainString, on(workload.PatchOf, workload.Compact, stream(workload.PatchParser))},
}

func wideName(featureName string, s size) string { return cellName("Wide", featureName, s.name) }

func wideCells(maxDocuments int) (cells group) {
	for _, f := range features {
		for _, s := range f.sizes {
			cells = append(cells, f.cell(wideName(f.name, s), s.bytes, min(s.documents, maxDocuments)))
		}
	}
	return cells
}

func on[T any](sourceOf func(bytes int) workload.Source[T], form workload.Form, decode decoder[T]) cellMaker {
	return func(name string, bytes, documents int) cell {
		source := sourceOf(bytes)
		return newCell(name, lazyTexts(source, documents, form), source, decode)
	}
}

func onRecords(form workload.Form, decode decoder[workload.Records]) cellMaker {
	return on(workload.RecordsOf, form, decode)
}
