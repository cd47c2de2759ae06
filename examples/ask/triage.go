package main

//go:generate go tool structgen -type Triage

// Triage is the first assessment of a bug report.
type Triage struct {
	TaskID   string   `json:"taskId"`                     // The run that asked for it.
	Ticket   string   `json:"ticket" structgen:"lineage"` // The report's number.
	Severity Severity `json:"severity"`
	Summary  string   `json:"summary" jsonschema:"minLength=1"`
}

// Severity is how soon a bug must be fixed.
type Severity string

// The constants make Severity an enum.
const (
	Low  Severity = "low"
	High Severity = "high"
)
