package main

import (
	"math"
	"strings"
	"testing"
)

func BenchmarkParse(b *testing.B) {
	for _, w := range workloads {
		benchmark(b, w.cells(w.name, w.documents), "Parse/")
	}
}

func BenchmarkWide(b *testing.B) { benchmark(b, wideCells(math.MaxInt), "Wide/") }

func benchmark(b *testing.B, cells group, prefix string) {
	for _, c := range cells {
		b.Run(strings.TrimPrefix(c.name, prefix), func(b *testing.B) {
			if err := c.verify(); err != nil {
				b.Fatal(err)
			}
			b.SetBytes(int64(c.meanBytes()))
			b.ReportAllocs()
			texts, next := c.texts(), 0
			for b.Loop() {
				if err := c.call(texts[next]); err != nil {
					b.Fatal(err)
				}
				if next++; next == len(texts) {
					next = 0
				}
			}
		})
	}
}
