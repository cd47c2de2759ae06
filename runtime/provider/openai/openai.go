// Package openai makes a client of the official OpenAI SDK a [runtime.Model].
// [Chat] also serves for Ollama, vLLM, llama.cpp and LiteLLM, by the client's base URL.
//
// The SDK's package has the same name, so import one of them under another:
//
//	model := adapter.Chat{Client: openai.NewClient(), Params: openai.ChatCompletionNewParams{Model: name}}
//	ticket, err := TicketParser.Ask(ctx, model, task)
package openai

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"

	sdk "github.com/openai/openai-go/v4"
	"github.com/openai/openai-go/v4/option"
	"github.com/openai/openai-go/v4/packages/ssestream"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/dialect"
	"github.com/structgen/structgen/runtime/provider/internal/adapter"
)

var (
	_ runtime.Streamer = Chat{}
	_ runtime.Streamer = Responses{}
)

func providerName(given string) string { return cmp.Or(given, string(dialect.OpenAI)) }

// exchange keeps hold of an HTTP response, since the text of the SDK's error
// leaves out the server's message.
type exchange struct {
	response *http.Response
	recorder adapter.BodyRecorder
}

func (x *exchange) options() []option.RequestOption {
	return []option.RequestOption{option.WithResponseInto(&x.response), option.WithMiddleware(x.recorder.Record)}
}

// readStream passes the events of stream to read. It checks for an error member
// itself, because the SDK ends a stream even at "error": null.
func readStream[T interface{ RawJSON() string }](x *exchange, reply *adapter.Reply, stream *ssestream.Stream[T], read func(T)) error {
	return x.explain(adapter.Drain(reply, stream.WithEventsMode(), &x.recorder, func(event T) {
		if err := adapter.FindError(event.RawJSON()); err != nil {
			streamErr := &ssestream.StreamError{Message: event.RawJSON(), Event: ssestream.Event{Data: []byte(event.RawJSON())}}
			reply.Fail(adapter.Reported(streamErr))
			return
		}
		read(event)
	}))
}

// explain marks the server's errors, and adds what it said.
func (x *exchange) explain(err error) error {
	if err == nil || x.response == nil || x.response.StatusCode < http.StatusBadRequest {
		return err
	}
	refusal, ok := errors.AsType[*sdk.Error](err)
	if ok && refusal.Message != "" {
		return adapter.Reported(fmt.Errorf("%w: %s", err, refusal.Message))
	}
	// Compatible servers send other bodies, which the SDK leaves in memory.
	body, unread := io.ReadAll(x.response.Body)
	if unread != nil {
		return err
	}
	if !ok {
		err = &sdk.Error{StatusCode: x.response.StatusCode, Request: x.response.Request, Response: x.response}
	}
	x.response.Body = io.NopCloser(bytes.NewReader(body))
	return adapter.Reported(fmt.Errorf("%w: %s", err, bytes.TrimSpace(body)))
}
