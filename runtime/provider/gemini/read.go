package gemini

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"google.golang.org/genai"

	"github.com/structgen/structgen/runtime/internal/stopreason"
	"github.com/structgen/structgen/runtime/provider/internal/adapter"
)

// reader takes a whole response, or one after another those of a stream.
type reader struct {
	reply *adapter.Reply
	calls int64
}

func (r *reader) read(response *genai.GenerateContentResponse) {
	r.reply.Note(response.ModelVersion, "")
	if usage := response.UsageMetadata; usage != nil {
		// The API leaves out a count of zero, so that zero is absent.
		adapter.Count(&r.reply.InputTokens, int64(usage.PromptTokenCount), usage.PromptTokenCount > 0)
		adapter.Count(&r.reply.OutputTokens, int64(usage.CandidatesTokenCount), usage.CandidatesTokenCount > 0)
	}
	if feedback := response.PromptFeedback; feedback != nil && feedback.BlockReason != "" {
		r.reply.Note("", string(feedback.BlockReason))
		r.reply.Refusal.WriteString(cmp.Or(feedback.BlockReasonMessage, "the prompt was blocked as "+string(feedback.BlockReason)))
	}
	for _, candidate := range response.Candidates {
		if candidate == nil || candidate.Index != 0 {
			continue
		}
		for _, part := range copyOf(candidate.Content).Parts {
			r.readPart(part)
		}
		r.readFinishReason(string(candidate.FinishReason), candidate.FinishMessage)
	}
}

// readFinishReason puts message into the error, where the reason alone does not say what failed.
func (r *reader) readFinishReason(reason, message string) {
	r.reply.Note("", reason)
	switch kind := stopreason.Classify(reason); {
	case message == "":
	case kind == stopreason.Refused:
		r.reply.Refusal.WriteString(reason + ": " + message)
	case kind == stopreason.Unknown:
		r.reply.Fail(adapter.Reported(fmt.Errorf("stop reason %q: %s", reason, message)))
	}
}

func (r *reader) readPart(part *genai.Part) {
	switch {
	case part == nil:
	case part.FunctionCall != nil:
		text, err := arguments(part.FunctionCall)
		r.reply.AddCall(r.calls, part.FunctionCall.Name, text)
		r.reply.Fail(err)
		r.calls++
	case part.ExecutableCode != nil, part.CodeExecutionResult != nil, part.ToolCall != nil, part.ToolResponse != nil, part.FunctionResponse != nil:
		r.reply.DiscardText()
	case !part.Thought:
		r.reply.AddText(part.Text)
	}
}

var errRounded = errors.New("the tool call holds a number of 2^53 or more, which the SDK may have rounded; use mode Native")

// arguments gives JSON again for what the SDK has decoded.
func arguments(call *genai.FunctionCall) (string, error) {
	if call.Args == nil {
		return "{}", nil
	}
	if mayBeRounded(call.Args) {
		return "", errRounded
	}
	text, err := json.Marshal(call.Args)
	if err != nil {
		return "", fmt.Errorf("the arguments of the tool call: %w", err)
	}
	return string(text), nil
}

func mayBeRounded(value any) bool {
	switch value := value.(type) {
	case float64:
		return math.Abs(value) >= 1<<53
	case []any:
		return slices.ContainsFunc(value, mayBeRounded)
	case map[string]any:
		return mayBeRounded(slices.Collect(maps.Values(value)))
	}
	return false
}
