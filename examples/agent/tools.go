package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// workspace holds the text of each file, by path.
type workspace map[string]string

// search can trust its arguments: the parser has enforced their bounds and filled in the default limit.
func (w workspace) search(call *Search) string {
	var matches []string
	for _, path := range slices.Sorted(maps.Keys(w)) {
		for i, line := range strings.Split(w[path], "\n") {
			if int64(len(matches)) < call.Limit && strings.Contains(strings.ToLower(line), strings.ToLower(call.Query)) {
				matches = append(matches, fmt.Sprintf("%s:%d: %s", path, i+1, line))
			}
		}
	}
	if len(matches) == 0 {
		return "no match"
	}
	return strings.Join(matches, "\n")
}

func (w workspace) read(call *ReadFile) string {
	text, ok := w[call.Path]
	if !ok {
		return "no such file"
	}
	lines := strings.Split(text, "\n")
	if call.MaxLines > 0 && call.MaxLines < int64(len(lines)) {
		lines = lines[:call.MaxLines]
	}
	return strings.Join(lines, "\n")
}

// checkSources sends an answer that cites an invented file back for repair.
func (w workspace) checkSources(step Step) error {
	if finish, ok := step.Call.(*Finish); ok {
		for _, path := range finish.Sources {
			if _, ok := w[path]; !ok {
				return fmt.Errorf("the source %q is not one of the files", path)
			}
		}
	}
	return nil
}
