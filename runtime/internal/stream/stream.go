// Package stream turns the chunks of a reply into deltas that the generated
// decoder merges into a partial value.
//
// The scanner and the parser of tier 2 run unchanged in a coroutine, which
// pauses whenever it needs a byte that has not arrived. At each pause, the
// nodes that the parser has added are coerced and encoded.
package stream

import (
	"context"
	"iter"
	"strings"

	"github.com/structgen/structgen/runtime/internal/candidate"
	"github.com/structgen/structgen/runtime/internal/pipeline"
	"github.com/structgen/structgen/runtime/internal/syntax"
)

// Delta is a change to the partial value.
type Delta struct {
	JSON       string // for the decoder
	References []any
	IsRestart  bool // it applies to the zero value, since another candidate has begun
	IsRewrite  bool // it changes text that has been decoded before
}

// Stream is a reply that is arriving. Call Close when it has ended.
type Stream struct {
	stages *pipeline.Stages
	text   strings.Builder
	resume func() (struct{}, bool)
	stop   func()

	current    *candidate.Candidate
	nodes      []syntax.Node      // of current
	frames     []frame            // the values of current that are open, from the root inward
	members    map[memberKey]bool // those that have been decoded
	isFinished bool               // current has no more to yield
	hasYielded bool               // for current
	isRewrite  bool
	updatedAt  int // the text's length at the last update
	buffer     []byte
}

// New returns an empty stream. It uses the stages for itself.
func New(stages *pipeline.Stages) *Stream {
	s := &Stream{stages: stages}
	s.resume, s.stop = iter.Pull(func(yield func(struct{}) bool) {
		stages.Source.Wait = func() bool { return yield(struct{}{}) }
		stages.Scanner.Scan()
	})
	return s
}

// Text returns the chunks so far.
func (s *Stream) Text() string { return s.text.String() }

// Close ends the coroutine.
func (s *Stream) Close() {
	s.stages.Budget.Fail(context.Canceled)
	s.stop()
}

// Write appends chunk, and reports whether that changes the partial value.
func (s *Stream) Write(chunk string) (delta Delta, ok bool) {
	s.text.Grow(len(chunk)) // Unlike a plain write, this doubles the capacity.
	s.text.WriteString(chunk)
	s.stages.Source.Text, s.stages.Budget.InputSize = s.text.String(), s.text.Len()
	if _, isRunning := s.resume(); !isRunning {
		return delta, false
	}
	// A delta repeats the path to the innermost value, so a deep one waits for more text.
	const freeDepth = 32
	if s.text.Len()-s.updatedAt < len(s.frames)-freeDepth {
		return delta, false
	}
	if current := s.stages.Scanner.Current(); current != s.current {
		s.current, s.frames, s.isFinished, s.hasYielded = current, s.frames[:0], false, false
		s.members = map[memberKey]bool{}
	}
	s.nodes = s.stages.Coercer.Parser.Snapshot()
	if s.current == nil || s.isFinished || len(s.nodes) == 0 || len(s.frames) == 0 && !s.openRoot() {
		return delta, false
	}
	s.updatedAt, s.isRewrite = s.text.Len(), false
	if s.buffer, ok = s.appendDelta(s.buffer[:0], 0); !ok {
		return delta, false
	}
	delta = Delta{string(s.buffer), s.stages.Coercer.References, !s.hasYielded, s.isRewrite}
	s.hasYielded = true
	return delta, true
}
