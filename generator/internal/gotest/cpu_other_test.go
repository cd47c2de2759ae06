//go:build !unix

package gotest

import "time"

// cpuTime is not measured here.
func cpuTime() time.Duration { return 0 }
