// Package limit keeps the time of a parse linear in the size of its input.
package limit

import (
	"context"
	"fmt"
)

const (
	lookaheadFactor = 16
	baseInputSize   = 256 << 10 // added to the input size, so that a short reply is never near the limit
	pollInterval    = 1024      // calls of Charge between checks of the context
)

// Budget counts the work that is not proportional to progress through the input.
type Budget struct {
	Context   context.Context // may be nil
	InputSize int
	// Err is set by the first limit that is exceeded, or to the context's error. It ends the parse.
	Err error

	lookaheadBytes, callCount int64
}

// Charge adds byteCount to the lookahead, and reports whether the parse may continue.
func (b *Budget) Charge(byteCount int) bool {
	b.lookaheadBytes += int64(byteCount)
	if b.callCount++; b.callCount%pollInterval == 0 || byteCount > pollInterval {
		b.poll()
	}
	return b.Err == nil
}

func (b *Budget) poll() {
	if b.Context != nil {
		b.Fail(b.Context.Err())
	}
	if b.lookaheadBytes > lookaheadFactor*(int64(b.InputSize)+baseInputSize) {
		b.Fail(fmt.Errorf("lookahead limit exceeded: scanned %d bytes, limit is %d * (input size %d + %d)",
			b.lookaheadBytes, lookaheadFactor, b.InputSize, baseInputSize))
	}
}

// Fail sets b.Err to err, unless it is already set.
func (b *Budget) Fail(err error) {
	if b.Err == nil {
		b.Err = err
	}
}
