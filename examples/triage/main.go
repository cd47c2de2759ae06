// Triage is an HTTP service that has a model sort support tickets:
//
//	go run ./examples/triage
//	curl -d 'I was charged twice.' localhost:8080/tickets/T-1/triage
//
// It needs no key or network, because a few keyword rules stand in for the
// model. For a real one, give newHandler an adapter from runtime/provider.
package main

import (
	"flag"
	"log"
	"log/slog"
	"net/http"
	"time"

	"github.com/structgen/structgen/runtime"
)

func main() {
	address := flag.String("listen", "localhost:8080", "the `address` to serve on")
	flag.Parse()

	server := &http.Server{
		Addr:        *address,
		Handler:     newHandler(runtime.ModelFunc(standIn), slog.Default()),
		ReadTimeout: 10 * time.Second,
	}
	slog.Info("serving, with keyword rules in place of a model", "address", *address)
	log.Fatal(server.ListenAndServe())
}
