package pattern

import (
	"errors"
	"fmt"
	"slices"
)

// ErrBackreference is the error of [Compile] for a well-formed pattern that the engine would match incorrectly.
var ErrBackreference = errors.New("a backreference cannot be matched as ECMA-262 specifies")

// rewriteBackreference rewrites a reference to the capturing groups with the given
// numbers, which are several if they share a name.
func (r *rewriter) rewriteBackreference(numbers ...int) string {
	r.addTerm(term{})
	if len(numbers) == 0 || r.engine == linear {
		return r.setError("unresolved backreference")
	}
	if r.current.ignoreCase {
		r.unsupportedErr = fmt.Errorf("%w: it ignores case; put the backreference in (?-i:...)", ErrBackreference)
	}
	// At most one of the groups has a capture, and a reference to any other matches the empty string.
	references := ""
	for i, number := range numbers {
		g := r.allCaptures[number-1]
		if i > 0 && !areExclusive(r.allCaptures[numbers[i-1]-1], g) {
			return r.setError("duplicate group name " + g.name + " in one alternative; rename one of the groups")
		}
		if g.canBeStaleAt(r.offset()) {
			r.unsupportedErr = fmt.Errorf("%w: a repetition can skip group %d or match the empty string; "+
				"move the group out of the repetition, or put the backreference directly after it", ErrBackreference, number)
		}
		references += fmt.Sprintf(`\%d`, number)
	}
	return "(?:" + references + ")" // A digit may follow.
}

func (r *rewriter) findCaptures(name string) (numbers []int) {
	for i, g := range r.allCaptures {
		if g.name == name {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

func (g *group) contains(offset int) bool {
	return g.parent == nil || g.start <= offset && offset < g.end
}

func (g *group) findAlternative(offset int) int {
	index, _ := slices.BinarySearch(g.separators, offset)
	return index
}

// areExclusive reports whether a and the later group b are in different alternatives.
func areExclusive(a, b *group) bool {
	for !a.contains(b.start) {
		if a.parent.contains(b.start) {
			return a.alternativeIndex != a.parent.findAlternative(b.start)
		}
		a = a.parent
	}
	return false
}

// canBeStaleAt reports whether regexp2 can have another capture for g than ECMA-262, at a
// backreference that ends at offset. ECMA-262 clears the captures in a repeated group at each
// iteration and discards an iteration that matches the empty string; regexp2 does neither.
func (g *group) canBeStaleAt(offset int) bool {
	canBeSkipped, isInLookaround := false, false
	for ; g.parent != nil; g = g.parent {
		isInLookaround = isInLookaround || g.isLookaround
		if g.isRepeated && (canBeSkipped || g.isNullable || g.contains(offset)) || g.isOptional && g.isNullable && isInLookaround {
			return true
		}
		canBeSkipped = canBeSkipped || g.isOptional
		precedesReference := g.end <= offset && g.parent.contains(offset) && g.parent.findAlternative(offset) == g.alternativeIndex
		if precedesReference && !canBeSkipped && !g.parent.isInLookbehind { // A lookbehind matches from right to left.
			return false
		}
		canBeSkipped = canBeSkipped || len(g.parent.separators) > 0
	}
	return false
}
