package main

//go:generate go tool structgen -type Triage -tests

// Triage says who should handle a support ticket, and how soon.
type Triage struct {
	TicketID string `json:"ticketId" structgen:"lineage"`
	Team     Team   `json:"team"`
	// 1 is the most urgent.
	Priority int `json:"priority" jsonschema:"minimum=1,maximum=4"`
	// One line for the team's queue.
	Summary string   `json:"summary" jsonschema:"minLength=1,maxLength=80"`
	Labels  []string `json:"labels,omitempty" jsonschema:"maxItems=5"`
}

// Team is a queue that tickets go to.
type Team string

// The teams.
const (
	Billing  Team = "billing"
	Platform Team = "platform"
	Support  Team = "support"
)
