// Package billing has the types that package gotest imports.
package billing

// Currency is an ISO 4217 code.
type Currency string

// The currencies.
const (
	Euro   Currency = "EUR"
	Dollar Currency = "USD"
)

// Money is an amount in the currency's smallest unit.
type Money struct {
	Cents    int64    `json:"cents"`
	Currency Currency `json:"currency"`
}

type audit struct {
	Auditor string `json:"auditor,omitempty"`
}

// Invoice promotes the fields of a struct that other packages cannot name.
type Invoice struct {
	audit
	Total Money `json:"total"`
}
