package pipeline_test

import (
	"context"
	"errors"
	goruntime "runtime"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/internal/sample"
)

func measureAllocatedBytes(run func()) float64 {
	var before, after goruntime.MemStats
	goruntime.ReadMemStats(&before)
	run()
	goruntime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

func checkGrowth[T any](t *testing.T, parser *runtime.Parser[T], opening, validCore, invalidCore, closing string) {
	for _, core := range []string{validCore, invalidCore} {
		measure := func(depth int) float64 {
			text := strings.Repeat(opening, depth) + core + strings.Repeat(closing, depth)
			return measureAllocatedBytes(func() {
				if report := parser.Explain(text); (report.Err == nil) != (core == validCore) || errors.Is(report.Err, runtime.ErrLimit) {
					t.Errorf("%s at depth %d: got the error %.200v", core, depth, report.Err)
				}
			})
		}
		measure(1) // The first call compiles the rules.
		ratio := measure(900) / measure(90)
		if t.Logf("%s%s: %.1f times the allocation", opening, core, ratio); ratio > 15 {
			t.Errorf("%s%s: ten times the depth allocates %.1f times as much", opening, core, ratio)
		}
	}
}

func TestAllocationIsLinearInDepth(t *testing.T) {
	checkGrowth(t, sample.NestParser, `{"a": 1, "next": `, `{"b": 1}`, `{"b": 1, "c": 1}`, "}")
	checkGrowth(t, sample.SetsParser, "[[], ", "[[]]", "[[], []]", "]")
	checkGrowth(t, sample.BranchParser, `{"a": 1, "next": `, "{}", `{"next": {}}`, "}")
	checkGrowth(t, sample.ChainParser, `{"name": "n", "next": `, "null", `{"name": ""}`, "}")
	checkGrowth(t, sample.ExprParser, `{"of": `, "1", "true", `, "times": 2}`)
}

func TestPatternTimeoutIsPerCall(t *testing.T) {
	item := `"` + strings.Repeat("a", 60) + `!"`
	report := sample.SlowParser.Explain("[" + strings.Repeat(item+",", 29) + item + "]")
	if !errors.Is(report.Err, runtime.ErrLimit) {
		t.Errorf("got %v", report.Err)
	}
}

func TestLargeReplyIsNotRetained(t *testing.T) {
	measureHeap := func() int64 {
		var stats goruntime.MemStats
		goruntime.GC() // One collection leaves the pools in their victim cache.
		goruntime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := measureHeap()
	for _, closing := range []string{"]", ",]"} {
		if _, err := sample.ParseNames(`["` + strings.Repeat(`line\n`, 1<<20) + `"` + closing); err != nil {
			t.Fatal(err)
		}
		if retained := measureHeap() - before; retained > 1<<20 {
			t.Errorf("%d bytes are retained", retained)
		}
	}
}

func TestParseNoticesCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	model := runtime.ModelFunc(func(context.Context, runtime.Request) (runtime.Completion, error) {
		cancel()
		return runtime.Completion{Text: "[" + strings.Repeat("'a',", 10_000) + "]"}, nil
	})
	if names, err := sample.NamesParser.Ask(ctx, model, "go"); !errors.Is(err, context.Canceled) || errors.Is(err, runtime.ErrLimit) {
		t.Errorf("got %d names and the error %v", len(names), err)
	}
}

func TestLookaheadLimit(t *testing.T) {
	if _, err := sample.ParseTree(strings.Repeat("{a: 1 :\n", 50_000)); !errors.Is(err, runtime.ErrLimit) || !strings.Contains(err.Error(), "lookahead") {
		t.Errorf("got %.200v", err)
	}
}
