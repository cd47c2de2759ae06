package gotest

import (
	"errors"

	"github.com/structgen/structgen/generator/internal/gotest/billing"
)

// Embedding has each of encoding/json's rules for embedded fields.
type Embedding struct {
	Record
	*Extra
	hidden
	billing.Invoice
	Label
	Contact `json:"contact,omitzero"`
	Title   int `json:"title"`
}

// Record is embedded by value.
type Record struct {
	ID    string `json:"id"`
	Title string `json:"title"` // Embedding has its own.
	Clash string // Extra has one too, so neither counts.
	Owner string // Extra's has a tag, and wins.
}

// Extra is embedded by pointer.
type Extra struct {
	*Deep
	Clash   string
	Manager string `json:"Owner,omitempty"`
}

// Deep is two pointers down.
type Deep struct {
	Depth int `json:"depth,omitempty"`
}

type hidden struct {
	Promoted bool `json:"promoted,omitempty"`
}

// Tree refers to itself in each way that Go allows.
type Tree struct {
	Value    int             `json:"value"`
	Next     *Tree           `json:"next"`
	Children []Tree          `json:"children,omitempty"`
	Named    map[string]Tree `json:"named,omitempty"`
	Nest     Nest            `json:"nest,omitempty"`
	Index    Index           `json:"index,omitempty"`
}

// Nest is a list of itself.
type Nest []Nest

// Index is a map of itself.
type Index map[string]Index

// Page is generic.
type Page[T any] struct {
	Items []T      `json:"items"`
	Next  *Page[T] `json:"next"`
}

// Pair has two type parameters.
type Pair[K comparable, V any] struct {
	Key   K `json:"key"`
	Value V `json:"value"`
}

// Orders is a root that is an alias of an instance.
type Orders = Page[Pair[Status, Page[billing.Money]]]

// Prices is a root that is a map.
type Prices map[billing.Currency][]billing.Money

// Drawing holds unions.
type Drawing struct {
	Main   Shape   `json:"main"`
	Others []Shape `json:"others,omitempty"`
	Cover  Shape   `json:"cover,omitempty"`
}

// Shape is a union.
type Shape interface{ isShape() }

// Circle is a variant by value.
type Circle struct {
	Kind   string  `json:"kind" jsonschema:"const=circle"`
	Radius float64 `json:"radius" jsonschema:"minimum=0"`
}

// Group is a variant by pointer, and holds the union again.
type Group struct {
	Kind    string  `json:"kind" jsonschema:"const=group"`
	Members []Shape `json:"members"`
}

// Caption is a variant that is no object.
type Caption string

// Path is a variant that is a list.
type Path []int

func (Circle) isShape()  {}
func (*Group) isShape()  {}
func (Caption) isShape() {}
func (Path) isShape()    {}

// Booking is a root that is a list, with a Validate method at each depth.
type Booking []Stay

// Validate limits the length.
func (b Booking) Validate() error { return check(len(b) <= 2, errTooLong) }

// Stay is part of a Booking.
type Stay struct {
	From   Night           `json:"from"`
	To     *Night          `json:"to"`
	Guests map[Night]Night `json:"guests,omitempty"`
	// Moved is a reply that holds the booking that this one replaces.
	Moved string `json:"moved,omitempty" jsonschema:"enum=[],enum=none"`
}

// Validate calls the parser that calls it, which must not be an initialisation cycle.
func (s *Stay) Validate() error {
	if s.Moved != "" {
		_, err := ParseBooking(s.Moved)
		return err
	}
	return check(s.To == nil || s.From <= *s.To, errBackwards)
}

// Night is a number with a check of its own.
type Night int

// Validate refuses one value.
func (n Night) Validate() error { return check(n != 100, errClosed) }

var (
	errTooLong   = errors.New("too many stays")
	errBackwards = errors.New("ends before it starts")
	errClosed    = errors.New("closed on that night")
)

func check(holds bool, otherwise error) error {
	if holds {
		return nil
	}
	return otherwise
}

// relaxed is unexported, and has the options of the structgen tag.
type relaxed struct {
	TaskID   string    `json:"taskId" structgen:"nolineage"`
	Ticket   string    `json:"ticket,omitempty" structgen:"lineage,alias=issue"`
	Status   Status    `json:"status,omitempty" structgen:"enumalias=wip:in_progress"`
	Previous *Status   `json:"previous"`
	Revenue  *int64    `json:"revenue" structgen:"grouped" jsonschema:"minimum=1"`
	Costs    []float64 `json:"costs,omitempty" structgen:"grouped"`
	Staff    int       `json:"staff,omitempty"`
}
