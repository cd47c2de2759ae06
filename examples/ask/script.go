package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
)

// The first reply has a severity that does not exist. The second puts that
// right, but has a trailing comma and changes the ticket.
var script = []string{
	`{"ticket": "BUG-4172", "severity": "catastrophic", "summary": "Checkout charges twice."}`,
	`{"ticket": "BUG-4127", "severity": "high", "summary": "Checkout charges twice.",}`,
}

// newScriptedServer answers chat completions from the script, whatever it is asked.
func newScriptedServer() *httptest.Server {
	var served atomic.Int32
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		reply := script[min(int(served.Add(1)), len(script))-1]
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"model":"script","choices":[{"finish_reason":"stop","message":{"role":"assistant","content":%q}}]}`, reply)
	}))
}
