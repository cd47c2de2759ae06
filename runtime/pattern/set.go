package pattern

import (
	"cmp"
	"strings"
	"sync"
	"unicode"
)

// A set has the characters of some tables but not those of others. Both are lists of names.
type set struct{ included, excluded string }

const (
	assigned       = "L M N P S Z Cc Cf Co Cs"
	graphemeExtend = "Me Mn Other_Grapheme_Extend"
	patternOnly    = "Pattern_Syntax Pattern_White_Space"
)

// derived has the properties that Unicode defines by tables which package unicode has.
var derived = map[string]set{
	"Any":             {included: "Any"},
	"ASCII":           {included: "ASCII"},
	"Assigned":        {included: assigned},
	"Cn":              {included: "Any", excluded: assigned},
	"LC":              {included: "Lu Ll Lt"},
	"Lowercase":       {included: "Ll Other_Lowercase"},
	"Uppercase":       {included: "Lu Other_Uppercase"},
	"Cased":           {included: "Lu Ll Lt Other_Lowercase Other_Uppercase"},
	"Alphabetic":      {included: "L Nl Other_Alphabetic Other_Lowercase Other_Uppercase"},
	"Math":            {included: "Sm Other_Math"},
	"ID_Start":        {included: "L Nl Other_ID_Start", excluded: patternOnly},
	"ID_Continue":     {included: "L Nl Other_ID_Start Mn Mc Nd Pc Other_ID_Continue", excluded: patternOnly},
	"Grapheme_Extend": {included: graphemeExtend},
	"Grapheme_Base":   {included: "L M N P S Zs", excluded: graphemeExtend},
}

var extraTables = map[string]*unicode.RangeTable{
	"Any":   {R32: []unicode.Range32{{Hi: unicode.MaxRune, Stride: 1}}},
	"ASCII": {R16: []unicode.Range16{{Hi: unicode.MaxASCII, Stride: 1}}},
}

// formatSet returns s, or its complement, as the contents of a character class.
func (r *rewriter) formatSet(s set, negated bool) string {
	if negated || s.excluded != "" { // Package regexp cannot nest or subtract classes.
		return r.formatRanges(s, negated)
	}
	var named string
	var others []string
	for name := range strings.FieldsSeq(s.included) {
		if unicode.Categories[name] != nil {
			named += `\p{` + name + "}"
		} else {
			others = append(others, name)
		}
	}
	if others == nil {
		return named
	}
	return named + r.formatRanges(set{included: strings.Join(others, " ")}, false)
}

type expansion struct {
	set
	negated bool
	engine  engine
}

// expansions caches formatRanges, which iterates over all of Unicode. With the format regex, a reply can need many.
var expansions sync.Map

// formatRanges formats even one character as a range, so that no dash after it starts another.
func (r *rewriter) formatRanges(s set, negated bool) string {
	key := expansion{s, negated, r.engine}
	if text, ok := expansions.Load(key); ok {
		return text.(string)
	}
	in := make([]bool, unicode.MaxRune+1)
	markTables(in, s.included, true)
	markTables(in, s.excluded, false)
	var out strings.Builder
	for low, next := 0, 1; low < len(in); next++ {
		if next == len(in) || in[next] != in[low] {
			if in[low] != negated {
				out.WriteString(r.formatCodePoint(rune(low)) + "-" + r.formatCodePoint(rune(next-1)))
			}
			low = next
		}
	}
	// A class cannot be empty, but no Go string yields a surrogate.
	text := cmp.Or(out.String(), r.formatCodePoint(0xD800)+"-"+r.formatCodePoint(0xDFFF))
	expansions.Store(key, text)
	return text
}

func markTables(in []bool, names string, value bool) {
	fill := func(low, high, stride uint32) {
		for c := low; c <= high; c += stride {
			in[c] = value
		}
	}
	for name := range strings.FieldsSeq(names) {
		table := cmp.Or(extraTables[name], unicode.Categories[name], unicode.Properties[name], unicode.Scripts[name])
		for _, r := range table.R16 {
			fill(uint32(r.Lo), uint32(r.Hi), uint32(r.Stride))
		}
		for _, r := range table.R32 {
			fill(r.Lo, r.Hi, r.Stride)
		}
	}
}
