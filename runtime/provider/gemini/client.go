package gemini

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"runtime"
	"sync"
	"weak"

	"google.golang.org/genai"

	"github.com/structgen/structgen/runtime/provider/internal/adapter"
)

// recordingModels maps a weak.Pointer[genai.Client] to the *genai.Models of its copy.
// Copies are cached because genai.NewClient logs warnings about the environment.
var recordingModels sync.Map

type recorderKey struct{}

// recordBodies returns the equivalent of client.Models whose response bodies go to
// recorder. The SDK drops an "error" member under status 200, and has no per-request middleware.
func recordBodies(ctx context.Context, client *genai.Client, recorder *adapter.BodyRecorder) (context.Context, *genai.Models) {
	key := weak.Make(client)
	models, isCached := recordingModels.Load(key)
	if !isCached {
		if models, isCached = recordingModels.LoadOrStore(key, copyModels(ctx, client)); !isCached {
			runtime.AddCleanup(client, recordingModels.Delete, any(key))
		}
	}
	return context.WithValue(ctx, recorderKey{}, recorder), models.(*genai.Models)
}

// copyModels returns client.Models itself if a copy would have another endpoint
// or identity, which happens if the environment has changed since client was created.
func copyModels(ctx context.Context, client *genai.Client) *genai.Models {
	original, config := client.ClientConfig(), client.ClientConfig()
	if original.HTTPClient == nil {
		return client.Models
	}
	if config.Backend == genai.BackendGeminiAPI {
		config.Project, config.Location = "", "" // NewClient reads them from the environment, but rejects them as input.
	}
	config.HTTPClient = &http.Client{
		Transport:     recordingTransport{original.HTTPClient},
		Timeout:       original.HTTPClient.Timeout, // The SDK sends it in a header.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	duplicate, err := genai.NewClient(ctx, &config)
	if err != nil || config.APIKey != original.APIKey || config.Project != original.Project ||
		config.Location != original.Location || config.HTTPOptions.BaseURL != original.HTTPOptions.BaseURL {
		return client.Models
	}
	return duplicate.Models
}

// recordingTransport sends through the caller's client, so that its authentication and redirect policy apply.
type recordingTransport struct{ client *http.Client }

func (t recordingTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	recorder, isSet := request.Context().Value(recorderKey{}).(*adapter.BodyRecorder)
	if !isSet {
		recorder = new(adapter.BodyRecorder)
	}
	response, err := recorder.Record(request, t.client.Do)
	if urlErr, isWrapped := errors.AsType[*url.Error](err); isWrapped {
		return nil, urlErr.Err // The outer client wraps it again.
	}
	return response, err
}
