package main

import (
	"fmt"
	"io"
	"time"
)

const progressInterval = 100 * time.Millisecond

// progress is a line on a terminal that is written over as a log is read.
type progress struct {
	w       io.Writer
	enabled bool
	shown   time.Time
	length  int
}

func (p *progress) show(s *summary) {
	if p.enabled && time.Since(p.shown) >= progressInterval {
		line := fmt.Sprintf("%d read: %d clean, %d mended, %d failed", s.Replies, s.Clean, s.Mended, s.Failed)
		fmt.Fprint(p.w, "\r", line)
		p.shown, p.length = time.Now(), len(line)
	}
}

func (p *progress) clear() {
	if p.length > 0 {
		fmt.Fprintf(p.w, "\r%*s\r", p.length, "")
		p.length = 0
	}
}
