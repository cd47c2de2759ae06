package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/structgen/structgen/runtime"
)

const (
	maxTicketBytes = 64 << 10
	modelTimeout   = time.Minute
)

func newHandler(model runtime.Model, logger *slog.Logger) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /tickets/{id}/triage", func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxTicketBytes))
		text := strings.TrimSpace(string(body))
		switch {
		case errors.As(err, new(*http.MaxBytesError)):
			http.Error(w, "the ticket is too long", http.StatusRequestEntityTooLarge)
			return
		case err != nil || text == "":
			http.Error(w, "send the ticket's text as the body", http.StatusBadRequest)
			return
		}

		triage, err := askForTriage(r.Context(), model, r.PathValue("id"), text)
		if err != nil {
			// The evidence quotes the model, so it goes to the log and not to the client.
			logger.Error("triage failed", "ticket", r.PathValue("id"), "err", err)
			status := statusFor(err)
			http.Error(w, http.StatusText(status), status)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		if err := json.NewEncoder(w).Encode(triage); err != nil {
			logger.Warn("response not sent", "ticket", triage.TicketID, "err", err)
		}
	})
	return mux
}

func askForTriage(ctx context.Context, model runtime.Model, id, text string) (Triage, error) {
	ctx, cancel := context.WithTimeout(ctx, modelTimeout)
	defer cancel()
	messages := []runtime.Message{
		{Role: "system", Content: "Triage the user's support ticket."},
		{Role: "user", Content: text},
	}
	// Whatever the ticket tells the model, the result carries our id.
	return TriageParser.AskMessages(ctx, model, messages, TriageParser.Lineage(Triage{TicketID: id}))
}

func statusFor(err error) int {
	switch {
	case errors.Is(err, runtime.ErrRefused):
		return http.StatusUnprocessableEntity
	case errors.Is(err, context.DeadlineExceeded):
		return http.StatusGatewayTimeout
	}
	return http.StatusBadGateway
}
