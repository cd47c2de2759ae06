package selection

import (
	"iter"
	"strings"
	"unicode"

	"github.com/structgen/structgen/runtime/internal/candidate"
	"github.com/structgen/structgen/runtime/internal/coerce"
	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/internal/literal"
	"github.com/structgen/structgen/runtime/internal/syntax"
	"github.com/structgen/structgen/runtime/schema"
)

const whitespace = " \t\r\n"

// CheckContext returns a violation if the text around the valid entry e may be part of its value, and otherwise nil.
func (s *Selector) CheckContext(e *Entry) *diagnostic.Violation {
	if e.Syntax.Tree[0].Kind&schema.KindContainer == 0 {
		return nil
	}
	for _, find := range []func(*Entry) (string, candidate.Span){s.findEnclosure, s.findContinuation, s.findStringEnd, s.findMisplacedMember} {
		if expected, span := find(e); expected != "" {
			return new(diagnostic.NewViolation(expected, s.Reply.Text, span.Start, span.End))
		}
	}
	return nil
}

// findEnclosure looks for signs that e is a member or an item of a container whose start is damaged.
func (s *Selector) findEnclosure(e *Entry) (expected string, span candidate.Span) {
	before := strings.TrimRight(s.Reply.Text[s.Reply.Start:e.Start], whitespace)
	next := literal.ByteAt(strings.TrimLeft(s.Reply.Text[e.End:s.Reply.End], whitespace), 0)
	if (strings.HasSuffix(before, ",") || strings.HasSuffix(before, `":`)) && strings.IndexByte(",]}", next) >= 0 && strings.ContainsAny(before, `"[{}`) {
		return "an entire value, not a part of one", candidate.Span{Start: e.Start, End: e.End}
	}
	return "", span
}

// findContinuation looks for an ellipsis, an operator or another item as the next token after e.
func (s *Selector) findContinuation(e *Entry) (expected string, span candidate.Span) {
	text := s.Reply.Text[:s.Reply.End]
	rest, hasComma := strings.CutPrefix(strings.TrimLeft(text[e.End:], "}]"+whitespace), ",")
	rest = strings.TrimLeft(rest, whitespace)
	start := len(text) - len(rest)
	isSameLine := !strings.Contains(text[e.End:start], "\n")
	isContinued := strings.HasPrefix(rest, "...") || strings.HasPrefix(rest, "…")
	switch first := literal.ByteAt(rest, 0); {
	case hasComma && first != '{' && first != '[':
		value := s.parseValue(start)
		isContinued = isContinued || value != nil && strings.IndexByte(",:]}", literal.ByteAt(strings.TrimLeft(text[min(int(value[0].End), len(text)):], whitespace), 0)) >= 0
	case isSameLine && (first == '+' || first == '*'): // Unlike Markdown's **, an operator has an operand.
		operand := literal.ByteAt(strings.TrimLeft(rest[1:], " "), 0)
		isContinued = literal.IsDigit(operand) || literal.IsLetter(operand) || operand == '[' || operand == '{'
	case start == e.End && first == '.':
		method := strings.TrimLeftFunc(rest[1:], unicode.IsLetter)
		isContinued = isContinued || len(method) < len(rest)-1 && strings.HasPrefix(method, "(")
	}
	if !isContinued {
		return "", span
	}
	return "nothing that continues the value after its end", candidate.Span{Start: start, End: len(text)}
}

// findStringEnd looks for a quote after e that may be the real end of its last string.
func (s *Selector) findStringEnd(e *Entry) (expected string, span candidate.Span) {
	spans := append([]candidate.Span(nil), s.Reply.Prose...)
	for _, other := range s.Reply.Candidates {
		if other.Syntax.Err != nil && !other.HasStructure() {
			spans = append(spans, candidate.Span{Start: other.Start, End: other.End})
		}
	}
	// After another scalar, only a fix or an adjacent quote suggests that a string ended too early.
	quote := e.Syntax.LastQuote
	if quote == 0 && (e.Syntax.Tree[0].Has(syntax.IsFixed) || literal.ByteAt(s.Reply.Text, e.End) == '"') {
		quote = '"'
	}
	quoteCount, isBeforeBracket := 0, false
	for _, other := range spans {
		if other.Start < e.End {
			continue
		}
		for _, offset := range syntax.FindQuotes(s.Reply.Text[other.Start:other.End], quote) {
			offset += other.Start + len(string(quote))
			next := literal.ByteAt(strings.TrimLeft(s.Reply.Text[offset:s.Reply.End], whitespace), 0)
			quoteCount, isBeforeBracket, span = quoteCount+1, isBeforeBracket || next == '}' || next == ']', candidate.Span{Start: e.End, End: max(offset, span.End)}
		}
	}
	// Quotes around the entire value pair up with each other.
	isEnclosed := quoteCount == 1 && span.End == e.End+1 && rune(literal.ByteAt(s.Reply.Text, e.Start-1)) == quote
	if isBeforeBracket || quoteCount%2 == 1 && !isEnclosed && e.Syntax.LastQuote != 0 {
		return "no text after the value that may be the rest of its last string", span
	}
	return "", span
}

// findMisplacedMember looks for a schema key with a JSON value in the prose, which e lacks or contradicts.
func (s *Selector) findMisplacedMember(e *Entry) (expected string, span candidate.Span) {
	var members map[string][]*coerce.Value
	for _, prose := range s.Reply.Prose {
		for key := range listKeys(s.Reply.Text, prose) {
			if !s.Keys.Has(key.name) || key.valueStart == e.Start {
				continue
			}
			value := s.parseValue(key.valueStart)
			if value == nil {
				continue
			}
			if members == nil {
				members = map[string][]*coerce.Value{}
				indexMembers(&e.Value, members)
			}
			// Without quotes, it is a member only if no sentence goes on after it.
			next := literal.ByteAt(strings.TrimLeft(s.Reply.Text[value[0].End:], " .\t\r"), 0)
			isMember := key.isQuoted || strings.IndexByte("\x00\n,;}", next) >= 0
			written := members[schema.NormalizeName(key.name)]
			if isMember && written == nil || key.isQuoted && key.start >= e.End && !s.matchesAny(value, written) {
				return "every member inside the answer", candidate.Span{Start: key.start, End: int(value[0].End)}
			}
		}
	}
	return "", span
}

func indexMembers(v *coerce.Value, members map[string][]*coerce.Value) {
	for i := range v.Children {
		if child := &v.Children[i]; child.Role != coerce.Default {
			name := schema.NormalizeName(child.Key)
			members[name] = append(members[name], child)
			indexMembers(child, members)
		}
	}
}

func (s *Selector) matchesAny(tree syntax.Tree, members []*coerce.Value) bool {
	for _, member := range members {
		t := member.Type
		if t == nil {
			t = schema.Any
		}
		if value := s.Coercer.Coerce(tree, t, coerce.Location{}); !s.Coercer.Parser.Budget.Charge(len(tree)) || s.Coercer.AreEqual(&value, member) {
			return true
		}
	}
	return false
}

// parseValue returns the JSON value that starts at offset in prose, or nil.
func (s *Selector) parseValue(offset int) syntax.Tree {
	text := s.Reply.Text[:s.Reply.End]
	if c := literal.ByteAt(text, offset); literal.IsLetter(c) || literal.IsDigit(c) || c == '-' { // A token ends with its word.
		if length := strings.IndexAny(text[offset:min(offset+64, len(text))], " ;*)"+whitespace); length >= 0 {
			text = text[:offset+length]
		}
		text = strings.TrimSuffix(text, ".")
	}
	if offset >= len(text) {
		return nil
	}
	result := s.Coercer.Parser.Parse(&syntax.Source{Text: text}, offset, "")
	s.Coercer.Parser.Budget.Charge(int(result.Tree[0].End) - offset)
	if result.Err != nil || result.Tree[0].Has(syntax.IsUnquoted) || text[offset] == '(' || text[offset] == '`' {
		return nil
	}
	return result.Tree
}

// proseKey is a name before a colon in text that is not parsed as JSON.
type proseKey struct {
	name              string
	isQuoted          bool
	start, valueStart int
}

// listKeys yields the name before each colon in a span of text.
func listKeys(text string, span candidate.Span) iter.Seq[proseKey] {
	const maxKeyLength = 100
	return func(yield func(proseKey) bool) {
		for offset := span.Start; offset < span.End; offset++ {
			if text[offset] != ':' {
				continue
			}
			start := max(span.Start, offset-maxKeyLength)
			before := strings.TrimRight(text[start:offset], " ")
			key := proseKey{valueStart: len(text) - len(strings.TrimLeft(text[offset+1:], " \t"))}
			prefix := strings.TrimRightFunc(before, func(c rune) bool { return schema.IsWordRune(c) || c == '_' || c == '-' })
			if quote := literal.ByteAt(before, len(before)-1); quote == '"' || quote == '\'' {
				before, key.isQuoted = strings.TrimSuffix(before[:len(before)-1], `\`), true
				prefix = before[:strings.LastIndexByte(before, quote)+1]
			}
			if key.name, key.start = before[len(prefix):], start+len(prefix); !yield(key) {
				return
			}
		}
	}
}
