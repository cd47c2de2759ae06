package main

import (
	"context"
	"errors"
)

type checked struct {
	Context    []withContext  `json:"context,omitempty"`
	Variadic   withOptions    `json:"variadic,omitempty"`
	Bool       *withBool      `json:"bool"`
	Pair       withPair       `json:"pair,omitempty"`
	List       withList       `json:"list,omitempty"`
	Pointer    withPointer    `json:"pointer,omitempty"`
	Collection withCollection `json:"collection,omitempty"`
}

type (
	withContext    struct{ N int }
	withOptions    int
	withBool       int
	withPair       int
	withList       int
	withPointer    int
	withCollection int
	fieldError     struct{}
	fieldErrors    map[string]string
)

func (*fieldError) Error() string { return "negative" }
func (fieldErrors) Error() string { return "negative" }

func checkSign[T ~int](n T) error {
	if n < 0 {
		return errors.New("negative")
	}
	return nil
}

// Validate uses its own parser, which must not be an initialization cycle.
func (v *withContext) Validate(ctx context.Context) error {
	_, err := parseChecked("{}")
	return errors.Join(err, ctx.Err(), checkSign(v.N))
}

func (v withOptions) Validate(...string) error { return checkSign(v) }
func (v withBool) Validate() bool              { return v >= 0 }
func (v withPair) Validate() (bool, error)     { return v != 0, checkSign(v) }
func (v withList) Validate() []error           { return []error{checkSign(v)} }

func (v withPointer) Validate() *fieldError {
	if v < 0 {
		return &fieldError{}
	}
	return nil
}

func (v withCollection) Validate() fieldErrors {
	if v < 0 {
		return fieldErrors{"value": "negative"}
	}
	return fieldErrors{}
}
