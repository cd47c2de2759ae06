package main

//go:generate go tool structgen -type TaskResult

// TaskResult is an agent's report on one task.
type TaskResult struct {
	TaskID  string   `json:"taskId"`
	Status  Status   `json:"status"`
	Summary string   `json:"summary" jsonschema:"minLength=1"`
	Retries int      `json:"retries" jsonschema:"minimum=0"`
	Risks   []string `json:"risks,omitempty"`
}

// Status is how a task ended.
type Status string

// The constants make Status an enum.
const (
	Done    Status = "done"
	Blocked Status = "blocked"
)
