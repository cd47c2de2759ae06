package workload

import (
	"fmt"
	"math/rand/v2"
	"strconv"
)

// DrawCategory draws any category.
func DrawCategory(r *rand.Rand) Category { return Pick(r, Billing, Bug, Feature, Account, Shipping) }

// DrawSeverity draws any severity.
func DrawSeverity(r *rand.Rand) Severity { return Pick(r, Low, Medium, High, Critical) }

// DrawLabel draws a label of about 150 bytes.
func DrawLabel(r *rand.Rand) Label {
	return Label{
		ID:         fmt.Sprintf("msg-%d", r.IntN(1_000_000)),
		Category:   DrawCategory(r),
		Confidence: Decimal(r, 1, 2),
		Priority:   Between(r, 1, 5),
		Urgent:     r.IntN(3) == 0,
		Reason:     Words(r, 5, 11),
	}
}

// DrawReport draws a report of about 1.5 KB.
func DrawReport(r *rand.Rand) Report {
	report := Report{
		TaskID:    fmt.Sprintf("task-%06x", r.IntN(1<<24)),
		Title:     Words(r, 4, 9),
		Severity:  DrawSeverity(r),
		Summary:   sentence(r) + " " + sentence(r) + "\n\n" + sentence(r),
		Approved:  r.IntN(2) == 0,
		Findings:  List(r, 2, 5, drawFinding),
		NextSteps: List(r, 2, 4, sentence),
		Tags:      drawTags(r),
		Effort:    Effort{Hours: Decimal(r, 40, 1), Confidence: Decimal(r, 1, 2)},
	}
	if r.IntN(2) == 0 {
		report.Effort.Owner = new(Word(r) + "-team")
	}
	return report
}

func drawFinding(r *rand.Rand) Finding {
	finding := Finding{
		Severity: DrawSeverity(r),
		Location: Location{File: Path(r), Line: Between(r, 1, 1500)},
		Message:  sentence(r),
	}
	if r.IntN(2) == 0 {
		finding.Suggestion = sentence(r)
	}
	return finding
}

func drawTags(r *rand.Rand) []string {
	if r.IntN(4) == 0 {
		return nil
	}
	return List(r, 1, 4, Word)
}

// DrawSeries draws about 8 KB of numbers.
func DrawSeries(r *rand.Rand) Series {
	return Series{
		Name:     Words(r, 2, 3),
		Complete: r.IntN(2) == 0,
		Values:   Fill(r, 5500, drawFloat),
		Counts:   Fill(r, 2450, func(r *rand.Rand) int64 { return r.Int64N(Pick[int64](r, 10, 100, 1000, 1e5, 1e9, 1e13)) }),
	}
}

// drawFloat mostly gives the short decimals that a model writes, and sometimes what it copies from a program.
func drawFloat(r *rand.Rand) float64 {
	sign := Pick(r, 1.0, 1, -1)
	switch n := r.IntN(50); {
	case n == 0:
		return sign * float64(Between(r, 1, 999)) / 1e10
	case n < 6:
		return sign * r.Float64()
	}
	return sign * Decimal(r, Pick(r, 1.0, 10, 100, 10_000), Between(r, 1, 6))
}

// Decimal draws a positive number up to limit, with at most the given decimal places.
func Decimal(r *rand.Rand, limit float64, places int) float64 {
	for {
		text := strconv.FormatFloat(r.Float64()*limit, 'f', places, 64)
		if value := must(strconv.ParseFloat(text, 64)); value > 0 {
			return value
		}
	}
}

// RecordsOf draws about size bytes of records.
func RecordsOf(size int) Source[Records] {
	return func(r *rand.Rand) Records {
		return Records{Source: Path(r), Items: Fill(r, size, drawRecord)}
	}
}

func drawRecord(r *rand.Rand) Record {
	language := Pick(r, languages...)
	return Record{
		ID:       Between(r, 1, 999_999),
		Name:     language.words(r, 2, 3),
		Category: DrawCategory(r),
		Price:    Decimal(r, 500, 2),
		InStock:  r.IntN(4) > 0,
		Comment:  language.words(r, 6, 20),
		Tags:     drawTags(r),
	}
}

// PatchOf draws a source file that takes about size bytes as JSON.
func PatchOf(size int) Source[Patch] {
	return func(r *rand.Rand) Patch {
		return Patch{Path: Path(r), Language: "go", Content: code(r, size), Create: r.IntN(2) == 0}
	}
}
