// Package wide has a type for each feature of a schema that has a cost of its own.
package wide

import (
	"time"

	"github.com/structgen/structgen/bench/internal/workload"
)

//go:generate go tool structgen -type Plan,Blocks,Filters,Scores,Votes,Parts,Contacts -output types_gen.go
//go:generate go tool structgen -schema orders.schema.json -type Orders -output orders_gen.go

// Plan is a list of tagged variants.
type Plan struct {
	Steps []Step `json:"steps"`
}

// Step is a call of one tool.
type Step interface{ isStep() }

// Search looks something up.
type Search struct {
	Tool  string `json:"tool" jsonschema:"const=search"`
	Query string `json:"query" jsonschema:"minLength=1"`
	Limit int    `json:"limit" jsonschema:"minimum=1"`
}

// Edit replaces text in a file.
type Edit struct {
	Tool string `json:"tool" jsonschema:"const=edit"`
	Path string `json:"path"`
	Old  string `json:"old"`
	New  string `json:"new"`
}

// Run starts a program.
type Run struct {
	Tool      string   `json:"tool" jsonschema:"const=run"`
	Program   string   `json:"program"`
	Arguments []string `json:"arguments"`
}

func (Search) isStep() {}
func (Edit) isStep()   {}
func (Run) isStep()    {}

// Blocks is a list of variants that only their keys tell apart.
type Blocks struct {
	Blocks []Block `json:"blocks"`
}

// Block is a part of a page.
type Block interface{ isBlock() }

// Paragraph is running text.
type Paragraph struct {
	Text string `json:"text"`
}

// Image is a picture.
type Image struct {
	File    string `json:"file"`
	Caption string `json:"caption"`
	Width   int    `json:"width"`
}

// Bullets is a list with a heading.
type Bullets struct {
	Heading string   `json:"heading"`
	Points  []string `json:"points"`
}

func (Paragraph) isBlock() {}
func (Image) isBlock()     {}
func (Bullets) isBlock()   {}

// Filters is a list of trees of tagged variants.
type Filters struct {
	Filters []Filter `json:"filters"`
}

// Filter is a condition on a row.
type Filter interface{ isFilter() }

// Equals compares a column with a value.
type Equals struct {
	Op     string `json:"op" jsonschema:"const=equals"`
	Column string `json:"column"`
	Value  string `json:"value"`
}

// Not negates a filter.
type Not struct {
	Op      string `json:"op" jsonschema:"const=not"`
	Operand Filter `json:"operand"`
}

// And joins filters.
type And struct {
	Op       string   `json:"op" jsonschema:"const=and"`
	Operands []Filter `json:"operands"`
}

func (Equals) isFilter() {}
func (Not) isFilter()    {}
func (And) isFilter()    {}

// Scores is one large map.
type Scores struct {
	Scores map[string]float64 `json:"scores"`
}

// Votes has nothing but enums.
type Votes struct {
	Votes []Vote `json:"votes"`
}

// Vote is one classification.
type Vote struct {
	Category workload.Category `json:"category"`
	Severity workload.Severity `json:"severity"`
}

// Parts has a pattern on every string.
type Parts struct {
	Parts []Part `json:"parts"`
}

// Part is an entry in a catalogue.
type Part struct {
	Code    string `json:"code" jsonschema:"pattern=^[A-Z]{3}-[0-9]{4}$"`
	Slug    string `json:"slug" jsonschema:"pattern=^[a-z]+(-[a-z]+)*$"`
	Version string `json:"version" jsonschema:"pattern=^v[0-9]+[.][0-9]+[.][0-9]+$"`
}

// Contacts has a format on every string.
type Contacts struct {
	Contacts []Contact `json:"contacts"`
}

// Contact is an entry in an address book.
type Contact struct {
	ID      string    `json:"id" jsonschema:"format=uuid"`
	Email   string    `json:"email" jsonschema:"format=email"`
	Site    string    `json:"site" jsonschema:"format=uri"`
	Created time.Time `json:"created"`
}
