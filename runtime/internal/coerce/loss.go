package coerce

import (
	"slices"
	"strconv"
	"strings"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/schema"
)

// FindLoss reports where v lacks items or members that were valid in one of earlier,
// which are previous versions of it, oldest first. If it lacks none, expected is empty.
func FindLoss(v *Value, earlier []*Value) (path, expected string) {
	reversedPath, expected := findLoss(v, earlier)
	slices.Reverse(reversedPath)
	return strings.Join(reversedPath, ""), expected
}

const lostValue = "this value again, since an earlier reply had valid data here"

func findLoss(v *Value, earlier []*Value) (reversedPath []string, expected string) {
	// A version that may have to shrink also releases the versions before it.
	for i, e := range slices.Backward(earlier) {
		if e.Kind&schema.KindContainer != 0 && e.mayShrink() {
			earlier = earlier[i+1:]
			break
		}
	}
	versions := make([][]*Value, len(v.Children)) // of each child
	for _, e := range earlier {
		switch {
		case e.union != nil && v.Type != e.Type && v.Type != nil && v.Kind != schema.KindNull, e.Type == nil:
		case v.Kind == schema.KindNull || v.Kind != e.Kind && e.Kind&schema.KindContainer != 0:
			if e.HasValidData() {
				return nil, lostValue
			}
		case e.Kind == schema.KindArray:
			if validCount := pairItems(v, e, versions); len(v.Children) < validCount {
				return nil, "at least the " + diagnostic.FormatCount(validCount, "valid item") + " of an earlier reply"
			}
		case e.Kind == schema.KindObject:
			if lost := pairMembers(v, e, versions); lost != nil {
				return []string{diagnostic.FormatPointer(lost.Key)}, lostValue
			}
		}
	}
	for i := range v.Children {
		if reversedPath, expected = findLoss(&v.Children[i], versions[i]); expected != "" {
			token := v.Children[i].Key
			if v.Kind == schema.KindArray {
				token = strconv.Itoa(i)
			}
			return append(reversedPath, diagnostic.FormatPointer(token)), expected
		}
	}
	return nil, ""
}

// mayShrink reports whether v itself has a violation that removing data may resolve.
func (v *Value) mayShrink() bool {
	for n := v.notes; n != nil; n = n.previous {
		if n.fix == "" && !n.isMissing && !n.isTruncation && !n.needsMoreData {
			return true
		}
	}
	return v.isContradicted
}

// HasValidData reports whether v has a valid item, or a valid scalar other than null and the empty string.
func (v *Value) HasValidData() bool {
	if v.Type == nil || v.Role != Written || v.mayShrink() {
		return false
	}
	for i := range v.Children {
		if child := &v.Children[i]; v.Kind == schema.KindArray && child.IsValid() || v.Kind == schema.KindObject && child.HasValidData() {
			return true
		}
	}
	return v.Kind&(schema.KindContainer|schema.KindNull) == 0 && v.Text != "" && v.IsValid()
}

// pairMembers adds each member of earlier to the versions of v's. It returns one with valid data that v lacks, or nil.
func pairMembers(v, earlier *Value, versions [][]*Value) (lost *Value) {
	indexes := make(map[string]int, len(v.Children))
	for i := range v.Children {
		if v.Children[i].IsKept() {
			indexes[v.Children[i].Key] = i
		}
	}
	for i := range earlier.Children {
		member := &earlier.Children[i]
		index, isPresent := indexes[member.Key]
		switch {
		case member.Role != Written:
		case isPresent && (v.Children[index].Role == Written || v.Children[index].Text == member.Text):
			versions[index] = append(versions[index], member)
		case member.HasValidData():
			return member
		}
	}
	return nil
}

// pairItems adds each item of earlier to the versions of the item of v that it has become. Items
// can move, so they are paired by a scalar that only they have, and otherwise by index.
func pairItems(v, earlier *Value, versions [][]*Value) (validCount int) {
	indexes, earlierIndexes := indexUniqueScalars(v), indexUniqueScalars(earlier)
	for i := range earlier.Children {
		item, index := &earlier.Children[i], -1
		if item.IsValid() {
			validCount++
		}
		if len(v.Children) >= len(earlier.Children) {
			index = i
		}
		for j := range item.Children {
			if key := newScalarKey(&item.Children[j]); earlierIndexes[key] > 0 && indexes[key] > 0 {
				index = indexes[key] - 1
				break
			}
		}
		if index >= 0 {
			versions[index] = append(versions[index], item)
		}
	}
	return validCount
}

type scalarKey struct{ key, text string }

func newScalarKey(v *Value) scalarKey { return scalarKey{v.Key, v.Text} }

// indexUniqueScalars maps each scalar that is a child of an item of v to 1 + that item's index, or to -1 if it repeats.
func indexUniqueScalars(v *Value) map[scalarKey]int {
	indexes := map[scalarKey]int{}
	for i := range v.Children {
		for j := range v.Children[i].Children {
			if key := newScalarKey(&v.Children[i].Children[j]); indexes[key] != 0 || key.text == "" {
				indexes[key] = -1
			} else {
				indexes[key] = i + 1
			}
		}
	}
	return indexes
}
