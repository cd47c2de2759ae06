package verify

import (
	"slices"

	"github.com/structgen/structgen/runtime/internal/pipeline"
	"github.com/structgen/structgen/runtime/internal/sample"
	"github.com/structgen/structgen/runtime/internal/selection"
)

// NewStages returns the stages for text. The header has the name of a sample type, and then those of options.
func NewStages(header []string, text string) (*pipeline.Root, *pipeline.Stages, *pipeline.Options) {
	options := &pipeline.Options{MaxDepth: 100, MaxCandidates: 100}
	options.Strict, options.Dialect = slices.Contains(header, "strict"), slices.Contains(header, "dialect")
	switch header[len(header)-1] {
	case "wrappers":
		options.WrapperKeys = []string{"keywords"}
	case "override":
		options.Overrides = map[string]string{"taskId": `"t-7"`}
	case "first":
		options.TieBreak = selection.First
	case "last":
		options.TieBreak = selection.Last
	case "largest":
		options.TieBreak = selection.Largest
	}
	root := pipeline.NewRoot(sample.Specs[header[0]])
	return root, root.NewStages(text, options), options
}
