// Package format checks the string formats of JSON Schema.
//
//	format.Date("2024-02-29") // true
//	format.Email("ada@")      // false
//
// Each check is a small scanner that does not allocate, and a program links
// only those that it calls. They follow the RFCs, and say where they do not.
package format

import "strings"

// Lookup returns the check for a value of the keyword "format" and the name of
// that function in this package, or nil if there is none.
func Lookup(name string) (check func(string) bool, goName string) {
	// A package-level map would keep every check in every program.
	switch name {
	case "date-time":
		return DateTime, "DateTime"
	case "date":
		return Date, "Date"
	case "time":
		return Time, "Time"
	case "duration":
		return Duration, "Duration"
	case "uuid":
		return UUID, "UUID"
	case "email":
		return Email, "Email"
	case "hostname":
		return Hostname, "Hostname"
	case "ipv4", "ip-address":
		return IPv4, "IPv4"
	case "ipv6":
		return IPv6, "IPv6"
	case "uri":
		return URI, "URI"
	case "uri-reference", "uriref":
		return URIReference, "URIReference"
	case "iri":
		return IRI, "IRI"
	case "iri-reference":
		return IRIReference, "IRIReference"
	case "uri-template":
		return URITemplate, "URITemplate"
	case "json-pointer":
		return JSONPointer, "JSONPointer"
	case "relative-json-pointer":
		return RelativeJSONPointer, "RelativeJSONPointer"
	}
	return nil, ""
}

// UUID reports whether s is a UUID of any version, with hyphens (RFC 9562).
func UUID(s string) bool {
	return len(s) == 36 && s[8] == '-' && s[13] == '-' && s[18] == '-' && s[23] == '-' &&
		all(s[:8], isHex) && all(s[9:13], isHex) && all(s[14:18], isHex) && all(s[19:23], isHex) && all(s[24:], isHex)
}

// JSONPointer reports whether s is a JSON Pointer (RFC 6901).
func JSONPointer(s string) bool {
	return s == "" || s[0] == '/' && strings.Count(s, "~") == strings.Count(s, "~0")+strings.Count(s, "~1")
}

// RelativeJSONPointer reports whether s is a count of levels, then "#" or a JSON Pointer.
func RelativeJSONPointer(s string) bool {
	n := span(s, isDigit)
	return isCanonicalNumber(s[:n]) && (s[n:] == "#" || JSONPointer(s[n:]))
}

func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isLetter(c byte) bool       { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isAlphanumeric(c byte) bool { return isLetter(c) || isDigit(c) }
func isHex(c byte) bool          { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }

// isCanonicalNumber reports whether s is digits with no needless leading zero.
func isCanonicalNumber(s string) bool {
	return s == "0" || s != "" && s[0] != '0' && all(s, isDigit)
}

// span counts the leading bytes of s that are in a class.
func span(s string, in func(byte) bool) int {
	n := 0
	for n < len(s) && in(s[n]) {
		n++
	}
	return n
}

func all(s string, in func(byte) bool) bool { return span(s, in) == len(s) }

// every reports whether each of the parts between separators is valid.
func every(s, separator string, valid func(string) bool) bool {
	for {
		part, rest, more := strings.Cut(s, separator)
		if ok := valid(part); !ok || !more {
			return ok
		}
		s = rest
	}
}

// number reads a few digits as a value from low to high.
func number(digits string, low, high int) (int, bool) {
	n := 0
	for i := range len(digits) {
		if !isDigit(digits[i]) {
			return 0, false
		}
		n = n*10 + int(digits[i]-'0')
	}
	return n, low <= n && n <= high
}
