package model

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/structgen/structgen/generator/internal/schema"
	table "github.com/structgen/structgen/runtime/schema"
)

var kindWords = map[table.Kind]string{
	table.KindBoolean: "Bool", table.KindNumber: "Number", table.KindString: "String", table.KindArray: "List", table.KindObject: "Object",
}

func kindWord(c conjunction) string {
	if c.kinds() == table.KindNumber && c.isInteger() {
		return "Int"
	}
	return kindWords[c.kinds()]
}

// variantWords returns the words that can name each variant, the best first:
// what sets it apart, be that its tag, kind, title, items or one of its keys.
func (b *builder) variantWords(leaves []conjunction, tag string) [][]string {
	all, owners := make([][]string, len(leaves)), map[string]int{}
	traits := make([][]string, len(leaves))
	for i, leaf := range leaves {
		traits[i] = b.traits(leaf, tag)
		for _, trait := range distinct(traits[i]) {
			owners[trait]++
		}
	}
	for i, leaf := range leaves {
		for _, trait := range traits[i] {
			if word, optional := strings.CutSuffix(trait, "?"); owners[trait] == 1 && word != "" && (!optional || owners[word] == 0) {
				all[i] = append(all[i], word)
			}
		}
		all[i] = append(all[i], kindWord(leaf)+strconv.Itoa(i+1), kindWord(leaf))
	}
	return all
}

// traits returns words for a variant. That of an optional key ends in a question mark.
func (b *builder) traits(leaf conjunction, tag string) (traits []string) {
	if tags := b.tags(leaf, tag); tags != nil {
		traits = append(traits, words(tags[0]))
	}
	traits = append(traits, kindWord(leaf))
	if title := words(leaf.nodes[0].Title); len(title) < longName {
		traits = append(traits, title)
	}
	switch leaf.kinds() {
	case table.KindArray:
		item := conjoin(first(leaf, func(n *schema.Node) *schema.Node { return n.Items }))
		traits = append(traits, cmp.Or(words(first(item, func(n *schema.Node) string { return n.Name })), kindWord(item))+"List")
	case table.KindObject:
		if leaf.keys() == nil && leaf.required() == nil {
			traits = append(traits, "Map")
		}
		for _, key := range leaf.required() {
			traits = append(traits, "With"+words(key))
		}
		for _, key := range leaf.keys() {
			if !b.requires(leaf, key) {
				traits = append(traits, "With"+words(key)+"?")
			}
		}
	}
	return traits
}
