// Package workload draws values from a seeded generator and writes them as
// the replies that the benchmarks parse.
package workload

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
)

// Source draws one value.
type Source[T any] func(*rand.Rand) T

// Value returns the value of document i, which is the same in every run.
func (s Source[T]) Value(i int) T {
	return s(rand.New(rand.NewPCG(1, uint64(i))))
}

// Texts returns the first n documents in one form.
func (s Source[T]) Texts(n int, form Form) []string {
	texts := make([]string, n)
	for i := range texts {
		texts[i] = form.write(readTree(marshal(s.Value(i))), i)
	}
	return texts
}

// Fill draws items until they take about size bytes as compact JSON.
func Fill[T any](r *rand.Rand, size int, draw Source[T]) []T {
	var items []T
	for size > 0 {
		item := draw(r)
		items = append(items, item)
		size -= len(marshal(item)) + len(",")
	}
	return items
}

// List draws from least to most items.
func List[T any](r *rand.Rand, least, most int, draw Source[T]) []T {
	items := make([]T, Between(r, least, most))
	for i := range items {
		items[i] = draw(r)
	}
	return items
}

// Pick draws one of the choices.
func Pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// Between draws an integer from least to most, both included.
func Between(r *rand.Rand, least, most int) int { return least + r.IntN(most-least+1) }

// marshal leaves < and & as they are, as a model does.
func marshal[T any](value T) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return must(bytes.TrimSpace(out.Bytes()), err)
}

// must is for calls that fail only if this package is wrong, since it makes its own input.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
