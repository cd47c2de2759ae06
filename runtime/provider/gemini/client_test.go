package gemini_test

import (
	"net/http"
	"strings"
	"testing"

	"google.golang.org/genai"

	"github.com/structgen/structgen/runtime/provider/gemini"
	wire "github.com/structgen/structgen/runtime/provider/internal/adaptertest"
)

type requestLog struct {
	http.RoundTripper
	entries []string
}

func (l *requestLog) RoundTrip(request *http.Request) (*http.Response, error) {
	l.entries = append(l.entries, request.URL.String()+" key="+request.Header.Get("X-Goog-Api-Key"))
	return l.RoundTripper.RoundTrip(request)
}

func TestRequestsKeepTheClientsEndpointAndKey(t *testing.T) {
	for name, config := range map[string]genai.ClientConfig{
		"Gemini API":          {Backend: genai.BackendGeminiAPI, APIKey: "explicit"},
		"Vertex with a key":   {Backend: genai.BackendVertexAI, APIKey: "explicit"},
		"Vertex behind proxy": {Backend: genai.BackendVertexAI},
	} {
		t.Run(name, func(t *testing.T) {
			for _, variable := range []string{"GOOGLE_API_KEY", "GEMINI_API_KEY", "GOOGLE_CLOUD_PROJECT"} {
				t.Setenv(variable, "")
			}
			server := wire.NewServer(t, either(body(wire.Answer{Text: wire.TicketJSON})))
			log := &requestLog{RoundTripper: server.Client().Transport}
			config.HTTPClient, config.HTTPOptions.BaseURL = &http.Client{Transport: log}, server.URL
			client, err := genai.NewClient(t.Context(), &config)
			if err != nil {
				t.Fatal(err)
			}
			t.Setenv("GOOGLE_API_KEY", "set-later")
			if _, err := client.Models.GenerateContent(t.Context(), "m", genai.Text("U"), nil); err != nil {
				t.Fatal(err)
			}
			if _, err := wire.Ask(t.Context(), gemini.Model{Client: client, Name: "m"}, false, nil); err != nil {
				t.Fatal(err)
			}
			if len(log.entries) != 2 || log.entries[0] != log.entries[1] {
				t.Errorf("the SDK and the adapter sent:\n%s", strings.Join(log.entries, "\n"))
			}
		})
	}
}
