package adaptertest

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Response is what a [Server] sends: Events if a stream is asked for and there are any, or else Body.
type Response struct {
	Status      int // 200 if zero
	Body        string
	Events      []string
	ContentType string // of Body; JSON if empty
	// Stall keeps the response open until the client hangs up.
	Stall bool
}

// Server gives its responses in turn, and the last from then on.
type Server struct {
	*httptest.Server
	hungUp chan struct{}

	mutex    sync.Mutex
	requests []string
}

// NewServer starts a server that lasts as long as the test. It uses HTTPS,
// without which the OpenAI SDK does not use the configured HTTP client.
func NewServer(t *testing.T, responses ...Response) *Server {
	s := &Server{hungUp: make(chan struct{}, 1)}
	s.Server = httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, err := io.ReadAll(r.Body)
		if err != nil {
			t.Errorf("reading a request: %v", err)
		}
		s.mutex.Lock()
		response := responses[min(len(s.requests), len(responses)-1)]
		s.requests = append(s.requests, string(request))
		s.mutex.Unlock()

		body, kind := response.Body, cmp.Or(response.ContentType, "application/json")
		if streamed := bytes.Contains(request, []byte(`"stream":true`)) || r.URL.Query().Has("alt"); streamed && response.Events != nil {
			body, kind = strings.Join(response.Events, ""), "text/event-stream"
		}
		w.Header().Set("Content-Type", kind)
		w.WriteHeader(cmp.Or(response.Status, http.StatusOK))
		_, _ = io.WriteString(w, body) // The client is free to leave.
		if response.Stall {
			_ = http.NewResponseController(w).Flush()
			select {
			case <-r.Context().Done():
				s.hungUp <- struct{}{}
			case <-t.Context().Done():
			}
		}
	}))
	t.Cleanup(s.Close)
	return s
}

// Requests returns the bodies received so far.
func (s *Server) Requests() []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.requests)
}
