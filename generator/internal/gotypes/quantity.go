package gotypes

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math/bits"
	"slices"
	"strings"
)

// isQuantity reports whether integer constants are flags, units or marks on a
// scale. Their type then has other values too, and is no enum.
func (p *Package) isQuantity(constants []*types.Const) bool {
	if slices.ContainsFunc(constants, p.isFlagOrUnit) {
		return true
	}
	var positive []uint64
	for _, c := range constants {
		if value, exact := constant.Uint64Val(constant.ToInt(c.Val())); exact && value > 0 {
			positive = append(positive, value)
		}
	}
	slices.Sort(positive)
	positive = slices.Compact(positive)
	if len(positive) == 0 || positive[len(positive)-1] == uint64(len(positive)) { // They count 1, 2, 3.
		return false
	}
	return areMultiples(positive) || areFlagsAndMask(positive) || hasOwnLimit(constants)
}

// areMultiples spots flags and units that are written out, such as 1, 2, 4 or
// 1, 60, 3600. Two values must be far apart, as 10, 20 is also how an enum starts.
func areMultiples(ascending []uint64) bool {
	const farApart = 10
	for i := 1; i < len(ascending); i++ {
		if ascending[i]%ascending[i-1] != 0 {
			return false
		}
	}
	return len(ascending) > 2 || len(ascending) == 2 && ascending[1]/ascending[0] >= farApart
}

// areFlagsAndMask spots 1, 2, 4, 7.
func areFlagsAndMask(ascending []uint64) bool {
	flags, mask := ascending[:len(ascending)-1], ascending[len(ascending)-1]
	return len(flags) == bits.OnesCount64(mask) && !slices.ContainsFunc(flags, func(flag uint64) bool {
		return bits.OnesCount64(flag) != 1 || flag&mask == 0
	})
}

// hasOwnLimit reports whether a constant such as MaxScore is more than another name for one of the rest.
func hasOwnLimit(constants []*types.Const) bool {
	return slices.ContainsFunc(constants, func(limit *types.Const) bool {
		return !slices.ContainsFunc(constants, func(c *types.Const) bool {
			return isOrdinary(c) && constant.Compare(c.Val(), token.EQL, limit.Val())
		})
	})
}

// isFlagOrUnit reports whether c is written like 1 << iota, Read | Write or 60 * Second.
func (p *Package) isFlagOrUnit(c *types.Const) bool {
	var written ast.Spec // A constant with no expression repeats the last one.
	for _, spec := range enclosing[*ast.GenDecl](p, c.Pos()).Specs {
		if spec.Pos() <= c.Pos() && (written == nil || spec.(*ast.ValueSpec).Values != nil) {
			written = spec
		}
	}
	for n := range ast.Preorder(written) {
		if e, ok := n.(*ast.BinaryExpr); ok && (e.Op == token.SHL || e.Op == token.OR || e.Op == token.MUL && !mentionsIota(e)) {
			return true
		}
	}
	return false
}

func mentionsIota(e ast.Expr) bool { return strings.Contains(types.ExprString(e), "iota") }
