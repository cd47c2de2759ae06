package workload

//go:generate go tool structgen -type Label,Report,Series,Records,Patch -output types_gen.go

// Label classifies one message. It is flat, and its strings need no escapes.
type Label struct {
	ID         string   `json:"id" jsonschema:"minLength=1,maxLength=32"`
	Category   Category `json:"category"`
	Confidence float64  `json:"confidence" jsonschema:"minimum=0,maximum=1"`
	Priority   int      `json:"priority" jsonschema:"minimum=1,maximum=5"`
	Urgent     bool     `json:"urgent"`
	Reason     string   `json:"reason" jsonschema:"minLength=1,maxLength=200"`
}

// Category is what a message is about.
type Category string

// The categories.
const (
	Billing  Category = "billing"
	Bug      Category = "bug"
	Feature  Category = "feature_request"
	Account  Category = "account"
	Shipping Category = "shipping"
)

// Report is the review of one change.
type Report struct {
	TaskID    string    `json:"taskId" jsonschema:"minLength=1"`
	Title     string    `json:"title" jsonschema:"minLength=1,maxLength=120"`
	Severity  Severity  `json:"severity"`
	Summary   string    `json:"summary" jsonschema:"minLength=1,maxLength=2000"`
	Approved  bool      `json:"approved"`
	Findings  []Finding `json:"findings" jsonschema:"minItems=1,maxItems=20"`
	NextSteps []string  `json:"nextSteps" jsonschema:"maxItems=10"`
	Tags      []string  `json:"tags,omitempty"`
	Effort    Effort    `json:"effort"`
}

// Finding is one remark in a review.
type Finding struct {
	Severity   Severity `json:"severity"`
	Location   Location `json:"location"`
	Message    string   `json:"message" jsonschema:"minLength=1,maxLength=500"`
	Suggestion string   `json:"suggestion,omitempty"`
}

// Location is a place in the source.
type Location struct {
	File string `json:"file" jsonschema:"minLength=1"`
	Line int    `json:"line" jsonschema:"minimum=1"`
}

// Effort estimates the work that is left.
type Effort struct {
	Hours      float64 `json:"hours" jsonschema:"minimum=0"`
	Confidence float64 `json:"confidence" jsonschema:"minimum=0,maximum=1"`
	Owner      *string `json:"owner"`
}

// Severity is how much a finding matters.
type Severity string

// The severities.
const (
	Low      Severity = "low"
	Medium   Severity = "medium"
	High     Severity = "high"
	Critical Severity = "critical"
)

// Series is mostly numbers.
type Series struct {
	Name     string    `json:"name" jsonschema:"minLength=1"`
	Complete bool      `json:"complete"`
	Values   []float64 `json:"values" jsonschema:"minItems=1,minimum=-1000000,maximum=1000000"`
	Counts   []int64   `json:"counts" jsonschema:"minItems=1,minimum=0"`
}

// Records is a long list of extracted entries.
type Records struct {
	Source string   `json:"source" jsonschema:"minLength=1"`
	Items  []Record `json:"items" jsonschema:"minItems=1"`
}

// Record is one entry, with text in one of several scripts.
type Record struct {
	ID       int      `json:"id" jsonschema:"minimum=1"`
	Name     string   `json:"name" jsonschema:"minLength=1,maxLength=80"`
	Category Category `json:"category"`
	Price    float64  `json:"price" jsonschema:"minimum=0"`
	InStock  bool     `json:"inStock"`
	Comment  string   `json:"comment" jsonschema:"maxLength=500"`
	Tags     []string `json:"tags,omitempty" jsonschema:"maxItems=8"`
}

// Patch is mostly one long string, dense with escapes.
type Patch struct {
	Path     string `json:"path" jsonschema:"minLength=1,maxLength=200"`
	Language string `json:"language" jsonschema:"enum=go,enum=python,enum=typescript"`
	Content  string `json:"content" jsonschema:"minLength=1"`
	Create   bool   `json:"create"`
}
