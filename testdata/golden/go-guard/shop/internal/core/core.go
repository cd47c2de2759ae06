// Package core is out of reach of the generated code.
package core

// Item is known outside by an alias.
type Item struct {
	SKU string `json:"sku"`
}
