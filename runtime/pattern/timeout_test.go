package pattern

import (
	"strings"
	"testing"
	"time"

	"github.com/dlclark/regexp2/v2"

	"github.com/structgen/structgen/runtime/schema"
)

const (
	exponentialPattern = `^(?=(a|aa)+$)`
	timeoutMessage     = "pattern `" + exponentialPattern + "`: timeout of 1s for all backtracking patterns exceeded"
)

var slowText = strings.Repeat("a", 100) + "!"

func TestTimeoutIsPerCall(t *testing.T) {
	p := MustCompile(exponentialPattern)
	var call schema.Call
	if p.Match(&call, slowText) || call.Err == nil || call.Err.Error() != timeoutMessage {
		t.Fatalf("call.Err = %v; expected %s", call.Err, timeoutMessage)
	}
	patternTime := call.PatternTime
	for range 30 {
		if p.Match(&call, slowText) || p.Match(&call, "a") {
			t.Fatal("Match returned true after the timeout")
		}
	}
	if call.PatternTime != patternTime {
		t.Errorf("PatternTime grew from %v to %v after the timeout", patternTime, call.PatternTime)
	}
	if !p.MatchString("a") {
		t.Error("the timeout affected a new call")
	}
}

func TestMatchUsesOnlyTheRemainingTime(t *testing.T) {
	initialTime := schema.PatternTimeout - time.Millisecond
	call := schema.Call{PatternTime: initialTime}
	MustCompile(exponentialPattern).Match(&call, slowText)
	if duration := call.PatternTime - initialTime; call.Err == nil || duration >= schema.PatternTimeout {
		t.Errorf("the match took %v with 1ms remaining; call.Err = %v", duration, call.Err)
	}
}

func TestSuccessfulMatchAfterTheTimeoutFails(t *testing.T) {
	call := schema.Call{PatternTime: schema.PatternTimeout + 1}
	if MustCompile(exponentialPattern).Match(&call, "a") || call.Err == nil {
		t.Errorf("call.Err = %v; expected a timeout", call.Err)
	}
}

func TestLongTextIsWithinTheStackLimit(t *testing.T) {
	var call schema.Call
	if !MustCompile(`^(?!b)(a|bc)*$`).Match(&call, strings.Repeat("abc", 20_000)) {
		t.Errorf("no match; call.Err = %v", call.Err)
	}
}

func TestStackLimitSetsErr(t *testing.T) {
	const source = `^(a|bc)*$`
	p := &Pattern{source: source, compiled: regexp2.MustCompile(source, regexp2.OptionMaxBacktrackingStackSize(1000))}
	var call schema.Call
	if p.Match(&call, strings.Repeat("abc", 20_000)) || call.Err == nil || !strings.Contains(call.Err.Error(), "stack limit") {
		t.Errorf("call.Err = %v; expected the stack limit", call.Err)
	}
}
