package runtime

import (
	"encoding/json"
	"encoding/json/jsontext"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
)

// maxIdentifierSearches bounds the searches of the sources for one repair, which keeps time linear.
const maxIdentifierSearches = 10_000

// lineageSources is what the lineage values of a repair are compared with.
type lineageSources struct {
	// pinned is the valid lineage of the first reply, as JSON. It overrides a repair's, unless that makes the repair invalid.
	pinned      map[string]string
	messages    []string
	firstReply  map[string][]string // for each field, its scalars in the first reply
	searchCount int
}

// newLineageSources reads the lineage of the reply that was just rejected.
func (r *run) newLineageSources() lineageSources {
	sources := lineageSources{pinned: r.result.GetIdentifiers(r.spec.Lineage), firstReply: map[string][]string{}}
	for _, v := range r.result.Violations {
		delete(sources.pinned, cutFirstKey(v.Path))
	}
	for _, key := range r.spec.Lineage {
		sources.firstReply[key] = r.result.ListMemberTexts(key)
	}
	for _, message := range r.task {
		sources.messages = append(sources.messages, message.Content)
	}
	return sources
}

// parseWithLineage sets r.result to that for text, with the pinned values, and without the identifiers that have no source.
func (r *repairLoop) parseWithLineage(text string) {
	parse := func(overrides map[string]string) {
		r.Overrides = mergeMaps(overrides, r.trustedValues)
		r.result = r.getRoot().Parse(text, &r.Options)
	}
	sources := &r.lineage
	sources.searchCount = 0
	parse(nil)
	written := r.result.GetIdentifiers(r.spec.Lineage)
	filtered := map[string]string{}
	if len(sources.pinned) > 0 {
		parse(sources.pinned)
	}
	for {
		if i := findInvalidOverride(r.result, sources.pinned); i >= 0 { // It was valid only for another variant.
			delete(sources.pinned, cutFirstKey(r.result.Violations[i].Path))
		} else if !r.filterIdentifiers(filtered) {
			break
		}
		parse(mergeMaps(sources.pinned, filtered))
	}
	for i, v := range r.result.Violations {
		if _, ok := filtered[cutFirstKey(v.Path)]; ok && v.Actual == "" {
			if r.result.Violations[i].Expected = "an identifier copied exactly from the task, not a new one"; v.Path == r.result.Primary.Path {
				r.result.Primary = r.result.Violations[i]
			}
		}
	}
	for _, key := range r.spec.Lineage {
		if sources.isDisputed(key, written[key]) {
			expected := "one identifier, but the first reply has one that is not in the task, and the repair another that is"
			r.result.AddViolation(diagnostic.Disputed, Violation{Path: diagnostic.FormatPointer(key), Expected: expected})
		}
	}
	if sources.searchCount > maxIdentifierSearches {
		r.result.Cause, r.result.LimitErr = diagnostic.Limit, fmt.Errorf("lineage identifier count exceeds the limit of %d for a repair", maxIdentifierSearches)
	}
}

// isDisputed reports whether the messages support the repair's value for key, and not the pinned one.
func (s *lineageSources) isDisputed(key, written string) bool {
	pinned := s.pinned[key]
	return pinned != "" && written != "" && written != pinned && s.occursIn(written, s.messages) && !s.occursIn(pinned, s.messages)
}

// filterIdentifiers adds to filtered each lineage field of r.result that has
// an identifier with no source, without it. It reports whether there were any.
func (r *repairLoop) filterIdentifiers(filtered map[string]string) bool {
	count := len(filtered)
	for key, value := range r.result.GetMembers(r.spec.Lineage) {
		if r.Overrides[key] != "" {
			continue
		}
		sources := slices.Concat(r.lineage.messages, r.lineage.firstReply[key])
		isInvented := func(value json.RawMessage) bool { return !r.lineage.occursIn(string(value), sources) }
		var items []json.RawMessage
		if json.Unmarshal([]byte(value), &items) != nil {
			if isInvented(json.RawMessage(value)) {
				filtered[key] = ""
			}
		} else if kept := slices.DeleteFunc(items, isInvented); len(kept) < len(items) {
			if filtered[key] = ""; len(kept) > 0 {
				array, _ := json.Marshal(kept) // The items are valid JSON.
				filtered[key] = string(array)
			}
		}
	}
	return len(filtered) > count
}

// occursIn reports whether each scalar in a JSON value is one of sources, or a whole token in one.
func (s *lineageSources) occursIn(value string, sources []string) bool {
	decoder := jsontext.NewDecoder(strings.NewReader(value))
	for {
		token, err := decoder.ReadToken()
		if err != nil { // The value is valid JSON, so this is its end.
			return true
		}
		container, length := decoder.StackIndex(decoder.StackDepth())
		if isKey := container == '{' && length%2 == 1; isKey || strings.IndexByte("n{}[]", byte(token.Kind())) >= 0 {
			continue
		}
		text := token.String()
		isSource := func(source string) bool { return source == text || hasToken(source, text) }
		if s.searchCount++; s.searchCount > maxIdentifierSearches || !slices.ContainsFunc(sources, isSource) {
			return false
		}
	}
}

// hasToken reports whether token stands in text by itself: t-1 is not in t-12, t-1-b or t-1.5.
func hasToken(text, token string) bool {
	for from := 0; token != ""; {
		i := strings.Index(text[from:], token)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(token)
		before, _ := utf8.DecodeLastRuneInString(trimJoint(text[:start], strings.TrimSuffix))
		after, _ := utf8.DecodeRuneInString(trimJoint(text[end:], strings.TrimPrefix))
		if !continuesToken(before) && !continuesToken(after) {
			return true
		}
		from = max(start+1, end-len(token)/2)
	}
	return false
}

func trimJoint(text string, trim func(string, string) string) string {
	if trimmed := trim(text, "-"); len(trimmed) < len(text) {
		return trimmed
	}
	return trim(text, ".")
}

// continuesToken leaves out the scripts that put no space between words.
func continuesToken(c rune) bool {
	return c == '_' || unicode.IsDigit(c) || unicode.IsLetter(c) && c < 0x2e80
}
