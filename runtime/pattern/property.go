package pattern

import (
	"cmp"
	"strings"
	"unicode"
)

// scripts has the ISO 15924 codes of the scripts in wide use. Package unicode knows only full names.
var scripts = map[string]string{
	"Arab": "Arabic", "Armn": "Armenian", "Beng": "Bengali", "Bopo": "Bopomofo", "Cans": "Canadian_Aboriginal",
	"Cher": "Cherokee", "Copt": "Coptic", "Cyrl": "Cyrillic", "Deva": "Devanagari", "Ethi": "Ethiopic",
	"Geor": "Georgian", "Grek": "Greek", "Gujr": "Gujarati", "Guru": "Gurmukhi", "Hang": "Hangul", "Hani": "Han",
	"Hebr": "Hebrew", "Hira": "Hiragana", "Kana": "Katakana", "Khmr": "Khmer", "Knda": "Kannada", "Laoo": "Lao",
	"Latn": "Latin", "Mlym": "Malayalam", "Mong": "Mongolian", "Mymr": "Myanmar", "Orya": "Oriya", "Sinh": "Sinhala",
	"Syrc": "Syriac", "Taml": "Tamil", "Telu": "Telugu", "Tfng": "Tifinagh", "Thaa": "Thaana", "Tibt": "Tibetan",
	"Yiii": "Yi", "Zinh": "Inherited", "Zyyy": "Common",
}

// abbreviations has the other names of the sets that package regexp lacks.
var abbreviations = map[string]string{
	"AHex": "ASCII_Hex_Digit", "Alpha": "Alphabetic", "Bidi_C": "Bidi_Control", "Dep": "Deprecated",
	"Dia": "Diacritic", "Ext": "Extender", "Gr_Base": "Grapheme_Base", "Gr_Ext": "Grapheme_Extend", "Hex": "Hex_Digit",
	"IDC": "ID_Continue", "IDS": "ID_Start", "IDSB": "IDS_Binary_Operator", "IDST": "IDS_Trinary_Operator",
	"Ideo": "Ideographic", "Join_C": "Join_Control", "LOE": "Logical_Order_Exception", "Lower": "Lowercase",
	"NChar": "Noncharacter_Code_Point", "Pat_Syn": "Pattern_Syntax", "Pat_WS": "Pattern_White_Space",
	"QMark": "Quotation_Mark", "RI": "Regional_Indicator", "SD": "Soft_Dotted", "Term": "Terminal_Punctuation",
	"UIdeo": "Unified_Ideograph", "Upper": "Uppercase", "VS": "Variation_Selector",
	"WSpace": "White_Space", "space": "White_Space",
}

// rewriteProperty rewrites source, which has a form such as p{name}.
func (r *rewriter) rewriteProperty(source, name string, negated, inClass bool) string {
	canonicalName := name
	for _, prefix := range []string{"General_Category=", "gc=", "Script=", "sc="} {
		canonicalName = strings.TrimPrefix(canonicalName, prefix)
	}
	canonicalName = cmp.Or(unicode.CategoryAliases[canonicalName], scripts[canonicalName], abbreviations[canonicalName], canonicalName)
	members, ok := derived[canonicalName]
	if unicode.Properties[canonicalName] != nil {
		members, ok = set{included: canonicalName}, true
	}
	// regexp2 ignores the properties that follow a negated one in a class, and package
	// regexp folds case before it negates, so these get the ranges of the complement.
	needsRanges := negated && (r.engine == backtracking || r.current.ignoreCase)
	if needsRanges && !ok && cmp.Or(unicode.Categories[canonicalName], unicode.Scripts[canonicalName]) != nil {
		members, ok = set{included: canonicalName}, true
	}
	switch {
	case ok && inClass:
		return r.formatSet(members, negated)
	case ok && needsRanges:
		return "[" + r.formatSet(members, true) + "]"
	case ok && negated:
		return "[^" + r.formatSet(members, false) + "]"
	case ok:
		return "[" + r.formatSet(members, false) + "]"
	case unicode.Categories[canonicalName] == nil && unicode.Scripts[canonicalName] == nil:
		return r.setError("unsupported Unicode property " + name + "; use a general category, a script's full name or ranges of characters")
	case r.engine == linear && canonicalName == name:
		return `\` + source
	}
	if r.engine == backtracking && unicode.Scripts[canonicalName] != nil {
		canonicalName = "Script=" + canonicalName
	}
	if negated {
		return `\P{` + canonicalName + "}"
	}
	return `\p{` + canonicalName + "}"
}
