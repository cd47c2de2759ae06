// Package pipeline connects the stages of tier 2:
//
//	candidate ─► syntax ─► coerce ─► selection ─► JSON for the decoder
package pipeline

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/structgen/structgen/runtime/internal/candidate"
	"github.com/structgen/structgen/runtime/internal/coerce"
	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/internal/limit"
	"github.com/structgen/structgen/runtime/internal/selection"
	"github.com/structgen/structgen/runtime/internal/syntax"
	"github.com/structgen/structgen/runtime/schema"
)

// Options configure one parse.
type Options struct {
	coerce.Options
	Context                           context.Context // may be nil
	MaxBytes, MaxDepth, MaxCandidates int
	TieBreak                          selection.Ranking
	Explain                           bool // report the fixes, and all violations
}

// Root is a root type with its key sets.
type Root struct {
	Spec                             *schema.Spec
	AllKeys, Keys, Required, Lineage schema.KeySet
}

// NewRoot derives the key sets of spec.
func NewRoot(spec *schema.Spec) *Root {
	root := &Root{spec, spec.Type.CollectKeys(), schema.KeySet{}, schema.KeySet{}, schema.KeySet{}}
	root.Lineage.Add(spec.Lineage...)
	for _, t := range spec.Type.ListAlternatives() {
		for _, object := range append(t.ItemType(0).ListAlternatives(), t) {
			for _, property := range object.Properties() {
				root.Keys.Add(property.Name)
				if root.Keys.Add(property.Aliases...); property.Required {
					root.Required.Add(property.Name)
				}
			}
		}
	}
	return root
}

// Stages holds the stages for one reply.
type Stages struct {
	Source  syntax.Source
	Budget  limit.Budget
	Scanner candidate.Scanner
	Coercer coerce.Coercer

	selector selection.Selector
	options  *Options
}

// NewStages returns the stages for text.
func (root *Root) NewStages(text string, options *Options) *Stages {
	s := &Stages{Source: syntax.Source{Text: text}, Budget: limit.Budget{Context: options.Context, InputSize: len(text)}, options: options}
	parser := syntax.NewParser(syntax.Options{Keys: root.AllKeys, MaxDepth: options.MaxDepth, Strict: options.Strict, RecordFixes: options.Explain}, &s.Budget)
	isAnswerTag := func(name string) bool { return coerce.IsNeutralName(strings.TrimPrefix(name, "final"), root.Spec.Name) }
	s.Scanner = candidate.Scanner{Options: candidate.Options{MaxCandidates: options.MaxCandidates, IsAnswerTag: isAnswerTag}, Source: &s.Source, Parser: parser}
	s.Coercer = coerce.Coercer{Options: options.Options, Spec: root.Spec, Parser: parser, Source: &s.Source}
	s.selector = selection.Selector{Coercer: &s.Coercer, Keys: root.Keys, Required: root.Required, Lineage: root.Lineage, TieBreak: options.TieBreak}
	return s
}

// checkSize returns the result for a text of size bytes that exceeds maxBytes, or else nil.
func checkSize(size, maxBytes int) *Result {
	if maxBytes = min(maxBytes, math.MaxInt32); size <= maxBytes { // Nodes have 32-bit offsets.
		return nil
	}
	return &Result{Cause: diagnostic.Limit, LimitErr: fmt.Errorf("size of %d bytes exceeds MaxBytes=%d", size, maxBytes)}
}

// Parse returns the one answer in text.
func (root *Root) Parse(text string, options *Options) *Result {
	if result := checkSize(len(text), options.MaxBytes); result != nil {
		return result
	}
	s := root.NewStages(text, options)
	return s.applyBudget(s.selectAnswer())
}

// applyBudget returns result, unless a limit was exceeded on the way to it.
func (s *Stages) applyBudget(result *Result) *Result {
	if s.Budget.Err != nil {
		return &Result{Cause: diagnostic.Limit, LimitErr: s.Budget.Err, Start: result.Start, End: result.End}
	}
	return result
}

func (s *Stages) selectAnswer() *Result {
	if s.options.Strict {
		s.selector.Reply = &candidate.Reply{Text: s.Source.Text, Span: candidate.Span{End: len(s.Source.Text)}}
		e := s.parseSpan(s.selector.Reply.Span)
		s.selector.Reply.Candidates = []*candidate.Candidate{e.Candidate}
		if e.Syntax.Err != nil {
			return s.newResult(e, 0)
		}
		return s.newResult(e, 1)
	}
	reply := s.Scanner.Scan()
	s.selector.Reply = reply
	entries := s.listEntries(reply)
	wellFormedCount := 0
	for _, e := range entries {
		if e.Syntax.Err == nil && !s.selector.IsProse(e) {
			wellFormedCount++
		}
	}
	selected := s.selector.Select(entries)
	if selected.Selected == nil || reply.OpenReasoning.End > 0 {
		result := s.newNotFound(reply, entries)
		result.CandidateCount = wellFormedCount
		return result
	}
	result := s.newResult(selected.Selected, wellFormedCount)
	if selected.Conflicts != nil {
		s.reportConflicts(result, selected.Conflicts)
	} else {
		s.checkContext(result, selected.Selected)
	}
	if s.options.Explain {
		s.addExtractionFixes(result, selected.Ignored)
	}
	return result
}

// listEntries coerces the candidates of reply, and the scalar that may fill it.
func (s *Stages) listEntries(reply *candidate.Reply) (entries []*selection.Entry) {
	for _, c := range reply.Candidates {
		entries = append(entries, s.selector.NewEntry(c))
	}
	if t := s.Coercer.Spec.Type; reply.Scalar.End > 0 && t.Kinds&^schema.KindContainer != 0 {
		if e := s.parseSpan(reply.Scalar); e.Syntax.Err == nil && (!e.Syntax.Tree[0].Has(syntax.IsUnquoted) || t.Resolve().Enum != nil || e.IsValid()) {
			index := len(entries)
			for index > 0 && entries[index-1].Start > e.Start {
				index--
			}
			entries = slices.Insert(entries, index, e)
		}
	}
	return entries
}

// parseSpan returns the entry for a span that must consist of one value.
func (s *Stages) parseSpan(span candidate.Span) *selection.Entry {
	result := s.Coercer.Parser.ParseComplete(s.Source.Text[:span.End], span.Start)
	return s.selector.NewEntry(&candidate.Candidate{Start: int(result.Tree[0].Start), End: max(result.End, int(result.Tree[0].End)), Syntax: result, FillsBlock: true})
}
