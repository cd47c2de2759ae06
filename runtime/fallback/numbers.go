package fallback

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// The library expands every number into an exact fraction: 1e999999 is slow
// and 1e9999999 makes it panic. The limit is arbitrary, but well beyond float64.
const maxDigits = 1000

// findOversizedNumber returns one violation, for the first number in value that exceeds maxDigits, or nil.
func (c *callCache) findOversizedNumber(value any) []violation {
	id, isContainer := identifyContainer(value)
	if !isContainer {
		if number, ok := value.(json.Number); ok && isOversized(string(number)) {
			return []violation{{expected: fmt.Sprintf("a number whose length and exponent are at most %d", maxDigits)}}
		}
		return nil
	}
	violations, ok := c.oversizedNumbers[id]
	if !ok {
		if token, nested := c.findOversizedChild(value); nested != nil {
			violations = prefixViolations(appendToken("", token), nested)
		}
		c.oversizedNumbers[id] = violations
	}
	return violations
}

func (c *callCache) findOversizedChild(container any) (token string, violations []violation) {
	switch container := container.(type) {
	case []any:
		for i, item := range container {
			if nested := c.findOversizedNumber(item); nested != nil {
				return strconv.Itoa(i), nested
			}
		}
	case object:
		for key, member := range container { // The minimum key makes the result deterministic.
			if nested := c.findOversizedNumber(member); nested != nil && (violations == nil || key < token) {
				token, violations = key, nested
			}
		}
	}
	return token, violations
}

func isOversized(number string) bool {
	if len(number) > maxDigits {
		return true
	}
	e := strings.IndexAny(number, "eE")
	if e < 0 {
		return false
	}
	exponent, err := strconv.Atoi(number[e+1:])
	return err != nil || exponent > maxDigits || exponent < -maxDigits
}
