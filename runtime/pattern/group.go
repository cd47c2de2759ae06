package pattern

import (
	"cmp"
	"regexp"
	"strings"
)

// flags are the modes that a group such as (?i:...) sets.
type flags struct{ ignoreCase, multiline, dotAll bool }

// A group is a parenthesized part of a pattern, or the entire pattern.
type group struct {
	flags
	parent *group
	name   string
	// The group is in this alternative of its parent.
	alternativeIndex int
	// start and end are offsets in the pattern. separators has the offset of each "|".
	start, end int
	separators []int

	isLookaround, isInLookbehind bool
	isOptional, isRepeated       bool // by its quantifier
	isNullable                   bool // it can match the empty string
	consumingTermCount           int  // in the current alternative
}

// term is what a quantifier applies to.
type term struct {
	group       *group // nil for any other term
	isConsuming bool
}

var (
	groupName       = regexp.MustCompile(`^\?P?<([\pL\pN_$]+)>`)
	groupFlags      = regexp.MustCompile(`^\?([imsU]*)(?:-([imsU]*))?([:)])`)
	groupLookaround = regexp.MustCompile(`^\?(<?)[=!]`)
	asciiWord       = regexp.MustCompile(`^\w+$`)
	repeatBounds    = regexp.MustCompile(`^0*(\d+)(?:(,)(?:0*(\d+))?)?\}`)
)

// openGroup rewrites what follows a "(".
func (r *rewriter) openGroup() string {
	parent := r.current
	g := &group{flags: parent.flags, parent: parent, alternativeIndex: len(parent.separators), start: r.offset(), isInLookbehind: parent.isInLookbehind}
	r.current, r.lastTerm = g, term{}
	if m := r.readToken(groupFlags); m != nil {
		for letter, flag := range map[string]*bool{"i": &g.ignoreCase, "m": &g.multiline, "s": &g.dotAll} {
			*flag = (*flag || strings.Contains(m[1], letter)) && !strings.Contains(m[2], letter)
		}
		// regexp2 gets no flags: each term is rewritten for those in effect.
		if m[3] == ")" { // The flags apply to the rest of the enclosing group.
			r.current, parent.flags = parent, g.flags
			return r.selectSyntax("("+m[0], "")
		}
		return r.selectSyntax("("+m[0], "(?:")
	}
	if m := r.readToken(groupLookaround); m != nil {
		g.isLookaround, g.isInLookbehind = true, m[1] != ""
		return "(" + m[0]
	}
	if m := r.readToken(groupName); m != nil {
		g.name = m[1]
		r.captures = append(r.captures, g)
		// regexp2 would number a named group after all unnamed ones.
		if r.engine == linear && asciiWord.MatchString(g.name) {
			return "(" + m[0]
		}
		return "("
	}
	if r.skipPrefix("?") {
		return "(?"
	}
	r.captures = append(r.captures, g)
	return "("
}

func (r *rewriter) endAlternative() {
	g := r.current
	g.isNullable = g.isNullable || g.isLookaround || g.consumingTermCount == 0
	g.consumingTermCount, r.lastTerm = 0, term{}
}

func (r *rewriter) closeGroup() {
	r.endAlternative()
	if g := r.current; g.parent != nil { // The engine rejects an unmatched ")".
		g.end, r.current = r.offset(), g.parent
		r.addTerm(term{g, !g.isNullable})
	}
}

func (r *rewriter) addTerm(t term) {
	r.lastTerm = t
	if t.isConsuming {
		r.current.consumingTermCount++
	}
}

// quantify records a quantifier of the last term.
func (r *rewriter) quantify(isOptional, isRepeated bool) {
	if g := r.lastTerm.group; g != nil {
		g.isOptional, g.isRepeated = isOptional, isRepeated
	}
	if isOptional && r.lastTerm.isConsuming {
		r.current.consumingTermCount--
	}
	r.lastTerm = term{} // A "?" after this makes it lazy.
}

// rewriteBounds drops the leading zeros from a match of repeatBounds, with which package regexp reads it as text.
func (r *rewriter) rewriteBounds(m []string) string {
	low, comma, high := m[1], m[2], m[3]
	isUnbounded := comma != "" && high == ""
	maxCount := cmp.Or(high, low)
	r.quantify(low == "0", isUnbounded || maxCount != "0" && maxCount != "1")
	return "{" + low + comma + high + "}"
}
