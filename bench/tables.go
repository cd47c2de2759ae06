package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/klauspost/cpuid/v2"

	"github.com/structgen/structgen/bench/internal/workload"
)

func (r results) tables() []table {
	return []table{r.timeTable(), r.allocationTable(), r.brokenTable(), r.wideTable(), r.summaryTable()}
}

func (r results) timeTable() table {
	t := table{
		name:    "times",
		caption: "Time per document. The last two columns say how many times faster structgen is than the fastest peer that only decodes, and than the fastest that also validates.",
		header:  slices.Concat([]string{"Workload", "Form", "Bytes"}, validContenders, []string{"vs. decoding", "vs. validating"}),
		labels:  2,
	}
	for _, w := range workloads {
		for _, form := range validForms {
			row := []string{w.name, string(form), number(r.ours(w, form).bytes, "")}
			for _, contender := range validContenders {
				row = append(row, duration(r.fastest(w, form, contender).nanoseconds))
			}
			t.add(append(row, times(r.lead(w, form, plainPeers...)), times(r.lead(w, form, validatingPeers...)))...)
		}
	}
	return t
}

func (r results) allocationTable() table {
	t := table{
		name:    "allocations",
		caption: "Allocations per compact document.",
		header:  append([]string{"Workload"}, validContenders...),
		labels:  1,
	}
	for _, w := range workloads {
		row := []string{w.name}
		for _, contender := range validContenders {
			row = append(row, count(r.fastest(w, workload.Compact, contender).allocations))
		}
		t.add(row...)
	}
	return t
}

func (r results) brokenTable() table {
	t := table{
		name:    "broken",
		caption: "Time per broken document, and structgen's time as a multiple of its own on the same value, clean and indented.",
		header:  []string{"Workload", "Bytes", ours, "Allocations", sonicRepaired, "Times faster", "Of clean time"},
		labels:  1,
	}
	for _, w := range workloads {
		own, peer := r.ours(w, workload.Broken), r.fastest(w, workload.Broken, sonicRepaired)
		t.add(w.name, number(own.bytes, ""), duration(own.nanoseconds), count(own.allocations), duration(peer.nanoseconds),
			times(r.lead(w, workload.Broken, sonicRepaired)), times(r.recoveryCost(w)))
	}
	return t
}

func (r results) wideTable() table {
	t := table{
		name:    "wide",
		caption: "Time per call and per byte, and the time per byte as a multiple of a plain parse of like size.",
		header:  []string{"Feature", "Cell", "Bytes", "Per call", "Per byte", "Of plain", "Allocations"},
		labels:  2,
	}
	for _, f := range features {
		for _, s := range f.sizes {
			name := wideName(f.name, s)
			own := r.of(name)
			t.add(f.title, cellName(f.name, s.name), number(own.bytes, ""), duration(own.nanoseconds), duration(own.perByte()),
				times(r.costPerByte(name, wideName(f.baseline, s))), count(own.allocations))
		}
	}
	return t
}

var peerModules = []string{
	"github.com/bytedance/sonic",
	"github.com/goccy/go-json",
	"github.com/santhosh-tekuri/jsonschema/v5",
	"github.com/kaptinlin/jsonrepair",
}

func setupTable(o options) table {
	t := table{name: "setup", caption: "The run that gave these figures.", header: []string{"Part", "Version or setting"}, labels: 2}
	t.add("Processor", fmt.Sprintf("%s (family %d, model %d), GOMAXPROCS=%d", cpuid.CPU.BrandName, cpuid.CPU.Family, cpuid.CPU.Model, runtime.GOMAXPROCS(0)))
	t.add("Go", fmt.Sprintf("%s %s/%s", runtime.Version(), runtime.GOOS, runtime.GOARCH))
	t.add("Rounds", fmt.Sprintf("%d, with turns of at least %s", o.rounds, o.turn))
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range info.Deps {
			if slices.Contains(peerModules, module.Path) {
				t.add(module.Path, module.Version)
			}
		}
	}
	return t
}
