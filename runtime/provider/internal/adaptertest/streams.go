package adaptertest

import (
	"context"
	"errors"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/provider"
	"github.com/structgen/structgen/runtime/provider/internal/fixture"
)

// patience only keeps a failing test from hanging.
const patience = 30 * time.Second

func (api API) testGrowingValues(t *testing.T) {
	model, _ := api.serve(t, provider.Native, Answer{Reasoning: otherTicket, Text: TicketJSON})
	var titles []string
	for partial, err := range fixture.TicketParser.AskStream(t.Context(), model, task) {
		if err != nil || partial.Reset || !strings.HasPrefix(ticket.Title, partial.Value.Title) {
			t.Fatalf("got %+v, %v", partial, err)
		}
		titles = append(titles, partial.Value.Title)
	}
	if titles = slices.Compact(titles); len(titles) < 4 || titles[len(titles)-1] != ticket.Title {
		t.Errorf("the title grew as %q", titles)
	}
}

// testEarlyEnd closes the stream before, in the middle of and just short of the end of each event.
func (api API) testEarlyEnd(t *testing.T) {
	for _, mode := range []provider.Mode{provider.Native, provider.Tool} {
		events := api.Events(in(mode, TicketJSON))
		for i, event := range events {
			for _, length := range []int{0, len(event) / 2, strings.LastIndex(event, "}")} {
				server := NewServer(t, Response{Events: append(slices.Clone(events[:i]), event[:length])})
				got, err := Ask(t.Context(), api.New(t, server, mode), true, task)
				if err == nil || length == 0 && !errors.Is(err, runtime.ErrTruncated) || len(server.Requests()) != 1 {
					t.Errorf("%s, %d bytes into event %d: got %+v, %v", modeNames[mode], length, i, got, err)
				}
			}
		}
	}
}

// unfinished returns a stream that has the whole value, but not its last event.
func (api API) unfinished() []string {
	events := api.Events(Answer{Text: TicketJSON})
	return events[:len(events)-1]
}

func (api API) testErrorEvent(t *testing.T) {
	server := NewServer(t, Response{Events: append(api.unfinished(), api.ErrorEvent("Overloaded."))})
	_, err := Ask(t.Context(), api.New(t, server, provider.Native), true, task)
	var failure *runtime.Error
	if !errors.Is(err, runtime.ErrProvider) || !errors.As(err, &failure) || !strings.Contains(err.Error(), "Overloaded.") {
		t.Fatalf("got %v", err)
	}
	if failure.Evidence.RawOutputPreview != TicketJSON {
		t.Errorf("the evidence is %+v", failure.Evidence)
	}
}

func (api API) testLeaving(t *testing.T) {
	server := NewServer(t, Response{Events: api.unfinished(), Stall: true})
	model := api.New(t, server, provider.Native)
	goroutines := pprof.Lookup("goroutine")
	before := goroutines.Count()
	for _, err := range fixture.TicketParser.AskStream(t.Context(), model, task) {
		if err != nil {
			t.Fatal(err)
		}
		break
	}
	deadline := time.After(patience)
	select {
	case <-server.hungUp:
	case <-deadline:
		t.Fatal("the connection is still open")
	}
	for goroutines.Count() > before {
		select {
		case <-time.After(time.Millisecond):
		case <-deadline:
			var stacks strings.Builder
			_ = goroutines.WriteTo(&stacks, 1) // A Builder does not fail.
			t.Fatalf("there were %d goroutines before, and now:\n%s", before, &stacks)
		}
	}
}

func (api API) testCancelling(t *testing.T) {
	server := NewServer(t, Response{Events: append(api.unfinished(), `data: {"half":`), Stall: true})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := api.New(t, server, provider.Native).Stream(ctx, TicketRequest(), func(string) bool {
		cancel()
		return true
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
