// Command bench measures structgen beside other Go decoders and prints the
// tables of docs/performance.md. Run it in its own directory.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"regexp"
	"slices"
	"time"
)

type options struct {
	filter    *regexp.Regexp
	rounds    int
	turn      time.Duration
	documents int
	write     bool
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	o := options{filter: new(regexp.Regexp)}
	flag.TextVar(o.filter, "run", regexp.MustCompile(""), "measure only the cells whose names match this `regexp`, such as Parse/report/compact, Wide/stream or Tool/size")
	flag.IntVar(&o.rounds, "rounds", 11, "how many turns each cell gets; the median counts")
	flag.DurationVar(&o.turn, "turn", 30*time.Millisecond, "the least time for one turn")
	flag.IntVar(&o.documents, "documents", 0, "the most documents in a cell (default: all)")
	flag.BoolVar(&o.write, "write", false, "rewrite the figures in "+pagePath+", and "+chartPath)
	flag.Parse()
	if err := run(o); err != nil {
		log.Fatal(err)
	}
}

func run(o options) error {
	switch {
	case flag.NArg() > 0:
		return fmt.Errorf("unexpected argument %q; choose cells with -run", flag.Arg(0))
	case o.rounds < 1 || o.documents < 0:
		return errors.New("-rounds and -documents must be positive")
	case o.write && (o.filter.String() != "" || o.documents > 0):
		return errors.New("-write needs every cell and document; leave out -run and -documents")
	case o.documents == 0:
		o.documents = math.MaxInt
	}
	measured, err := measureCells(o)
	if err != nil {
		return err
	}
	toolTables, err := measureTools(o.filter)
	if err != nil {
		return err
	}
	tables := slices.DeleteFunc(append(measured.tables(), toolTables...), func(t table) bool { return len(t.rows) == 0 })
	if len(tables) == 0 {
		return fmt.Errorf("no cell matches %q", o.filter)
	}
	tables = append(tables, setupTable(o))
	for _, t := range tables {
		fmt.Println(t.markdown())
	}
	if o.write {
		return writePage(tables, measured.chart())
	}
	return nil
}

func measureCells(o options) (results, error) {
	measured := results{}
	for cells := range groups(o.documents) {
		cells = slices.DeleteFunc(cells, func(c cell) bool { return !o.filter.MatchString(c.name) })
		if len(cells) == 0 {
			continue
		}
		log.Printf("timing %d cells from %s on", len(cells), cells[0].name)
		if err := cells.measure(o.rounds, o.turn, measured); err != nil {
			return nil, err
		}
	}
	return measured, nil
}
