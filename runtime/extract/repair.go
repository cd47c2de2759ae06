package extract

import (
	"maps"
	"math"
	"slices"

	"github.com/structgen/structgen/runtime"
)

// NormalizeAttempts turns a configured number into a count of repair attempts:
// rounded down, and from 0 to [runtime.RepairAttemptsCap]. For nil, NaN or an
// infinity it takes fallback instead.
func NormalizeAttempts(configured *float64, fallback int) int {
	attempts := float64(fallback)
	if configured != nil && !math.IsNaN(*configured) && !math.IsInf(*configured, 0) {
		attempts = *configured
	}
	return int(min(max(attempts, 0), runtime.RepairAttemptsCap))
}

var lineageFields = []string{"taskId", "sourcePainId", "sourceTaskId", "sourceRunIds", "sourceArtifactId", "sourceRefs"}

// LineageFields returns the keys that say where a value came from.
func LineageFields() []string { return slices.Clone(lineageFields) }

// IsLineageField reports whether key is one of [LineageFields], spelt exactly so.
func IsLineageField(key string) bool { return slices.Contains(lineageFields, key) }

// PreserveLineage returns a shallow copy of repaired with each lineage field
// that original has, valid or not. One that only repaired has is kept.
func PreserveLineage(original, repaired map[string]any) map[string]any {
	result := shallowCopy(repaired)
	for _, key := range lineageFields {
		if value, ok := original[key]; ok {
			result[key] = value
		}
	}
	return result
}

// StripLineage returns a shallow copy of object without its lineage fields.
func StripLineage(object map[string]any) map[string]any {
	result := shallowCopy(object)
	for _, key := range lineageFields {
		delete(result, key)
	}
	return result
}

// shallowCopy, unlike maps.Clone, never returns nil.
func shallowCopy(object map[string]any) map[string]any { return maps.Collect(maps.All(object)) }
