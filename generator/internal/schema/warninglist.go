package schema

import (
	"fmt"
	"go/token"
)

// WarningList collects the problems in the user's input that do not stop generation.
type WarningList struct {
	Errors []error // each an [*Error], in order of discovery
	seen   map[Error]bool
}

// Add records a warning once, however many times its schema is visited.
func (l *WarningList) Add(pos token.Position, format string, args ...any) {
	warning := Error{Pos: pos, Message: "warning: " + fmt.Sprintf(format, args...)}
	if l.seen[warning] {
		return
	}
	if l.seen == nil {
		l.seen = map[Error]bool{}
	}
	l.Errors, l.seen[warning] = append(l.Errors, &warning), true
}
