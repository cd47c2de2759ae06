package candidate

import (
	"slices"
	"strings"

	"github.com/structgen/structgen/runtime/internal/literal"
)

type markupKind uint8

const (
	templateToken markupKind = iota + 1
	openingTag
	closingTag
	namedParameter // the opening tag around one argument of a tool call
	reasoningOpening
	reasoningClosing
)

// markup is a tag or a token of a chat template. Its zero value stands for none.
type markup struct {
	kind markupKind
	name string // in lower case, without a namespace
	end  int
}

// These tables hold protocol tokens.
var (
	// The closing markers of these end reasoning even without an opening one, which a template may have supplied.
	thoughtNames   = []string{"think", "thinking", "thought", "channel"}
	reasoningNames = []string{"think", "thinking", "thought", "thoughts", "reason", "reasoning", "analysis", "reflection", "scratchpad", "inner_monologue", "chain_of_thought"}
	turnTokens     = []string{"<s>", "</s>", "<bos>", "<eos>", "<start_of_turn>", "<end_of_turn>"}
)

const (
	maxMarkupLength = 120
	// A server that strips harmony's tokens leaves these words around the reasoning.
	tokenlessAnalysis, tokenlessFinal = "analysis", "assistantfinal"
)

// readMarkup returns the markup at offset.
func (s *Scanner) readMarkup(offset int) markup {
	switch c := s.Source.Text[offset]; {
	case c == '<':
		return s.readTag(offset)
	case c == 'a' && s.Source.HasPrefix(offset, tokenlessFinal):
		return markup{reasoningClosing, "channel", offset + len(tokenlessFinal)}
	case c == '[' && s.Source.HasPrefix(offset, "[[ ## "):
		if end := s.findInLine(offset, " ## ]]"); end > 0 {
			return markup{templateToken, "", end}
		}
	case c == '[' || c == "◁"[0]:
		for _, pair := range [][2]string{{"[THINK]", "[/THINK]"}, {"◁think▷", "◁/think▷"}} {
			for i, kind := range []markupKind{reasoningOpening, reasoningClosing} {
				if s.Source.HasPrefix(offset, pair[i]) {
					return markup{kind, "think", offset + len(pair[i])}
				}
			}
		}
	}
	return markup{}
}

// findInLine returns the end of the suffix that closes the markup at offset, or 0.
func (s *Scanner) findInLine(offset int, suffix string) int {
	for i := offset + 2; i < offset+maxMarkupLength && strings.IndexByte("\x00\n<{[", s.Source.PeekByte(i)) < 0; i++ {
		if s.Source.HasPrefix(i, suffix) {
			return i + len(suffix)
		}
	}
	return 0
}

func (s *Scanner) readTag(offset int) markup {
	if next := s.Source.PeekByte(offset + 1); !literal.IsLetter(next) && next != '/' && next != '|' && next != "｜"[0] {
		return markup{}
	}
	end := s.findInLine(offset, ">")
	if end == 0 {
		return markup{}
	}
	tag := strings.ToLower(s.Source.Text[offset:end])
	body, isClosing := strings.CutPrefix(tag[1:len(tag)-1], "/")
	name, _, hasAttributes := strings.Cut(strings.ReplaceAll(body, "=", " "), " ")
	name = strings.Trim(strings.ReplaceAll(strings.ReplaceAll(name, "▁", "_"), "｜", "|"), "|")
	name = name[strings.LastIndexAny(name, ":|")+1:]
	switch {
	case !isClosing && (name == "parameter" && hasAttributes || name == "arg_value"):
		return markup{namedParameter, name, end}
	case strings.ContainsAny(body, "|｜") && !isClosing:
		return s.readToken(tag, name, end)
	case slices.Contains(turnTokens, tag):
		return markup{templateToken, name, end}
	case slices.Contains(reasoningNames, name) && isClosing:
		return markup{reasoningClosing, name, end}
	case slices.Contains(reasoningNames, name):
		return markup{reasoningOpening, name, end}
	case isClosing:
		return markup{closingTag, name, end}
	}
	return markup{openingTag, name, end}
}

// readToken classifies a token with pipes, such as <|name|>, which ends at end.
func (s *Scanner) readToken(tag, name string, end int) markup {
	action, subject, _ := strings.Cut(strings.Replace(name, "_of_", "_", 1), "_")
	if name == "open" || name == "close" || name == "channel" && tag != "<channel|>" { // Its subject is the next word.
		wordEnd := s.Source.Skip(end, func(c rune) bool { return 'a' <= c && c <= 'z' })
		subject, end = s.Source.Text[end:wordEnd], wordEnd
	}
	isReasoning := slices.Contains(reasoningNames, subject)
	switch {
	case name == "channel" && isReasoning:
		return markup{reasoningOpening, name, end}
	case name == "channel":
		return markup{reasoningClosing, name, end}
	case isReasoning && (action == "open" || action == "begin" || action == "start"):
		return markup{reasoningOpening, subject, end}
	case isReasoning && (action == "close" || action == "end"):
		return markup{reasoningClosing, subject, end}
	case slices.Contains(reasoningNames, strings.TrimPrefix(name, "/")):
		if name[0] == '/' {
			return markup{reasoningClosing, name[1:], end}
		}
		return markup{reasoningOpening, name, end}
	}
	return markup{templateToken, name, end}
}
