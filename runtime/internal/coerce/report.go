package coerce

import (
	"slices"
	"strconv"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/schema"
)

// Report holds the notes of a value with their paths.
type Report struct {
	Fixes      []diagnostic.Fix
	Violations []diagnostic.Violation
	Truncation *diagnostic.Violation // about a container that lacks its closing delimiter, and may lack members
}

type reporter struct {
	Report
	text          string
	hasFixes      bool
	maxViolations int
	syntaxFixes   []diagnostic.Fix // those that have no path yet
	path          []byte
	pathBudget    int
}

// BuildReport lists up to maxViolations violations of v. With includeFixes it
// also lists its fixes, and gives each of syntaxFixes the path of the value that it is in.
func (c *Coercer) BuildReport(v *Value, maxViolations int, includeFixes bool, syntaxFixes []diagnostic.Fix) Report {
	// Paths can be as long as the reply, so their total size is bounded.
	const pathBytesPerInputByte, basePathBytes = 16, 1 << 20
	r := reporter{text: c.Source.Text, hasFixes: includeFixes, maxViolations: maxViolations, syntaxFixes: syntaxFixes}
	r.pathBudget = pathBytesPerInputByte*min(len(r.text), 1<<26) + basePathBytes
	r.visit(v)
	r.Fixes = append(r.Fixes, r.syntaxFixes...)
	slices.SortStableFunc(r.Fixes, func(a, b diagnostic.Fix) int { return a.Start - b.Start })
	return r.Report
}

func (r *reporter) visit(v *Value) {
	length := len(r.path)
	for i := range v.Children {
		child := &v.Children[i]
		if v.Type == nil || child.Role == Default && child.IsValid() || !r.hasFixes && child.Score.Violations == 0 {
			continue
		}
		r.takeSyntaxFixes(int(child.Node.Start))
		if v.Kind == schema.KindArray {
			r.path = strconv.AppendInt(append(r.path, '/'), int64(i), 10)
		} else {
			r.path = append(r.path, diagnostic.FormatPointer(child.Key)...)
		}
		r.visit(child)
		r.path = r.path[:length]
	}
	r.takeSyntaxFixes(int(v.Node.End))
	firstFix, firstViolation := len(r.Fixes), len(r.Violations)
	for n := v.notes; n != nil; n = n.previous {
		r.addNote(n, firstViolation < r.maxViolations)
	}
	slices.Reverse(r.Fixes[firstFix:])
	slices.Reverse(r.Violations[firstViolation:])
	r.Violations = r.Violations[:min(len(r.Violations), r.maxViolations)]
}

func (r *reporter) addNote(n *note, includeViolation bool) {
	start, end := int(n.node.Start), int(n.node.End)
	if n.fix != "" && r.hasFixes {
		r.Fixes = append(r.Fixes, diagnostic.Fix{Kind: n.fix, Path: r.formatPath(""), Start: start, End: end})
	} else if n.fix == "" && (includeViolation || n.isTruncation) {
		violation := diagnostic.NewViolation(n.expected, r.text, start, end)
		if violation.Path, violation.Err = r.formatPath(n.suffix), n.err; n.isMissing || n.isTruncation {
			violation.Actual = ""
		}
		if r.Violations = append(r.Violations, violation); n.isTruncation && r.Truncation == nil {
			r.Truncation = new(violation)
		}
	}
}

// takeSyntaxFixes gives the current path to the syntax fixes that start before end.
func (r *reporter) takeSyntaxFixes(end int) {
	for ; len(r.syntaxFixes) > 0 && r.syntaxFixes[0].Start < end; r.syntaxFixes = r.syntaxFixes[1:] {
		r.Fixes = append(r.Fixes, r.syntaxFixes[0])
		r.Fixes[len(r.Fixes)-1].Path = r.formatPath("")
	}
}

func (r *reporter) formatPath(suffix string) string {
	if r.pathBudget < len(r.path) {
		return ""
	}
	r.pathBudget -= len(r.path)
	return string(r.path) + suffix
}
