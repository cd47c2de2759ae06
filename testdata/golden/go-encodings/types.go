// Package encodings has types that JSON writes in a form of their own.
package encodings

import (
	"encoding/json"
	"math/big"
	"net/netip"
	"time"
)

//go:generate go tool structgen -type Probe

// Probe has one of each.
type Probe struct {
	Host    netip.Addr      `json:"host"`
	Serial  int64           `json:"serial,string,omitempty"`
	Timeout time.Duration   `json:"timeout,omitempty"`
	Payload []byte          `json:"payload,omitempty"`
	Point   [2]float32      `json:"point,omitzero"`
	Total   *big.Int        `json:"total,omitempty"`
	Price   json.Number     `json:"price,omitempty"`
	Raw     json.RawMessage `json:"raw,omitempty"`
	Extra   any             `json:"extra,omitempty"`
}
