package adaptertest

import (
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/provider"
)

type recording struct {
	ID, API, Body, Text string
	Stream              bool
	Status              int
	StopReason          string `json:"stop_reason"`
	OutputTokens        *int   `json:"output_tokens"`
}

func (api API) testRecordings(t *testing.T) {
	folder := os.Getenv("STRUCTGEN_SHARED")
	if folder == "" {
		t.Skip("STRUCTGEN_SHARED names no folder of recorded responses")
	}
	file, err := os.Open(filepath.Join(folder, "recorded", "responses.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	right, all := map[bool]int{}, map[bool]int{}
	for decoder := json.NewDecoder(file); decoder.More(); {
		var r recording
		if err := decoder.Decode(&r); err != nil {
			t.Fatal(err)
		}
		if r.API != api.Name {
			continue
		}
		if all[r.Stream]++; t.Run(r.ID, func(t *testing.T) { api.replay(t, r) }) {
			right[r.Stream]++
		}
	}
	if len(all) == 0 {
		t.Fatalf("nothing is recorded for %s", api.Name)
	}
	t.Logf("%s: %d of %d bodies and %d of %d streams are right", api.Name, right[false], all[false], right[true], all[true])
}

var recordedName = regexp.MustCompile(`"name": ?"[^"]+"`)

// replay uses mode Tool, which takes both text and calls. It renames the recorded
// tool to the fixture's, as a call of any other is not an answer.
func (api API) replay(t *testing.T, r recording) {
	body := recordedName.ReplaceAllString(r.Body, `"name":"Ticket"`)
	server := NewServer(t, Response{Status: r.Status, Body: body, Events: []string{body}})
	model := api.New(t, server, provider.Tool)
	got, written, err := Call(t.Context(), model, r.Stream, TicketRequest())
	if strings.Contains(r.ID, "error") {
		if !errors.Is(err, runtime.ErrProvider) || !strings.Contains(err.Error(), r.messageStart(t)) || r.Status != http.StatusOK && !api.IsSDKError(err) {
			t.Errorf("got %v for %s", err, r.Body)
		}
		return
	}
	if err != nil {
		t.Fatal(err)
	}
	if !sameText(got.Text, r.Text) || written != got.Text {
		t.Errorf("got %q, written as %q; want %q", got.Text, written, r.Text)
	}
	if got.StopReason != r.StopReason || count(got.OutputTokens) != count(r.OutputTokens) {
		t.Errorf("got %q and %s tokens; want %q and %s", got.StopReason, count(got.OutputTokens), r.StopReason, count(r.OutputTokens))
	}
	_, err = Ask(t.Context(), model, r.Stream, task, runtime.MaxRepairAttempts(0))
	want := r.verdict()
	for _, cause := range []error{runtime.ErrTruncated, runtime.ErrRefused, runtime.ErrProvider, runtime.ErrPendingCall} {
		if errors.Is(err, cause) != errors.Is(want, cause) {
			t.Errorf("the parser says %v; want %v", err, want)
		}
	}
}

// verdict is what the provider's fields say of the reply, by the recording's name.
func (r recording) verdict() error {
	named := func(word string) bool { return strings.Contains(r.ID, word) }
	switch {
	case named("length"), named("max-tokens"), named("incomplete"):
		return runtime.ErrTruncated
	case named("refusal") && !named("inside-valid-json"), named("safety"), named("blocked"):
		return runtime.ErrRefused
	}
	return nil
}

// messageStart returns the error's message up to where escapes could differ.
func (r recording) messageStart(t *testing.T) string {
	_, message, _ := strings.Cut(r.Body, `"message":`)
	message = strings.TrimLeft(message, ` "`)
	end := strings.IndexAny(message, `"\`)
	if end < 10 {
		t.Fatalf("no message in %s", r.Body)
	}
	return message[:end]
}

// sameText allows for arguments that were recorded as an object, not as text.
func sameText(got, want string) bool {
	var a, b map[string]any
	return got == want || json.Unmarshal([]byte(got), &a) == nil && json.Unmarshal([]byte(want), &b) == nil && reflect.DeepEqual(a, b)
}
