// Package review has an everyday struct.
package review

import "time"

//go:generate go tool structgen -type Review

// Review is a verdict on a pull request.
type Review struct {
	TaskID  string  `json:"taskId"`
	Verdict Verdict `json:"verdict"`
	// Summary says why, in one sentence.
	Summary  string         `json:"summary" jsonschema:"minLength=1"`
	Score    uint8          `json:"score" jsonschema:"maximum=10,default=5"`
	Findings []Finding      `json:"findings"`
	Due      *time.Time     `json:"due,omitempty"`
	Lines    map[string]int `json:"lines,omitempty" structgen:"grouped"`
}

// Finding is one remark.
type Finding struct {
	File    string    `json:"file" structgen:"alias=path"`
	Replies []Finding `json:"replies,omitempty"`
}

// Verdict is what should happen next.
type Verdict string

// The verdicts.
const (
	Approve Verdict = "approve"
	Revise  Verdict = "needs_work" // Something must change first.
)
