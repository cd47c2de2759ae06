package format

import (
	"strings"
	"unicode/utf8"
)

// URI reports whether s is a URI with a scheme (RFC 3986). Like net/url, it also
// takes what address bars show: letters beyond ASCII, and square brackets in the
// query or fragment.
func URI(s string) bool { return schemeLength(s) > 0 && URIReference(s) }

// URIReference reports whether s is a [URI] or a reference relative to one.
func URIReference(s string) bool { return repertoire(isWordRune).reference(s) }

// IRI reports whether s is an internationalized [URI] (RFC 3987).
func IRI(s string) bool { return schemeLength(s) > 0 && IRIReference(s) }

// IRIReference reports whether s is an [IRI] or a reference relative to one.
func IRIReference(s string) bool { return repertoire(isInternational).reference(s) }

// A repertoire says which letters, digits and characters beyond ASCII need no escape.
type repertoire func(rune) bool

func isInternational(r rune) bool {
	if r < 0xA0 {
		return r < utf8.RuneSelf && isAlphanumeric(byte(r))
	}
	nonCharacter := 0xFDD0 <= r && r <= 0xFDEF || 0xFFF0 <= r && r <= 0xFFFF || r&0xFFFE == 0xFFFE
	return !nonCharacter
}

const (
	hostMarks  = "-._~!$&'()*+,;="
	userMarks  = hostMarks + ":"
	pathMarks  = "/" + userMarks + "@"
	queryMarks = pathMarks + "?[]"
)

// schemeLength counts the scheme and its colon, if s starts with one.
func schemeLength(s string) int {
	n := span(s, func(c byte) bool { return isAlphanumeric(c) || c == '+' || c == '-' || c == '.' })
	if n == len(s) || s[n] != ':' || !isLetter(s[0]) {
		return 0
	}
	return n + 1
}

func (plain repertoire) reference(s string) bool {
	scheme := schemeLength(s)
	s, fragment, _ := strings.Cut(s[scheme:], "#")
	path, query, _ := strings.Cut(s, "?")
	if rest, ok := strings.CutPrefix(path, "//"); ok {
		var authority string
		if authority, path, _ = strings.Cut(rest, "/"); !plain.authority(authority) {
			return false
		}
	} else if first, _, _ := strings.Cut(path, "/"); scheme == 0 && strings.Contains(first, ":") {
		return false // It would read as a scheme.
	}
	return plain.spells(path, pathMarks) && plain.spells(query, queryMarks) && plain.spells(fragment, queryMarks)
}

func (plain repertoire) authority(s string) bool {
	if user, rest, ok := strings.Cut(s, "@"); ok {
		if s = rest; !plain.spells(user, userMarks) {
			return false
		}
	}
	if colon := strings.LastIndexByte(s, ':'); colon >= 0 && all(s[colon+1:], isDigit) {
		s = s[:colon]
	}
	if literal, ok := between(s, '[', ']'); ok {
		return IPv6(literal) || isFutureAddress(literal)
	}
	return plain.spells(s, hostMarks)
}

func isFutureAddress(s string) bool {
	version, address, _ := strings.Cut(s, ".")
	return len(version) > 1 && version[0]|0x20 == 'v' && all(version[1:], isHex) && address != "" &&
		all(address, func(c byte) bool { return isAlphanumeric(c) || strings.IndexByte(userMarks, c) >= 0 })
}

// spells reports whether s has only plain characters, the given marks and percent escapes.
func (plain repertoire) spells(s, marks string) bool {
	for i, r := range s {
		escape := r == '%' && i+2 < len(s) && isHex(s[i+1]) && isHex(s[i+2])
		if !escape && !plain(r) && !strings.ContainsRune(marks, r) {
			return false
		}
	}
	return true
}

// URITemplate reports whether s is a URI template of any level (RFC 6570).
func URITemplate(s string) bool {
	for {
		literal, rest, opened := strings.Cut(s, "{")
		if ok := repertoire(isInternational).spells(literal, queryMarks+"#"); !ok || !opened {
			return ok
		}
		expression, rest, closed := strings.Cut(rest, "}")
		if expression != "" && strings.IndexByte("+#./;?&", expression[0]) >= 0 {
			expression = expression[1:]
		}
		if !closed || !every(expression, ",", isVariable) {
			return false
		}
		s = rest
	}
}

func isVariable(s string) bool {
	name, length, limited := strings.Cut(s, ":")
	if !limited {
		name = strings.TrimSuffix(name, "*")
	} else if length == "0" || len(length) > 4 || !isCanonicalNumber(length) {
		return false
	}
	ascii := repertoire(func(r rune) bool { return r < utf8.RuneSelf && isAlphanumeric(byte(r)) })
	return every(name, ".", func(part string) bool { return part != "" && ascii.spells(part, "_") })
}
