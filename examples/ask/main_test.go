package main

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
)

func TestScriptedRun(t *testing.T) {
	want := `This is a scripted local server, not a model. Set ASK_BASE_URL and ASK_MODEL for a real one.
reply: {"ticket": "BUG-4172", "severity": "catastrophic", "summary": "Checkout charges twice."}
reply: {"ticket": "BUG-4127", "severity": "high", "summary": "Checkout charges twice.",}
repair 1 (succeeded: true) was for:
  "/severity": expected one of "low", "high", got "catastrophic"
fix to the last reply: lineage at "/ticket"
fix to the last reply: comma at ""
result: task "run-7", ticket "BUG-4172", severity "high", summary "Checkout charges twice."
`
	var out strings.Builder
	if err := run(t.Context(), &out, endpoint{}); err != nil {
		t.Fatal(err)
	}
	if got := strings.ReplaceAll(out.String(), "`", ""); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestChosenEndpointGetsOnlyItsOwnKey(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "for-another-server")
	for _, key := range []string{"", "chosen"} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if got := strings.TrimSpace(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer")); got != key {
				t.Errorf("the key is %q, want %q", got, key)
			}
			http.Error(w, `{"error":{"message":"No such model."}}`, http.StatusNotFound)
		}))
		var out strings.Builder
		err := run(t.Context(), &out, endpoint{url: server.URL, model: "m", key: key})
		server.Close()
		if !errors.Is(err, runtime.ErrProvider) || !strings.Contains(err.Error(), "No such model.") || out.Len() > 0 {
			t.Errorf("got %v after %q", err, &out)
		}
	}
}

func TestHalfAnEndpoint(t *testing.T) {
	if err := run(t.Context(), new(strings.Builder), endpoint{model: "m"}); err == nil || !strings.Contains(err.Error(), "ASK_BASE_URL") {
		t.Errorf("got %v", err)
	}
}
