// Package enums has constants that make an enum, and constants that do not.
package enums

//go:generate go tool structgen -type Job,State

// Job uses each.
type Job struct {
	State  State            `json:"state" structgen:"enumalias=finished:done"`
	Phase  State            `json:"phase,omitempty" structgen:"open"`
	Level  Level            `json:"level,omitempty"`
	Counts map[Level]uint16 `json:"counts,omitempty"`
	Mode   Mode             `json:"mode,omitempty"`
}

// State is how far a job has got.
type State string

// The states.
const (
	Queued State = "queued"
	Done   State = "done"
)

// Level is how urgent a job is.
type Level int

// The levels.
const (
	Low Level = iota + 1
	High
)

// Mode is a sum of flags.
type Mode uint

// The flags.
const (
	Read Mode = 1 << iota
	Write
)
