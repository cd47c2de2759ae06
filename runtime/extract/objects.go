// Package extract gets JSON out of a model's reply for callers with no Go type
// for it. It runs on tier 2 of the generated parsers, so it skips reasoning
// and fixes syntax as they do, but has no schema to check.
//
// Values are what encoding/json puts into an any, except that an integer too
// long for a float64 is a json.Number. Errors match those of package runtime
// by errors.Is, and its default limits hold.
package extract

import (
	"cmp"
	"fmt"

	"github.com/structgen/structgen/runtime"
)

// First returns the first object in a code fence, or else the first in text.
// It takes none out of a list.
func First(text string) (map[string]any, error) {
	object, _, err := first(text, false)
	return object, err
}

// Mend is First with the fixes of syntax that the object needed, such as for
// unescaped quotes in its strings.
func Mend(text string) (map[string]any, []runtime.Fix, error) { return first(text, true) }

func first(text string, withFixes bool) (map[string]any, []runtime.Fix, error) {
	values, err := readContainers(text, nil, withFixes)
	if err != nil {
		return nil, nil, err
	}
	for _, found := range values {
		if object, ok := found.value.(map[string]any); ok {
			return object, found.fixes, nil
		}
	}
	return nil, nil, fmt.Errorf("%w: expected an object, got an array", runtime.ErrExtractionFailed)
}

// All returns every object that is not inside another, those in lists too:
// first the ones in code fences, then the rest in order. With none, it fails.
func All(text string) ([]map[string]any, error) { return objectsIn(text, nil) }

// ForKeys returns the [Best] of [All] objects in text, which need not have all
// the keys. With no keys it is [First].
func ForKeys(text string, requiredKeys ...string) (map[string]any, error) {
	if len(requiredKeys) == 0 {
		return First(text)
	}
	objects, err := objectsIn(text, requiredKeys)
	return Best(objects, requiredKeys...), err
}

// Best returns the candidate with the most of requiredKeys, then the most keys,
// then the longest JSON; the earlier wins a tie. If none has any of the keys it
// returns the first, and if there is none, nil.
func Best(candidates []map[string]any, requiredKeys ...string) map[string]any {
	if len(candidates) == 0 {
		return nil
	}
	best, most := candidates[0], countKeys(candidates[0], requiredKeys)
	bestLength := 0 // Measuring encodes the object, so it waits for a tie.
	for _, candidate := range candidates[1:] {
		present := countKeys(candidate, requiredKeys)
		switch order := cmp.Or(present-most, len(candidate)-len(best)); {
		case present == 0:
		case order > 0:
			best, most, bestLength = candidate, present, 0
		case order == 0:
			if bestLength == 0 {
				bestLength = scriptLength(best)
			}
			if length := scriptLength(candidate); length > bestLength {
				best, bestLength = candidate, length
			}
		}
	}
	return best
}

func countKeys(object map[string]any, keys []string) (present int) {
	for _, key := range keys {
		if _, ok := object[key]; ok {
			present++
		}
	}
	return present
}

func objectsIn(text string, keys []string) ([]map[string]any, error) {
	values, err := readContainers(text, keys, false)
	if err != nil {
		return nil, err
	}
	var objects []map[string]any
	for _, found := range values {
		objects = appendObjects(objects, found.value)
	}
	if objects == nil {
		return nil, fmt.Errorf("%w: expected an object, got an array with none", runtime.ErrExtractionFailed)
	}
	return objects, nil
}

func appendObjects(objects []map[string]any, value any) []map[string]any {
	switch value := value.(type) {
	case map[string]any:
		objects = append(objects, value)
	case []any:
		for _, item := range value {
			objects = appendObjects(objects, item)
		}
	}
	return objects
}
