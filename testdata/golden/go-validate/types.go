// Package validate has Validate methods at two depths.
package validate

import "errors"

//go:generate go tool structgen -type Plan

// Plan may quote an earlier one.
type Plan struct {
	Spans   []Span `json:"spans"`
	Earlier string `json:"earlier,omitempty"`
}

// Validate uses the parser that calls it.
func (p Plan) Validate() error {
	if p.Earlier == "" {
		return nil
	}
	_, err := ParsePlan(p.Earlier)
	return err
}

// Span is a range of days.
type Span struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// Validate checks what no tag can.
func (s *Span) Validate() error {
	if s.To < s.From {
		return errors.New("the span ends before it starts")
	}
	return nil
}
