// Package sample has generated parsers for the tests of the runtime.
package sample

import (
	"encoding/json"
	"errors"
	"net/netip"
	"strings"
	"time"
)

//go:generate go tool structgen -type Answer,Order,Names,Items,Counts,Status,Facts,Indexes,Wordy,Tree,Numbers,Odd,Quiz,Task,File,Chain
//go:generate go tool structgen -output schemas_gen.go -schema schemas.yaml#/definitions/Action -schema schemas.yaml#/definitions/Expr -schema schemas.yaml#/definitions/Rules -schema schemas.yaml#/definitions/Either -schema schemas.yaml#/definitions/Nest -schema schemas.yaml#/definitions/Sets -schema schemas.yaml#/definitions/Branch -schema schemas.yaml#/definitions/Slow -schema schemas.yaml#/definitions/Checked -schema schemas.yaml#/definitions/Page

// Answer is two strings.
type Answer struct {
	Reasoning string `json:"reasoning"`
	Answer    string `json:"answer"`
}

// Order has one of each common thing.
type Order struct {
	Customer string         `json:"customer"`
	Status   Status         `json:"status"`
	Total    float64        `json:"total"`
	Paid     bool           `json:"paid"`
	Tags     []string       `json:"tags,omitempty"`
	Items    []Item         `json:"line_items,omitempty"`
	Address  *Address       `json:"address,omitempty"`
	Stock    map[string]int `json:"stock,omitempty"`
	Note     string         `json:"note,omitempty"`
}

// Item is a line of an order.
type Item struct {
	Title string `json:"title"`
	Count int    `json:"count" jsonschema:"minimum=0"`
}

// Address is nested in an order.
type Address struct {
	Street string `json:"street"`
	City   string `json:"city"`
}

// Status is an enum.
type Status string

// The values of Status.
const (
	Open    Status = "open"
	OnHold  Status = "on_hold"
	Shipped Status = "shipped"
)

// Names is an array of strings.
type Names []string

// Items is an array of objects.
type Items []Item

// Counts is a map.
type Counts map[string]int

// Indexes is an array of numbers.
type Indexes []int

// Wordy has keys that differ only far from their start.
type Wordy struct {
	First  int `json:"a_key_that_goes_on_for_well_over_32_bytes_1"`
	Second int `json:"a_key_that_goes_on_for_well_over_32_bytes_2,omitempty"`
	Third  int `json:"a_key_that_goes_on_for_well_over_32_bytes_and_for_over_56_too,omitempty"`
	Limit  int `json:"limit" jsonschema:"default=5"`
}

// Facts has only an array.
type Facts struct {
	Facts []string `json:"facts"`
}

// Quiz has the opt-ins.
type Quiz struct {
	Choice  string   `json:"choice" jsonschema:"enum=A,enum=B,enum=C" structgen:"enumprefix"`
	Unit    string   `json:"unit,omitempty" jsonschema:"enum=mW,enum=kW,enum=watt" structgen:"enumalias=W:watt"`
	Sources []string `json:"sources,omitempty" structgen:"wrapsingle"`
	Levels  []Status `json:"levels,omitempty"`
}

// Task has lineage, and a default.
type Task struct {
	TaskID string                    `json:"taskId"`
	Title  string                    `json:"title"`
	DryRun bool                      `json:"dry_run" jsonschema:"default=false"`
	Parts  map[string]Item           `json:"parts,omitempty"`
	Grid   map[string]map[string]int `json:"grid,omitempty"`
}

// File holds a text.
type File struct {
	Path    string `json:"path"`
	Content string `json:"content"`
}

// Chain is recursive, and has a hook at each level.
type Chain struct {
	Name string `json:"name"`
	Next *Chain `json:"next"`
}

// Validate trims the name, and rejects an empty one.
func (c *Chain) Validate() error {
	if c.Name = strings.TrimSpace(c.Name); c.Name == "" {
		return errors.New("the name is empty")
	}
	return nil
}

// Tree is recursive.
type Tree struct {
	Name     string `json:"name"`
	Children []Tree `json:"children,omitempty"`
	Data     any    `json:"data,omitempty"`
}

// Numbers has arrays of each sort of number.
type Numbers struct {
	Floats []float64 `json:"floats,omitempty"`
	Small  []float32 `json:"small,omitempty"`
	Ints   []int64   `json:"ints,omitempty"`
	Uints  []uint64  `json:"uints,omitempty"`
	Bytes  []int8    `json:"bytes,omitempty"`
	Ranks  []int16   `json:"ranks,omitempty" jsonschema:"minimum=-3,maximum=5"`
	Shares []float64 `json:"shares,omitempty" jsonschema:"minimum=0,maximum=0.5"`
}

// Odd has the types that are not read directly.
type Odd struct {
	Raw     json.RawMessage `json:"raw,omitempty"`
	Exact   json.Number     `json:"exact,omitempty"`
	Data    []byte          `json:"data,omitempty"`
	When    *time.Time      `json:"when,omitempty"`
	Host    *netip.Addr     `json:"host,omitempty"`
	ID      int64           `json:"id,omitempty,string"`
	ByYear  map[int]string  `json:"byYear,omitempty"`
	ByState map[Status]bool `json:"byState,omitempty"`
	Pair    *[2]int         `json:"pair,omitempty"`
	Visits  int             `json:"visits,omitempty" structgen:"grouped,alias=hits"`
	Span    *Span           `json:"span,omitempty"`
	Size    Size            `json:"size,omitempty" jsonschema:"anyof_type=number;string;boolean;array;object;null"`
}

// Span checks itself.
type Span struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// Validate rejects a span that runs backward.
func (s Span) Validate() error {
	if s.From > s.To {
		return errors.New("it runs backward")
	}
	return nil
}

// Size decodes itself: it is the length of its JSON.
type Size int

// UnmarshalJSON counts the bytes.
func (s *Size) UnmarshalJSON(data []byte) error {
	*s = Size(len(data))
	return nil
}
