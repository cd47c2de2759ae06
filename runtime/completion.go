package runtime

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/structgen/structgen/runtime/internal/stopreason"
)

// Completion is a model's reply. Leave out what the provider did not say.
type Completion struct {
	Text     string // the answer, or the arguments of the tool call; no reasoning
	Refusal  string
	Provider string
	Model    string
	// StopReason is the provider's own word. "length" and its like at other
	// providers mean truncated. One that is not known to mean a normal stop is an error.
	StopReason                string
	InputTokens, OutputTokens *int
	// ToolName is the tool whose arguments are in Text. They are the answer only
	// if it equals Request.Format.Name. A StopReason such as "tool_use" requires it.
	ToolName string
	// Phase is the label that OpenAI's Responses API gave Text. A repair gets it as Request.ReplyPhase.
	Phase string
}

// ErrPendingCall is the cause of an [*Error] for a turn that awaits the result of a tool call.
var ErrPendingCall = errors.New("the turn awaits the result of a tool call")

var errSchemaEnforcement = errors.New("the provider's schema enforcement rejected the reply")

const snippetLength = 200

// stopCause returns the error for a turn that did not end with an answer, or nil.
func (c Completion) stopCause(answerTool string) error {
	switch kind := stopreason.Classify(c.StopReason); {
	case kind == stopreason.Refused:
		return ErrRefused
	case kind == stopreason.Truncated:
		return ErrTruncated
	case kind == stopreason.Unknown:
		return ErrProvider
	case c.ToolName != "" && c.ToolName != answerTool:
		return fmt.Errorf("%w: the model called the tool %q", ErrPendingCall, Preview(c.ToolName, ActualLength))
	case c.ToolName == "" && kind == stopreason.ToolCall:
		return ErrPendingCall
	}
	return nil
}

// checkEnforcement adds a violation if the provider rejected a reply that the
// parser accepts, so that it is repaired. It reports whether there is none.
func (s *session) checkEnforcement(c Completion) bool {
	if stopreason.Classify(c.StopReason) != stopreason.SchemaViolation {
		return true
	}
	s.addCheckError(c.Text, errSchemaEnforcement)
	s.hasFailedCheck = false // Unlike a Check, this does not permit a repair to drop data.
	return false
}

// ParseCompletion returns the value in the body of an OpenAI-compatible chat completion.
// Of tool calls it accepts only those of [Parser.Tool].
func (p *Parser[T]) ParseCompletion(body []byte, opts ...Option) (T, error) {
	c := p.newCall(opts)
	return c.takeValue(c.parseBody(body))
}

func (s *session) parseBody(body []byte) error {
	s.Dialect = true
	c, problem, err := readCompletion(body)
	if err == nil || s.optionErr != nil {
		return s.parseCompletion(c)
	}
	c.Text = string(body)
	e := s.newError(c)
	e.reason, e.causes = err.Error()+": "+oneLine(s.preview(problem, snippetLength)), []error{err}
	s.addUsage(c)
	return s.finish(e)
}

// ReadCompletion reads the body of an OpenAI-compatible chat completion. For
// an error body, or one that is no completion, its error matches [ErrProvider].
// If one of several tool calls has no arguments, it matches [ErrTruncated].
// Calls of several tools give a ToolName that lists them all.
func ReadCompletion(body []byte) (Completion, error) {
	c, problem, err := readCompletion(body)
	if err != nil {
		err = fmt.Errorf("%w: %s", err, oneLine(Preview(problem, snippetLength)))
	}
	return c, err
}

type wireFunction struct {
	Name      string
	Arguments json.RawMessage
}

func (f wireFunction) arguments() string {
	return cmp.Or(contentText(f.Arguments), strings.TrimPrefix(strings.Trim(string(f.Arguments), `"`), "null"))
}

func readCompletion(body []byte) (c Completion, problem string, err error) {
	type toolCall struct{ Function wireFunction }
	var wire struct {
		Error   json.RawMessage
		Model   string
		Choices []struct {
			FinishReason string `json:"finish_reason"`
			// OpenRouter's copy of the upstream reason, which can fail where FinishReason does not.
			NativeFinishReason json.RawMessage `json:"native_finish_reason"`
			Error              json.RawMessage
			Message            struct {
				Content      json.RawMessage
				Refusal      string
				ToolCalls    []toolCall   `json:"tool_calls"`
				FunctionCall wireFunction `json:"function_call"`
			}
		}
		Usage struct {
			PromptTokens     json.RawMessage `json:"prompt_tokens"`
			CompletionTokens json.RawMessage `json:"completion_tokens"`
		}
	}
	err = json.Unmarshal(bytes.TrimPrefix(body, []byte("\ufeff")), &wire)
	c = Completion{Model: wire.Model, InputTokens: parseCount(wire.Usage.PromptTokens), OutputTokens: parseCount(wire.Usage.CompletionTokens)}
	if problem = errorMessage(wire.Error); problem != "" {
		return c, problem, ErrProvider
	}
	if err != nil || wire.Choices == nil {
		return c, strings.TrimSpace(string(body)), fmt.Errorf("%w, or the body is no chat completion", ErrProvider)
	}
	if len(wire.Choices) == 0 {
		return c, "", nil
	}
	choice := wire.Choices[0]
	c.StopReason = stopreason.Merge(choice.FinishReason, contentText(choice.NativeFinishReason))
	c.Refusal, c.Text = choice.Message.Refusal, contentText(choice.Message.Content)
	if problem = errorMessage(choice.Error); problem != "" {
		return c, problem, ErrProvider
	}
	if c.ToolName = findUnknownPart(choice.Message.Content); c.ToolName != "" {
		return c, "", nil
	}
	calls := choice.Message.ToolCalls
	if legacy := choice.Message.FunctionCall; legacy.Name != "" || legacy.arguments() != "" { // Some servers always send an empty one.
		calls = append(calls, toolCall{legacy})
	}
	if len(calls) == 0 {
		return c, "", nil
	}
	// Several calls are several candidates, so that none is dropped in silence.
	var names, arguments []string
	for _, call := range calls {
		names = append(names, cmp.Or(call.Function.Name, "(unnamed)"))
		arguments = append(arguments, call.Function.arguments())
	}
	names = slices.Compact(names)
	c.ToolName, c.Text = strings.Join(names, ", "), strings.Join(arguments, "\n")
	if len(names) == 1 && len(calls) > 1 && slices.Contains(arguments, "") && !stopreason.IsFatal(c.StopReason) {
		return c, "one of the tool calls has no arguments", ErrTruncated
	}
	return c, "", nil
}

// findUnknownPart returns, in parentheses, the type of a content part that may be a call.
func findUnknownPart(content json.RawMessage) string {
	var parts []struct{ Type string }
	_ = json.Unmarshal(content, &parts) // A string has no parts.
	for _, part := range parts {
		if !slices.Contains([]string{"text", "thinking", "redacted_thinking", "reasoning", "reference", "image_url"}, part.Type) {
			return "(" + part.Type + ")"
		}
	}
	return ""
}

// parseCount accepts 10.0 as well as 10. A malformed count is absent, as it must not fail the answer.
func parseCount(raw json.RawMessage) *int {
	count, err := strconv.ParseFloat(string(raw), 64)
	if err != nil {
		return nil
	}
	return new(int(count))
}

// contentText returns a string, or the text parts of a list of parts.
func contentText(content json.RawMessage) (text string) {
	var parts []struct {
		Type string
		Text json.RawMessage
	}
	if json.Unmarshal(content, &text) == nil || json.Unmarshal(content, &parts) != nil {
		return text
	}
	var out strings.Builder
	for _, part := range parts {
		if part.Type == "text" {
			out.WriteString(contentText(part.Text))
		}
	}
	return out.String()
}

func errorMessage(raw json.RawMessage) string {
	var object struct{ Message string }
	if len(raw) == 0 || string(raw) == "null" || string(raw) == `""` {
		return ""
	}
	_ = json.Unmarshal(raw, &object) // Servers differ; any other shape is shown as it is.
	return cmp.Or(object.Message, contentText(raw), string(raw))
}
