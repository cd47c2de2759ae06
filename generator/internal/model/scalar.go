package model

import (
	"encoding/json"
	"go/types"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/structgen/structgen/generator/internal/schema"
	"github.com/structgen/structgen/runtime/format"
	table "github.com/structgen/structgen/runtime/schema"
)

func isDateTime(n *schema.Node) bool { return n.Format == "date-time" }

func (b *builder) scalar(c conjunction, t *Type) {
	c.mask = t.Kinds
	values, closed := c.values()
	switch t.Kinds {
	case table.KindBoolean:
		t.Form = schema.Bool
	case table.KindString:
		t.Form = schema.String
		// time.Time does not keep the spelling, which other constraints would be about.
		if !c.plain && c.any(isDateTime) && c.only(func(n *schema.Node) {
			if n.Types = nil; isDateTime(n) {
				n.Format = ""
			}
		}) {
			t.Form = schema.Time
			return
		}
	case table.KindNumber:
		t.Form = schema.Float
		if c.isInteger() || closed && !slices.ContainsFunc(values, func(value json.RawMessage) bool {
			n := rational(json.Number(value))
			return !n.IsInt() || !n.Num().IsInt64()
		}) {
			t.Form = schema.Int
			if c.needsUint64(values) {
				t.Form = schema.Uint
			}
		}
	}
	b.scalarChecks(c, t)
	t.declared, t.numberNames = t.declared || len(t.enumValues()) > 1, c.numberNames()
}

// enumValues returns the values that get constants, if t gets a name.
func (t *Type) enumValues() []string {
	if t.Form == schema.Int || t.Form == schema.Uint {
		return t.Numbers
	}
	return t.Strings
}

func (c conjunction) needsUint64(values []json.RawMessage) bool {
	low, high := c.integerRange()
	tooLarge := func(n *big.Int) bool { return n != nil && n.Sign() > 0 && !n.IsInt64() }
	if values != nil {
		isNegative := func(value json.RawMessage) bool { return value[0] == '-' }
		return !slices.ContainsFunc(values, isNegative) &&
			slices.ContainsFunc(values, func(value json.RawMessage) bool { return tooLarge(rational(json.Number(value)).Num()) })
	}
	unsigned := slices.ContainsFunc(c.nodes, func(n *schema.Node) bool { return n.Format == "uint64" })
	return low != nil && low.Sign() >= 0 && (tooLarge(high) || tooLarge(low) || unsigned)
}

// scalarChecks fills in the checks for the form that t has.
func (b *builder) scalarChecks(c conjunction, t *Type) {
	c.mask = t.Kinds
	values, closed := c.values()
	switch t.Kinds {
	case table.KindBoolean:
		if closed && !slices.ContainsFunc(values, func(value json.RawMessage) bool { return value[0] != values[0][0] }) && len(values) > 0 {
			only := values[0][0] == 't'
			t.Bool = &only
		}
	case table.KindString:
		b.stringChecks(c, t)
	case table.KindNumber:
		if t.Form == schema.Float {
			c.floatChecks(t, values)
		} else {
			c.integerChecks(t, values)
		}
		if closed && t.Numbers == nil {
			t.Form = Never
		}
		for _, n := range c.terms {
			if t.Grouped = t.Grouped || n.Grouped; n.MultipleOf != "" && !isRare(n) {
				t.MultipleOf = appendNew(t.MultipleOf, string(n.MultipleOf))
			}
		}
	}
}

func (b *builder) stringChecks(c conjunction, t *Type) {
	t.Strings = c.strings()
	for _, n := range c.terms {
		t.narrow(n.MinLength, n.MaxLength)
		t.EnumPrefix = t.EnumPrefix || n.EnumPrefix && t.Strings != nil
		if n.Pattern != "" {
			if !b.matcher(n, n.Pattern)("") {
				t.neverEmpty = true
			}
			t.Patterns = appendNew(t.Patterns, n.Pattern)
		}
		if check, _ := format.Lookup(n.Format); check != nil && t.Form != schema.Time {
			t.Formats = appendNew(t.Formats, n.Format)
		}
		for _, alias := range n.EnumAliases {
			if slices.Contains(t.Strings, alias.Value) {
				t.Aliases = append(t.Aliases, alias)
			} else if !slices.Contains(conjoin(n).strings(), alias.Value) {
				b.fail(conjoin(n), "the alias %q stands for %q, which is no value of the enum; name one of its values", alias.Spelling, alias.Value)
			}
		}
	}
}

// narrow tightens the bounds on the count.
func (c *Checks) narrow(least, most *int) {
	if least != nil && *least > 0 && (c.MinCount == nil || *least > *c.MinCount) {
		c.MinCount = least
	}
	if most != nil && (c.MaxCount == nil || *most < *c.MaxCount) {
		c.MaxCount = most
	}
}

// integerRange returns the least and greatest integers that c allows; nil for no bound.
func (c conjunction) integerRange() (low, high *big.Int) {
	one := big.NewInt(1)
	floor := func(n json.Number) *big.Int { r := rational(n); return new(big.Int).Div(r.Num(), r.Denom()) }
	ceiling := func(n json.Number) *big.Int {
		if rational(n).IsInt() {
			return floor(n)
		}
		return new(big.Int).Add(floor(n), one)
	}
	tighten := func(bound **big.Int, sign int, written json.Number, value *big.Int) {
		if written != "" && (*bound == nil || value.Cmp(*bound) == sign) {
			*bound = value
		}
	}
	for _, n := range c.terms {
		tighten(&low, 1, n.Minimum, ceiling(n.Minimum))
		tighten(&low, 1, n.ExclusiveMinimum, new(big.Int).Add(floor(n.ExclusiveMinimum), one))
		tighten(&high, -1, n.Maximum, floor(n.Maximum))
		tighten(&high, -1, n.ExclusiveMaximum, new(big.Int).Sub(ceiling(n.ExclusiveMaximum), one))
	}
	return low, high
}

// bitSize returns the size of a numeric type, at its widest.
func (t *Type) bitSize() int {
	if t.Go == nil {
		return 64
	}
	return 8 * int(types.SizesFor("gc", "amd64").Sizeof(t.Go))
}

func (c conjunction) integerChecks(t *Type, values []json.RawMessage) {
	least, most := new(big.Int), new(big.Int).Lsh(big.NewInt(1), uint(t.bitSize()))
	if t.Form == schema.Int {
		least.Neg(most.Rsh(most, 1))
	}
	most.Sub(most, big.NewInt(1))
	low, high := c.integerRange()
	if low != nil && low.Cmp(most) > 0 || high != nil && high.Cmp(least) < 0 {
		t.Form = Never
		return
	}
	if low != nil && low.Cmp(least) > 0 {
		t.Min = low.String()
	}
	if high != nil && high.Cmp(most) < 0 {
		t.Max = high.String()
	}
	for _, value := range values {
		if n := rational(json.Number(value)); n.IsInt() && n.Num().Cmp(least) >= 0 && n.Num().Cmp(most) <= 0 {
			t.Numbers = append(t.Numbers, n.Num().String())
		}
	}
	t.Numbers = distinct(t.Numbers)
}

func (c conjunction) floatChecks(t *Type, values []json.RawMessage) {
	size := t.bitSize()
	tighten := func(bound *string, sign float64, written json.Number) {
		value, _ := strconv.ParseFloat(string(written), size)
		old, _ := strconv.ParseFloat(*bound, size)
		switch {
		case written == "" || math.IsInf(value, -int(sign)):
		case math.IsInf(value, 0):
			t.Form = Never
		case *bound == "" || value*sign > old*sign:
			*bound = strconv.FormatFloat(value, 'g', -1, size)
		}
	}
	for _, n := range c.terms {
		tighten(&t.Min, 1, n.Minimum)
		tighten(&t.Above, 1, n.ExclusiveMinimum)
		tighten(&t.Max, -1, n.Maximum)
		tighten(&t.Below, -1, n.ExclusiveMaximum)
	}
	for _, written := range values {
		if value, err := strconv.ParseFloat(string(written), size); err == nil {
			t.Numbers = append(t.Numbers, strconv.FormatFloat(value, 'g', -1, size))
		}
	}
	t.Numbers = distinct(t.Numbers)
}

// refusesZero reports whether the zero value of a scalar is invalid, and so can stand for absence.
func (t *Type) refusesZero() bool {
	sign := func(bound string) float64 {
		value, err := strconv.ParseFloat(bound, 64)
		if err != nil {
			return math.NaN()
		}
		return value
	}
	switch t.Form {
	case schema.String:
		return t.neverEmpty || t.MinCount != nil || t.Strings != nil && !slices.Contains(t.Strings, "") || slices.ContainsFunc(t.Formats, func(name string) bool {
			valid, _ := format.Lookup(name)
			return !valid("")
		})
	case schema.Int, schema.Uint, schema.Float:
		return sign(t.Min) > 0 || sign(t.Above) >= 0 || sign(t.Max) < 0 || sign(t.Below) <= 0 ||
			t.Numbers != nil && !slices.ContainsFunc(t.Numbers, func(n string) bool { return sign(n) == 0 })
	}
	return false
}
