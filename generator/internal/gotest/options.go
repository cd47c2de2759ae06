package gotest

import (
	"encoding/json/jsontext"
	"errors"
	"strings"
)

// Options has the tag options and interfaces that Go 1.27 added to encoding/json.
type Options struct {
	Celsius float64     `json:"temp°C"`
	Price   int         `json:"price€,omitzero"`
	Name    string      `json:"नाम"`
	ID      string      `json:"id,omitempty,case:strict"`
	Label   string      `json:"label,omitempty,case:ignore"`
	Window  Window      `json:",embed"`
	Cursor  *Cursor     `json:",embed"`
	Code    UpperCase   `json:"code"`
	Codes   []UpperCase `json:"codes,omitempty"`
}

// Window is embedded by value.
type Window struct {
	Width int `json:"width"`
}

// Cursor is embedded through a pointer.
type Cursor struct {
	After string `json:"after,omitempty"`
}

// UpperCase has both JSON unmarshalers, of which UnmarshalJSONFrom takes precedence.
type UpperCase string

// UnmarshalJSONFrom reads a string and converts it to upper case.
func (u *UpperCase) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	token, err := decoder.ReadToken()
	if err != nil {
		return err
	}
	if token.Kind() != jsontext.KindString {
		return errors.New("expected a string")
	}
	*u = UpperCase(strings.ToUpper(token.String()))
	return nil
}

// UnmarshalJSON must not be called.
func (*UpperCase) UnmarshalJSON([]byte) error { return errors.ErrUnsupported }

// Extensible keeps its undeclared members.
type Extensible struct {
	Width  int            `json:"width"`
	Others map[string]int `json:",embed"`
}
