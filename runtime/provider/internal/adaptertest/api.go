// Package adaptertest puts every adapter to the same tests, through its real
// SDK and against a server on the loopback interface.
package adaptertest

import (
	"cmp"
	"encoding/json"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/dialect"
	"github.com/structgen/structgen/runtime/provider"
)

// What every fixture says of itself.
const (
	ServedModel  = "served-model"
	InputTokens  = 21
	OutputTokens = 8
)

// Answer is what a model has to say, in no API's shape.
type Answer struct {
	Reasoning string
	Text      string
	Calls     []string // the arguments of each
	Tool      string   // the name in each call; see ToolName
	CutOff    bool
	NoUsage   bool
}

// ToolName returns Tool, or the name of the Ticket fixture if that is empty.
func (a Answer) ToolName() string { return cmp.Or(a.Tool, "Ticket") }

// API is an adapter, and the wire format of what it talks to.
type API struct {
	Name    string // in the recordings
	Dialect dialect.Provider
	// New returns an adapter that makes no retries and has only the parameters that it must.
	New func(t *testing.T, server *Server, mode provider.Mode) runtime.Streamer
	// Body is the whole response, and Events are the stream up to the event that concludes it.
	Body   func(Answer) string
	Events func(Answer) []string
	// Error is the body for an error, and ErrorEvent the same inside a stream.
	Error, ErrorEvent func(message string) string
	// IsSDKError reports whether the SDK's own type of error is within err.
	IsSDKError func(err error) bool
	// SchemaKey precedes the schema in a request, for modes Native and Tool.
	SchemaKey map[provider.Mode]string
}

// Run runs the tests that every adapter must pass.
func (api API) Run(t *testing.T) {
	t.Run("modes", api.testModes)
	t.Run("types that the provider cannot enforce", api.testFallback)
	t.Run("wrapped root", api.testWrappedRoot)
	t.Run("misuse", api.testMisuse)
	t.Run("answers", api.testAnswers)
	t.Run("failures", api.testFailures)
	t.Run("error bodies", api.testErrorBodies)
	t.Run("errors under status 200", api.testErrorsUnderStatus200)
	t.Run("calls of other tools", api.testOtherTools)
	t.Run("repair", api.testRepair)
	t.Run("growing values", api.testGrowingValues)
	t.Run("stream that ends early", api.testEarlyEnd)
	t.Run("error inside a stream", api.testErrorEvent)
	t.Run("leaving a stream", api.testLeaving)
	t.Run("cancelling a stream", api.testCancelling)
	t.Run("recordings", api.testRecordings)
}

// serve returns an adapter whose server gives the answers in turn.
func (api API) serve(t *testing.T, mode provider.Mode, answers ...Answer) (runtime.Streamer, *Server) {
	var responses []Response
	for _, answer := range answers {
		responses = append(responses, api.newResponse(answer))
	}
	server := NewServer(t, responses...)
	return api.New(t, server, mode), server
}

// in returns the answer that a model gives in a mode.
func in(mode provider.Mode, value string) Answer {
	if mode == provider.Tool {
		return Answer{Calls: []string{value}}
	}
	return Answer{Text: value}
}

// Quote returns text as a JSON string.
func Quote(text string) string {
	quoted, _ := json.Marshal(text) // A string always marshals.
	return string(quoted)
}

// Pieces cuts ASCII text as a stream would.
func Pieces(text string) (pieces []string) {
	const size = 6
	for ; len(text) > 0; text = text[min(size, len(text)):] {
		pieces = append(pieces, text[:min(size, len(text))])
	}
	return pieces
}

// Data returns a server-sent event.
func Data(object string) string { return "data: " + object + "\n\n" }

// Event returns a named server-sent event, whose object has that type and then members.
func Event(kind string, members ...string) string {
	return "event: " + kind + "\n" + Data("{"+strings.Join(append([]string{`"type":` + Quote(kind)}, members...), ",")+"}")
}

// List returns a JSON array of items.
func List(items []string) string { return "[" + strings.Join(items, ",") + "]" }
