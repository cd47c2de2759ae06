package runtime_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/internal/fixture"
	"github.com/structgen/structgen/runtime/internal/sample"
)

// No four letters in a row of the secret may come out.
const secret = "QQQQQQQQQQQQQQQQQQQQ"

var hideSecret = runtime.Redact(func(text string) string { return strings.ReplaceAll(text, secret, "***") })

// told runs call, and returns all that its error and outcome say.
func told(t *testing.T, call func(observe runtime.Option) error) string {
	t.Helper()
	var outcome runtime.Outcome
	err := call(runtime.Observe(func(o runtime.Outcome) { outcome = o }))
	return toJSON(t, evidenceOf(t, err)) + toJSON(t, outcome) + err.Error()
}

func TestRedactCoversReplies(t *testing.T) {
	for name, reply := range map[string]string{
		"prose":                 "I was told " + secret,
		"value":                 `{"taskId":"t-1","status":"` + secret + `","summary":"ok"}`,
		"path of a fix":         `{"taskId":"t-1","status":"x","summary":"ok","` + secret + `":1}`,
		"end of the preview":    strings.Repeat("x", 490) + secret,
		"end of the value":      `{"taskId":"t-1","summary":"ok","status":"` + strings.Repeat("x", 90) + secret + `"}`,
		"end of the excerpt":    `{"taskId":"t-1","status":"done","summary":"ok", (and so on and so forth etc ` + secret + `}`,
		"past many violations":  `{"taskId":"t-1","status":"done","summary":"ok","risks":[` + strings.Repeat(`["`+secret+`"],`, 150) + `]}`,
		"one of several drafts": goodReply + strings.Replace(goodReply, "ok", secret, 1),
	} {
		t.Run(name, func(t *testing.T) {
			report := TaskResultParser.Explain(reply, hideSecret)
			omits(t, toJSON(t, report.Fixes)+toJSON(t, report.Violations), secret[:4])
			model := says(reply, reply, reply)
			all := told(t, func(observe runtime.Option) error {
				_, err := TaskResultParser.Ask(t.Context(), model, "go", hideSecret, observe)
				return err
			})
			omits(t, all, secret[:4])
			mentions(t, all, "***")
			mentions(t, model.sent(), secret)
			omits(t, model.sent(), "***", "[redacted]")
		})
	}
}

func TestRedactCoversOtherMessages(t *testing.T) {
	answers := func(c runtime.Completion, err error) func(runtime.Option) error {
		return func(observe runtime.Option) error {
			model := runtime.ModelFunc(func(context.Context, runtime.Request) (runtime.Completion, error) { return c, err })
			check := runtime.Check(func(TaskResult) error { return errors.New("not " + secret) })
			_, err := TaskResultParser.Ask(t.Context(), model, "go", hideSecret, check, observe)
			return err
		}
	}
	for name, call := range map[string]func(runtime.Option) error{
		"refusal":   answers(runtime.Completion{Refusal: "Never " + secret}, nil),
		"cut off":   answers(runtime.Completion{Text: secret, StopReason: "length"}, nil),
		"transport": answers(runtime.Completion{}, fmt.Errorf("bad key %s", secret)),
		"check":     answers(runtime.Completion{Text: goodReply}, nil),
		"error body": func(observe runtime.Option) error {
			_, err := TaskResultParser.ParseCompletion([]byte(`{"error":"bad key `+secret+`"}`), hideSecret, observe)
			return err
		},
		"path": func(observe runtime.Option) error {
			_, err := fixture.ParseAction(`{"kind":"finish","taskId":"t-1","answer":"","`+secret+`":1}`, hideSecret, observe)
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			all := told(t, call)
			omits(t, all, secret[:4])
			mentions(t, all, "***")
		})
	}
}

func TestRedactSeesAValueInItsContext(t *testing.T) {
	byKey := regexp.MustCompile(`"taskId":"[^"]*"`)
	_, err := ParseTaskResult(`{"taskId":"hunter2","status":"maybe","summary":"ok"}`,
		runtime.Redact(func(text string) string { return byKey.ReplaceAllString(text, `"taskId":"***"`) }))
	entries := evidenceOf(t, err).ValidationErrors
	equal(t, "actual values", []string{entries[0].ActualPreview, entries[1].ActualPreview}, []string{"[redacted]", "maybe"})
	omits(t, err.Error(), "hunter2")
}

func TestRedactSeesAValueWithoutItsEscapes(t *testing.T) {
	_, err := ParseTaskResult(`{"taskId":"t-1","summary":"ok","status":"\u0051`+secret[1:]+`"}`, hideSecret)
	equal(t, "actual value", evidenceOf(t, err).ValidationErrors[0].ActualPreview, "***")
}

func TestRedactSeesDecodedText(t *testing.T) {
	secrets := regexp.MustCompile(`\bkey/Q+|[\w.]+@[\w.]+|"pin":"[^"]*"`)
	redact := runtime.Redact(func(text string) string { return secrets.ReplaceAllString(text, "***") })
	for name, reply := range map[string]string{
		"key with a slash":         `{"stock":{"key/QQQQ":"many"}}`,
		"escaped slash":            `{"total":"key\/QQQQ"}`,
		"escaped character":        `{"total":"QQQQ\u0040example.com"}`,
		"match before the escape":  `{"total":"QQQQ\u002ex@example.com"}`,
		"after an escaped newline": `{"total":"a\nkey/QQQQ"}`,
		"stringified":              `"{\"total\":\"QQQQ\\u0040example.com\"}"`,
		"stringified with its key": `"{\"pin\":\"QQQQ\"}"`,
		"truncated":                `{"note":"QQQQ\u0040example.com and`,
		"truncated with its key":   `{"pin":"QQQQ`,
	} {
		t.Run(name, func(t *testing.T) {
			report := sample.OrderParser.Explain(reply, redact)
			all := toJSON(t, report.Fixes) + toJSON(t, report.Violations) + toJSON(t, evidenceOf(t, report.Err)) + report.Err.Error()
			omits(t, all, "QQ")
			mentions(t, all, "***")
		})
	}
	const harmless = `{"total":"caf\u00e9\n\"x\" \d"}`
	_, err := sample.ParseOrder(harmless, redact)
	equal(t, "preview with no secret", evidenceOf(t, err).RawOutputPreview, harmless)
}
