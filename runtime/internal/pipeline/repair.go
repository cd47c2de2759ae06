package pipeline

import (
	"maps"
	"slices"

	"github.com/structgen/structgen/runtime/internal/coerce"
	"github.com/structgen/structgen/runtime/internal/selection"
	"github.com/structgen/structgen/runtime/schema"
)

// The functions in this file let the repair loop compare the replies of one call.

// HasData reports whether the reply has anything that a repair could correct, rather than invent.
func (r *Result) HasData() bool { return r.selector.HasData(r.entries) }

// ListMemberTexts returns the scalars, valid or not, that the reply has under the root's property name.
func (r *Result) ListMemberTexts(name string) []string {
	return r.selector.ListMemberTexts(r.entries, name)
}

// listAttempts returns the entries that are neither templates nor fragments with only lineage.
func (r *Result) listAttempts() []*selection.Entry {
	return slices.DeleteFunc(slices.Clone(r.entries), func(e *selection.Entry) bool { return !r.selector.IsAnswerAttempt(e) })
}

// GetMembers returns as JSON the valid, non-null members of the root that have one of keys.
// If the reply is ambiguous, it returns those on which the candidates agree.
func (r *Result) GetMembers(keys []string) map[string]string {
	return r.getCommonMembers(r.entries, keys, func(v *coerce.Value) bool { return v.Kind != schema.KindNull })
}

// GetIdentifiers is GetMembers without empty values, templates and fragments.
func (r *Result) GetIdentifiers(keys []string) map[string]string {
	return r.getCommonMembers(r.listAttempts(), keys, (*coerce.Value).HasValidData)
}

func (r *Result) getCommonMembers(entries []*selection.Entry, keys []string, isIncluded func(*coerce.Value) bool) (members map[string]string) {
	for i, e := range entries {
		current := map[string]string{}
		for j := range e.Value.Children {
			child := &e.Value.Children[j]
			// Without a variant, the keys are as the reply has them.
			index := slices.IndexFunc(keys, func(key string) bool {
				return key == child.Key || e.Value.Type == nil && schema.NormalizeName(key) == schema.NormalizeName(child.Key)
			})
			if index >= 0 && child.Role == coerce.Written && child.IsValid() && isIncluded(child) {
				current[keys[index]] = string(r.selector.Coercer.Encode(nil, child, coerce.Plain))
			}
		}
		if i == 0 {
			members = current
		}
		maps.DeleteFunc(members, func(key, value string) bool { return current[key] != value })
	}
	return members
}

// FindLoss reports where r lacks data that was valid in one of earlier, which
// are the previous replies, oldest first. If it lacks none, expected is empty.
func (r *Result) FindLoss(earlier []*Result) (path, expected string) {
	const maxAlternatives = 8 // Each costs a pass over the value.
	value := &coerce.Value{Kind: schema.KindNull}
	if len(r.entries) == 1 {
		value = &r.entries[0].Value
	}
	var versions []*coerce.Value
	for _, result := range earlier {
		// Of candidates that differ, the repair may keep any.
		attempts := result.listAttempts()
		attempts = attempts[max(0, len(attempts)-maxAlternatives):]
		index := slices.IndexFunc(attempts, func(e *selection.Entry) bool {
			_, expected := coerce.FindLoss(value, []*coerce.Value{&e.Value})
			return expected == ""
		})
		if len(attempts) > 0 {
			versions = append(versions, &attempts[max(index, 0)].Value)
		}
	}
	return coerce.FindLoss(value, versions)
}
