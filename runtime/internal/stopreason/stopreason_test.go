package stopreason

import "testing"

func TestMergeKeepsTheMoreSevereReason(t *testing.T) {
	ascending := []string{"", "STOP", "tool_use", "schema_enforcement_failed", "abort", "MAX_TOKENS", "SAFETY"}
	for i, lower := range ascending {
		for _, higher := range ascending[i:] {
			if forward, reverse := Merge(lower, higher), Merge(higher, lower); forward != higher || reverse != higher {
				t.Errorf("%q and %q merge to %q and %q, expected %q", lower, higher, forward, reverse, higher)
			}
		}
	}
	if got := Merge("length", "MAX_TOKENS"); got != "length" {
		t.Errorf("two reasons of one kind merge to %q, expected the first", got)
	}
}
