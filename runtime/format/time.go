package format

import (
	"strings"
	"time"
)

// DateTime reports whether s is a date and time with an offset (RFC 3339, section 5.6).
func DateTime(s string) bool {
	return len(s) > 10 && (s[10] == 'T' || s[10] == 't') && Date(s[:10]) && Time(s[11:])
}

// ParseDateTime returns what [time.Time.UnmarshalJSON] makes of s, and also takes
// "t" and "z" in lower case. It fails where [DateTime] does, and on a leap
// second, which a time.Time cannot hold.
func ParseDateTime(s string) (time.Time, bool) {
	if !DateTime(s) {
		return time.Time{}, false
	}
	if s[len(time.DateOnly)] == 't' || s[len(s)-1] == 'z' {
		s = strings.ToUpper(s)
	}
	t, err := time.Parse(time.RFC3339, s)
	return t, err == nil
}

// Date reports whether s is a day of the calendar, such as "2024-02-29".
func Date(s string) bool {
	if len(s) != 10 || s[4] != '-' || s[7] != '-' {
		return false
	}
	year, yearOK := number(s[:4], 0, 9999)
	month, monthOK := number(s[5:7], 1, 12)
	_, dayOK := number(s[8:], 1, daysIn(year, month))
	return yearOK && monthOK && dayOK
}

func daysIn(year, month int) int {
	switch month {
	case 2:
		if year%4 == 0 && (year%100 != 0 || year%400 == 0) {
			return 29
		}
		return 28
	case 4, 6, 9, 11:
		return 30
	}
	return 31
}

const minutesPerDay = 24 * 60

// Time reports whether s is a time of day with an offset, such as "08:30:06Z".
func Time(s string) bool {
	if len(s) < 9 || s[5] != ':' {
		return false
	}
	local, localOK := minutes(s[:5])
	second, secondOK := number(s[6:8], 0, 60)
	zone := s[8:]
	if n := span(zone[1:], isDigit); zone[0] == '.' && n > 0 {
		zone = zone[1+n:]
	}
	offset, offsetOK := zoneOffset(zone)
	// A leap second ends a day in UTC.
	endsDay := (local-offset+1)%minutesPerDay == 0
	return localOK && secondOK && offsetOK && (second < 60 || endsDay)
}

func zoneOffset(s string) (int, bool) {
	if s == "" || s[0] != '+' && s[0] != '-' {
		return 0, s == "Z" || s == "z"
	}
	offset, ok := minutes(s[1:])
	if s[0] == '-' {
		offset = -offset
	}
	return offset, ok
}

// minutes reads "hh:mm".
func minutes(s string) (int, bool) {
	if len(s) != 5 || s[2] != ':' {
		return 0, false
	}
	hour, hourOK := number(s[:2], 0, 23)
	minute, minuteOK := number(s[3:], 0, 59)
	return hour*60 + minute, hourOK && minuteOK
}

// Duration reports whether s is a duration such as "P1DT12H" (RFC 3339, appendix A).
// That grammar has no fractions, and skips no unit between two others.
func Duration(s string) bool {
	s, ok := strings.CutPrefix(s, "P")
	if !ok {
		return false
	}
	date, clock, hasClock := strings.Cut(s, "T")
	if !hasClock {
		return hasUnits(date, "YMD") || hasUnits(date, "W")
	}
	return (date == "" || hasUnits(date, "YMD")) && hasUnits(clock, "HMS")
}

// hasUnits reports whether s is one or more amounts, of units that are neighbours in order.
func hasUnits(s, order string) bool {
	for previous := -1; ; {
		n := span(s, isDigit)
		if n == 0 || n == len(s) {
			return false
		}
		unit := strings.IndexByte(order, s[n])
		if unit < 0 || previous >= 0 && unit != previous+1 {
			return false
		}
		if s, previous = s[n+1:], unit; s == "" {
			return true
		}
	}
}

// GoTime reports whether s is a date-time that a time.Time can hold.
func GoTime(s string) bool {
	_, ok := ParseDateTime(s)
	return ok
}
