package runtime_test

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/structgen/structgen/runtime"
)

// Users keep packs in databases. Never edit this file: add another for new fields.
const storedPack = "testdata/evidence-v1.json"

func TestStoredPackOpensWholeAndMarshalsBack(t *testing.T) {
	stored, err := os.ReadFile(storedPack)
	succeeds(t, err)
	var evidence runtime.Evidence
	decoder := json.NewDecoder(bytes.NewReader(stored))
	decoder.DisallowUnknownFields()
	succeeds(t, decoder.Decode(&evidence))
	var compact bytes.Buffer
	succeeds(t, json.Compact(&compact, stored))
	equal(t, "marshalled", toJSON(t, evidence), compact.String())

	for _, part := range []reflect.Value{reflect.ValueOf(evidence), reflect.ValueOf(evidence.RepairAttempts[0])} {
		for i := range part.NumField() {
			if name := part.Type().Field(i).Name; part.Field(i).IsZero() && name != "Repaired" {
				t.Errorf("no stored pack has the field %s", name)
			}
		}
	}
}

func fullFailure(t *testing.T, opts ...runtime.Option) error {
	model := &script{replies: []runtime.Completion{
		{Text: badReply, Provider: "openai", Model: "small-1", StopReason: "stop", OutputTokens: ptr(17)},
		{Text: `{"taskId":"t-1","status":"done"}`, StopReason: "stop", OutputTokens: ptr(11)},
		{Text: `{"taskId":"t-1","status":"done","summary":"Café`, StopReason: "length", OutputTokens: ptr(0)},
	}}
	_, err := TaskResultParser.Ask(t.Context(), model, "Report on t-1.", append(opts, runtime.PromptContractVersion("report-4"))...)
	return err
}

func TestPackOfAFailedRepair(t *testing.T) {
	status := []runtime.ValidationError{{Path: "/status", Expected: `one of "done", "failed"`, ActualPreview: "maybe"}}
	summary := []runtime.ValidationError{{Path: "/summary", Expected: "this required key", ActualPreview: "undefined"}}
	equal(t, "evidence", evidenceOf(t, fullFailure(t)), runtime.Evidence{
		SchemaRef: "TaskResult", Provider: "openai", Model: "small-1", PromptContractVersion: "report-4",
		RawOutputPreview: badReply, ValidationErrors: status, ExtractionCandidateCount: 1,
		FinalFailureReason: runtime.ExtractionFailed, TruncationSuspected: true, StopReason: "length", Truncated: true, OutputTokens: ptr(0),
		RepairAttempts: []runtime.RepairAttempt{{
			SchemaRef: "TaskResult", Attempt: 1, RawOutputPreview: `{"taskId":"t-1","status":"done"}`, ValidationErrors: status,
			RepairPromptVersion: runtime.RepairPromptVersion, RemainingErrors: summary, StopReason: "stop", OutputTokens: ptr(11),
		}, {
			SchemaRef: "TaskResult", Attempt: 2, RawOutputPreview: `{"taskId":"t-1","status":"done","summary":"Café`, ValidationErrors: summary,
			RepairPromptVersion: runtime.RepairPromptVersion, RemainingErrors: []runtime.ValidationError{}, StopReason: "length", OutputTokens: ptr(0),
		}},
	})
}

func TestPackLeavesOutWhatIsUnknown(t *testing.T) {
	_, err := ParseTaskResult("", runtime.MaxBytes(-1))
	equal(t, "pack", toJSON(t, evidenceOf(t, err)), `{"schemaRef":"TaskResult","provider":"","model":"","rawOutputPreview":"",`+
		`"validationErrors":[],"repairAttempts":[],"finalFailureReason":"extraction_failed","extractionCandidateCount":0}`)
}

func TestPackIsBounded(t *testing.T) {
	reply := "[" + strings.Repeat(`{"title":"a","minutes":"`+strings.Repeat("😀", 600)+`"},`, 25) + "]"
	_, err := StepsParser.Parse(reply)
	mentions(t, fails(t, err, runtime.ErrSchemaInvalid), "/0/minutes", "(and 24 more)")
	evidence := evidenceOf(t, err)
	equal(t, "characters of the preview", utf8.RuneCountInString(evidence.RawOutputPreview), 500)
	equal(t, "entries", len(evidence.ValidationErrors), 10)
	equal(t, "last entry", evidence.ValidationErrors[9], runtime.ValidationError{Path: "/9/minutes", Expected: "an integer", ActualPreview: strings.Repeat("😀", 97) + "..."})

	report := StepsParser.Explain(reply)
	equal(t, "violations in a report", len(report.Violations), 25)
	equal(t, "evidence of a report", evidenceOf(t, report.Err), evidence)
}

func TestPreview(t *testing.T) {
	for _, c := range []struct {
		text  string
		limit int
		want  string
	}{
		{"hello world", 5, "he..."},
		{"hello", 5, "hello"},
		{"hello", math.MaxInt, "hello"},
		{"hello", 3, "..."},
		{"hello", 1, "..."},
		{"hello", -4, "..."},
		{"", 0, ""},
		{"😀😀😀😀😀😀", 5, "😀😀..."},
		{"a\xffb", 5, "a\ufffdb"},
	} {
		if got := runtime.Preview(c.text, c.limit); got != c.want {
			t.Errorf("Preview(%q, %d) = %q, want %q", c.text, c.limit, got, c.want)
		}
	}
}

func TestLogHasThePack(t *testing.T) {
	err := fullFailure(t, runtime.LogReplyText())
	var out bytes.Buffer
	slog.New(slog.NewJSONHandler(&out, nil)).Error("failed", "err", err)
	var line struct {
		Err struct {
			Message string
			runtime.Evidence
		}
	}
	succeeds(t, json.Unmarshal(out.Bytes(), &line))
	equal(t, "message", line.Err.Message, err.Error())
	equal(t, "pack", toJSON(t, line.Err.Evidence), toJSON(t, evidenceOf(t, err)))

	out.Reset()
	slog.New(slog.NewTextHandler(&out, nil)).Error("failed", "err", err)
	mentions(t, out.String(), "err.schemaRef=TaskResult", "err.outputTokens=0", `\"outputTokens\":11`)
	equal(t, "lines", strings.Count(out.String(), "\n"), 1)
}
