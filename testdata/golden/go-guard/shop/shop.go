// Package shop exports a type of its internal package.
package shop

import "github.com/structgen/structgen/testdata/golden/go-guard/shop/internal/core"

// Item is for sale.
type Item = core.Item
