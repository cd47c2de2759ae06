package coerce

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/internal/literal"
	"github.com/structgen/structgen/runtime/schema"
)

// checkConstraints validates v, which has the JSON type of t.
func (c *Coercer) checkConstraints(v *Value, t *schema.Type) {
	switch {
	case t.Base != nil:
	case v.Kind == schema.KindNumber:
		checkNumber(v, t)
	case v.Kind == schema.KindString:
		c.checkString(v, t)
	case t.MinCount > 0 || t.MaxCount != nil:
		checkCount(v, t)
	}
	if v.Score.Violations > 0 { // The remaining constraints concern the entire subtree.
		return
	}
	if t.UniqueItems {
		if index := c.findDuplicateItem(v.Children); index >= 0 {
			v.addViolation("items that all differ (item " + strconv.Itoa(index) + " repeats an earlier one)")
		}
	}
	if t.Values != nil && !slices.ContainsFunc(t.Values, func(allowed string) bool { return c.isValue(v, t, allowed) }) {
		v.addViolation(describeValues(t.Values, func(value string) string { return value }))
	}
	if t.Rules != nil {
		c.checkRules(v, t.Rules)
	}
	if t.Hook != nil && v.Score.Violations == 0 {
		c.runHook(v, t.Hook)
	}
}

func (c *Coercer) isValue(v *Value, t *schema.Type, allowed string) bool {
	if t.Number.Bits > 0 {
		return compareNumbers(t, v.Text, allowed) == 0
	}
	constant := c.coerceConstant(allowed, schema.Any)
	return c.AreEqual(v, &constant)
}

// compareNumbers compares floats as they are stored, and other numbers exactly.
func compareNumbers(t *schema.Type, a, b string) int {
	if t.Number.Integer || t.Number.Bits == 0 {
		return literal.ParseDecimal(a).Compare(literal.ParseDecimal(b))
	}
	x, _ := strconv.ParseFloat(a, t.Number.Bits)
	y, _ := strconv.ParseFloat(b, t.Number.Bits)
	return cmp.Compare(x, y)
}

func checkNumber(v *Value, t *schema.Type) {
	if t.Minimum != "" && compareNumbers(t, v.Text, t.Minimum) < 0 {
		v.addViolation("at least " + t.Minimum)
	}
	if t.ExclusiveMinimum != "" && compareNumbers(t, v.Text, t.ExclusiveMinimum) <= 0 {
		v.addViolation("more than " + t.ExclusiveMinimum)
	}
	if t.Maximum != "" && compareNumbers(t, v.Text, t.Maximum) > 0 {
		v.addViolation("at most " + t.Maximum)
	}
	if t.ExclusiveMaximum != "" && compareNumbers(t, v.Text, t.ExclusiveMaximum) >= 0 {
		v.addViolation("less than " + t.ExclusiveMaximum)
	}
	for _, divisor := range t.MultipleOf {
		if !schema.IsMultiple(v.Text, divisor) {
			v.addViolation("a multiple of " + divisor)
		}
	}
}

func (c *Coercer) checkString(v *Value, t *schema.Type) {
	if !schema.HasMinLength(v.Text, t.MinCount) {
		v.addViolation("at least " + diagnostic.FormatCount(t.MinCount, "character"))
	}
	if t.MaxCount != nil && !schema.HasMaxLength(v.Text, *t.MaxCount) {
		v.addViolation("at most " + diagnostic.FormatCount(*t.MaxCount, "character"))
	}
	for _, pattern := range t.Patterns {
		if !c.matchPattern(pattern, v.Text) {
			v.addViolation("a string that matches " + pattern.String())
		}
	}
	for _, format := range t.Formats {
		if !format.IsValid(v.Text) {
			v.addViolation("a string in the format " + format.Name)
		}
	}
}

func (c *Coercer) matchPattern(pattern schema.Pattern, text string) bool {
	backtracking, ok := pattern.(schema.BacktrackingPattern)
	if !ok {
		return pattern.MatchString(text)
	}
	isMatch := backtracking.Match(&c.call, text)
	c.Parser.Budget.Fail(c.call.Err)
	return isMatch
}

func checkCount(v *Value, t *schema.Type) {
	count, noun := 0, "item"
	if v.Kind == schema.KindObject {
		noun = "key"
	}
	for i := range v.Children {
		if role := v.Children[i].Role; role == Written || role == Unknown {
			count++
		}
	}
	if count < t.MinCount {
		v.addViolation("at least " + diagnostic.FormatCount(t.MinCount, noun)).needsMoreData = true
	}
	if t.MaxCount != nil && count > *t.MaxCount {
		v.addViolation("at most " + diagnostic.FormatCount(*t.MaxCount, noun))
	}
}

func (c *Coercer) checkRules(v *Value, rules []schema.Rule) {
	checked := *v // The callback must not make every Value escape to the heap.
	for _, rule := range rules {
		rule(&c.call, c.buildGeneric(&checked), func(pointer, expected string) { checked.addViolation(expected).suffix = pointer })
	}
	*v = checked
	c.Parser.Budget.Fail(c.call.Err)
}

// buildGeneric returns v as a [schema.Rule] takes it. Each container is built once.
func (c *Coercer) buildGeneric(v *Value) any {
	switch v.Kind {
	case schema.KindNull:
		return nil
	case schema.KindBoolean:
		return v.Text == "true"
	case schema.KindNumber:
		return json.Number(v.Text)
	case schema.KindString:
		return v.Text
	}
	return memoizeByChildren(&c.generic, v, func() any {
		if v.Kind == schema.KindArray {
			items := make([]any, len(v.Children))
			for i := range items {
				items[i] = c.buildGeneric(&v.Children[i])
			}
			return items
		}
		members := map[string]any{}
		for i := range v.Children {
			if child := &v.Children[i]; child.Role == Written || child.Role == Unknown {
				members[child.Key] = c.buildGeneric(child)
			}
		}
		return members
	})
}

// runHook decodes v and keeps the result, so that no enclosing hook decodes it again.
func (c *Coercer) runHook(v *Value, hook schema.Hook) {
	decoded, err := hook(string(c.Encode(nil, v, Final)), c.References)
	if err != nil {
		v.addViolation(diagnostic.ExpectedByCheck + ": " + err.Error()).err = err
		return
	}
	c.References = append(c.References, decoded)
	v.reference = int32(len(c.References))
}
