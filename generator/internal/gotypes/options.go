package gotypes

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
)

// options is the structgen tag.
type options struct {
	lineage                           *bool
	aliases                           []string
	enumAliases                       []schema.Alias
	grouped, open, ignoreSchemaMethod bool
	wrapSingle, enumPrefix            bool
}

func (o *options) parseOptions(tag string) error {
	for _, option := range splitTag(tag) {
		name, value, _ := strings.Cut(option, "=")
		spelling, meaning, paired := strings.Cut(value, ":")
		switch {
		case option == "":
		case option == "lineage" || option == "nolineage":
			if o.lineage != nil {
				return errors.New("lineage is set twice; keep one of lineage and nolineage")
			}
			isLineage := option == "lineage"
			o.lineage = &isLineage
		case option == "grouped":
			o.grouped = true
		case option == "wrapsingle":
			o.wrapSingle = true
		case option == "enumprefix":
			o.enumPrefix = true
		case option == "open":
			o.open = true
		case option == "ignore-schema-method":
			o.ignoreSchemaMethod = true
		case name == "alias" && value != "":
			if !slices.Contains(o.aliases, value) {
				o.aliases = append(o.aliases, value)
			}
		case name == "enumalias" && paired:
			if slices.ContainsFunc(o.enumAliases, func(a schema.Alias) bool { return a.Spelling == spelling }) {
				return fmt.Errorf("enumalias gives %q twice; keep one", spelling)
			}
			o.enumAliases = append(o.enumAliases, schema.Alias{Spelling: spelling, Value: meaning})
		case option == "closed":
			return errors.New("closed applies to a struct; put it on a field _ struct{} of that struct")
		default:
			return fmt.Errorf("unknown structgen option %q; use lineage, nolineage, alias=KEY, enumalias=SPELLING:VALUE, enumprefix, grouped, wrapsingle, open or ignore-schema-method", option)
		}
	}
	return nil
}

// inlined returns the nodes in n, through pointers, lists and maps, that match.
func inlined(n *schema.Node, match func(*schema.Node) bool) []*schema.Node {
	var found []*schema.Node
	n = pointee(n)
	if match(n) {
		found = append(found, n)
	}
	for _, part := range []*schema.Node{n.Items, n.PropertyNames, n.AdditionalProperties} {
		if part != nil {
			found = append(found, inlined(part, match)...)
		}
	}
	return found
}

// isAlignable reports whether the decoder of n reads one JSON type, and so can
// take another spelling of it. Other values are passed on as they were written.
func isAlignable(n *schema.Node) bool {
	return n.Go.Form != schema.Any && n.Go.Form != schema.Raw && len(n.Types) == 1
}

func isEnum(n *schema.Node) bool { return n.Enum != nil }

// applyOpen comes before the keywords, which may then list other values.
func (o *options) applyOpen(n *schema.Node) error {
	if !o.open {
		return nil
	}
	enums := inlined(n, isEnum)
	if len(inlined(n, func(n *schema.Node) bool { return isEnum(n) || n.Go != nil && n.Go.SoleConstant != nil })) == 0 {
		return errors.New("open applies to a type whose constants make it an enum; remove it")
	}
	for _, enum := range enums {
		enum.Enum = nil
		if enum.Go.Form == schema.JSON {
			enum.Types = nil // Only the constants said that it is a string.
		}
	}
	return nil
}

func (o *options) applyOptions(n *schema.Node) error {
	n.Aliases = o.aliases
	if o.lineage != nil {
		n.Lineage = o.lineage
	}
	if o.grouped {
		numbers := inlined(n, func(n *schema.Node) bool { return allows(n, "number") })
		if len(numbers) == 0 {
			return errors.New("grouped applies to numbers; remove it")
		}
		for _, number := range numbers {
			if !isAlignable(number) {
				return errors.New("grouped has no effect on a value that is kept as written; use a number type")
			}
			number.Grouped = true
		}
	}
	if o.wrapSingle {
		if pointee(n).Go.Form != schema.Slice {
			return errors.New("wrapsingle applies to a slice; remove it")
		}
		pointee(n).WrapSingle = true
	}
	if o.enumPrefix {
		enums := inlined(n, func(n *schema.Node) bool { return isEnum(n) && isAlignable(n) && n.Types[0] == "string" })
		if len(enums) == 0 {
			return errors.New("enumprefix applies to a string enum; remove it")
		}
		for _, enum := range enums {
			enum.EnumPrefix = true
		}
	}
	for _, alias := range o.enumAliases {
		enums := inlined(n, func(n *schema.Node) bool { return hasValue(n.Enum, schema.Marshal(alias.Value)) })
		if len(enums) == 0 {
			return fmt.Errorf("enumalias leads to %q, which is not a value of a string enum here; write enumalias=SPELLING:VALUE with one that is", alias.Value)
		}
		for _, enum := range enums {
			if !isAlignable(enum) {
				return errors.New("enumalias has no effect on a value that is kept as written; use a string type")
			}
			if hasValue(enum.Enum, schema.Marshal(alias.Spelling)) {
				return fmt.Errorf("enumalias gives a second meaning to the value %q; remove it", alias.Spelling)
			}
			enum.EnumAliases = append(enum.EnumAliases, alias)
		}
	}
	return nil
}
