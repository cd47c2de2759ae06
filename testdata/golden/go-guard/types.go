// Package guard has types that are hard to write down again.
package guard

import (
	"context"
	"io"
	"sync"
	"unsafe"

	"github.com/structgen/structgen/testdata/golden/go-guard/shop"
)

//go:generate go tool structgen -type Cart

// Cart has fields of every kind beside those that are decoded.
type Cart struct {
	Items []shop.Item `json:"items"`
	Owner struct {
		Name string "json:\"name\" note:\"a ` in a tag\""
	} `json:"owner,omitzero"`

	Lock    sync.Mutex                                    `json:"-"`
	Notify  func(context.Context, ...string) (int, error) `json:"-"`
	Done    func() error                                  `json:"-"`
	Updates chan (<-chan int)                             `json:"-"`
	Sink    interface{ io.Closer }                        `json:"-"`
	Handle  unsafe.Pointer                                `json:"-"`
	_       struct{}
}
