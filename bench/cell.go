package main

import (
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/structgen/structgen/bench/internal/workload"
)

// cell is one thing to time: one call, over one set of documents.
type cell struct {
	name  string
	texts func() []string
	call  func(text string) error
	// check compares the result of the last call with what document i holds.
	check func(i int) error
}

// group is the cells that are interleaved, because their times are compared.
type group []cell

// decoder fills a value that is already on the heap, which spares the peers an allocation.
type decoder[T any] func(text string, v *T) error

func cellName(parts ...string) string { return strings.Join(parts, "/") }

func newCell[T any](name string, texts func() []string, want workload.Source[T], decode decoder[T]) cell {
	got := new(T)
	return cell{
		name:  name,
		texts: texts,
		call: func(text string) error {
			var zero T
			*got = zero
			return decode(text, got)
		},
		check: func(i int) error {
			if want := want.Value(i); !reflect.DeepEqual(*got, want) {
				return difference(fmt.Sprintf("%+v", *got), fmt.Sprintf("%+v", want))
			}
			return nil
		},
	}
}

func difference(got, want string) error {
	same := 0
	for same < min(len(got), len(want)) && got[same] == want[same] {
		same++
	}
	from := max(0, same-40)
	return fmt.Errorf("got …%.100q, want …%.100q", got[from:], want[from:])
}

// lazyTexts writes the documents only for a cell that is run.
func lazyTexts[T any](source workload.Source[T], n int, form workload.Form) func() []string {
	return sync.OnceValue(func() []string { return source.Texts(n, form) })
}

// verify checks the result for every document, and so warms the cell up.
func (c cell) verify() error {
	for i, text := range c.texts() {
		err := c.call(text)
		if err == nil {
			err = c.check(i)
		}
		if err != nil {
			return fmt.Errorf("%s: document %d: %w", c.name, i, err)
		}
	}
	return nil
}

func (c cell) meanBytes() float64 {
	total := 0
	for _, text := range c.texts() {
		total += len(text)
	}
	return float64(total) / float64(len(c.texts()))
}
