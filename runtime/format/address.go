package format

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Hostname reports whether s is a host name (RFC 1123, section 2.1).
// It does not decode the Punycode in a label that starts with "xn--".
func Hostname(s string) bool {
	return len(s) <= 253 && every(s, ".", isLabel)
}

func isLabel(s string) bool {
	return s != "" && len(s) <= 63 && s[0] != '-' && s[len(s)-1] != '-' &&
		all(s, func(c byte) bool { return isAlphanumeric(c) || c == '-' })
}

// IPv4 reports whether s is a dotted quad. A leading zero is refused, as some read it as octal.
func IPv4(s string) bool {
	return strings.Count(s, ".") == 3 && every(s, ".", func(part string) bool {
		_, ok := number(part, 0, 255)
		return ok && len(part) <= 3 && isCanonicalNumber(part)
	})
}

// IPv6 reports whether s is an IPv6 address with no zone (RFC 4291, section 2.2).
func IPv6(s string) bool {
	head, tail, elided := strings.Cut(s, "::")
	if !elided {
		n, ok := countGroups(s, true)
		return ok && n == 8
	}
	before, headOK := countGroups(head, false)
	after, tailOK := countGroups(tail, true)
	return headOK && tailOK && before+after < 8
}

// countGroups counts 16-bit groups. The last two of an address may be a dotted quad.
func countGroups(s string, endsAddress bool) (int, bool) {
	if s == "" {
		return 0, true
	}
	for n := 1; ; n++ {
		group, rest, more := strings.Cut(s, ":")
		if !more && endsAddress && IPv4(group) {
			return n + 1, true
		}
		if ok := group != "" && len(group) <= 4 && all(group, isHex); !ok || !more {
			return n, ok
		}
		s = rest
	}
}

// Email reports whether s is a mailbox (RFC 5321, section 4.1.2). Like net/mail,
// it also takes letters beyond ASCII before the "@".
func Email(s string) bool {
	at := strings.LastIndexByte(s, '@')
	if at < 0 || at > 64 || len(s) > 254 {
		return false
	}
	local, domain := s[:at], s[at+1:]
	return (every(local, ".", isAtom) || isQuoted(local)) && (Hostname(domain) || isAddressLiteral(domain))
}

func isAtom(s string) bool {
	for _, r := range s {
		if !isWordRune(r) && !strings.ContainsRune("!#$%&'*+-/=?^_`{|}~", r) {
			return false
		}
	}
	return s != ""
}

// isWordRune reports whether r is a letter, digit or accent of any script.
func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return isAlphanumeric(byte(r))
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func isQuoted(s string) bool {
	s, ok := between(s, '"', '"')
	escaped := false
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' || s[i] == '"' && !escaped {
			return false
		}
		escaped = s[i] == '\\' && !escaped
	}
	return ok && !escaped
}

func isAddressLiteral(s string) bool {
	s, ok := between(s, '[', ']')
	if address, tagged := strings.CutPrefix(s, "IPv6:"); tagged {
		return IPv6(address)
	}
	return ok && IPv4(s)
}

// between returns what is inside a pair of delimiters that enclose all of s.
func between(s string, opening, closing byte) (string, bool) {
	if len(s) < 2 || s[0] != opening || s[len(s)-1] != closing {
		return "", false
	}
	return s[1 : len(s)-1], true
}
