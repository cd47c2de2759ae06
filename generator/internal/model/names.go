package model

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/structgen/structgen/generator/internal/gotypes"
	"github.com/structgen/structgen/generator/internal/schema"
	table "github.com/structgen/structgen/runtime/schema"
)

// namer names the types of a file.
type namer struct {
	*Names
	pkg      Package
	exported bool
	roots    map[*schema.Node]string
}

func (file *File) name(pkg Package) error {
	n := namer{newNames(), pkg, token.IsExported(file.Roots[0].Name), map[*schema.Node]string{}}
	n.imports, file.Names = pkg.Imports, n.Names
	for name := range pkg.Declared {
		n.taken[name] = true
	}
	for _, root := range file.Roots {
		if err := n.root(root); err != nil {
			return err
		}
	}
	for name := range pkg.Reserved {
		function, parser := EntryPoints(name)
		n.taken[name], n.taken[function], n.taken[parser] = true, true, true
	}
	seen := map[*Type]bool{}
	for _, root := range file.Roots {
		n.retain(root.Type, Use{Owner: root.Name, IsType: true}, seen)
	}
	// Definitions choose before the types that are named after their place.
	for _, t := range file.Types {
		if t.Go != nil {
			t.Label = cmp.Or(t.Label, labelOf(t.Go))
		} else if t.origin.definition != nil && t.needsName() {
			n.give(t, n.claim(n.choices(t)...))
		}
	}
	for _, t := range file.Types {
		n.settle(t)
	}
	for _, t := range file.Types {
		if t.Name != "" {
			t.Validates = pkg.Validators[t.Name] && t.Form != schema.Union
			n.constants(t, n.claim)
		}
	}
	return nil
}

// EntryPoints returns the names of the function and the variable for a root type.
func EntryPoints(typeName string) (function, parser string) {
	if token.IsExported(typeName) {
		return "Parse" + typeName, typeName + "Parser"
	}
	return "parse" + capitalize(typeName), typeName + "Parser"
}

func (n namer) root(root *Root) error {
	if !token.IsIdentifier(root.Name) || root.Name == "_" {
		return schema.Errorf(root.Node.Pos, "%q cannot be the name of a Go type; give another with -type", root.Name)
	}
	root.Func, root.Parser = EntryPoints(root.Name)
	n.prefixes = append(n.prefixes, capitalize(root.Name))
	n.roots[root.Node] = cmp.Or(n.roots[root.Node], root.Name)
	claims := []string{root.Func, root.Parser}
	if core := root.Type.Core(); root.Type.Go == nil {
		claims = append(claims, root.Name)
		if root.Alias = core.Name != "" || !core.canBeDeclared(); !root.Alias {
			core.Name, core.path = root.Name, []string{root.Name}
			core.Source = root.Node.Pos.Filename
		}
	} else if root.Type.Label == "" {
		root.Type.Label = root.Name
	}
	for _, name := range claims {
		if n.Taken(name) {
			return schema.Errorf(cmp.Or(n.pkg.Declared[name], root.Node.Pos), "the name %s is taken, and the parser of %s needs it; rename one of them, or give another name with -type", name, root.Name)
		}
		n.claim(name)
	}
	return nil
}

func (t *Type) canBeDeclared() bool {
	switch t.Form {
	case schema.Time, schema.Any, schema.Pointer, Nullable, Null, Never:
		return false
	}
	return t.Go == nil
}

func (t *Type) needsName() bool {
	return t.Name == "" && t.canBeDeclared() && (t.declared || t.origin.definition != nil)
}

// retain gives t and its parts the names that they had, before any new type can take them.
func (n namer) retain(t *Type, use Use, seen map[*Type]bool) {
	if t.needsName() {
		name := n.reclaim(n.pkg.Former, use, n.formerChoices(t))
		if name == "" {
			return
		}
		n.give(t, name)
	}
	if seen[t] || t.Go != nil {
		return
	}
	if seen[t] = true; t.Name != "" {
		use.Owner, use.Key = t.Name, ""
		n.constants(t, nil)
	}
	// Variants share one use, so definitions choose first here too.
	for _, defined := range []bool{true, false} {
		for _, v := range t.Variants {
			if defined == (v.Type.Core().origin.definition != nil) {
				n.retain(v.Type, use, seen)
			}
		}
	}
	for _, f := range t.Fields {
		n.retain(f.Type, Use{Owner: use.Owner, Key: t.formerKey(f), IsType: true}, seen)
	}
	if t.Form == schema.Struct {
		use.Key = noKey
	}
	for _, part := range []*Type{t.Key, t.Elem} {
		if part != nil {
			n.retain(part, use, seen)
		}
	}
}

// noKey is the json tag of a field whose key no tag can hold.
const noKey = "-"

func (t *Type) formerKey(f *Field) string {
	if t.Form == schema.Struct && !f.FitsTag() {
		return noKey
	}
	return f.Key
}

// settle names t, if it has no name yet, and its fields.
func (n namer) settle(t *Type) {
	if t.settled {
		return
	}
	t.settled = true
	if t.origin.parent != nil {
		n.settle(t.origin.parent)
	}
	if t.needsName() {
		n.give(t, n.claim(n.choices(t)...))
	}
	if t.Go == nil && t.Core() != t && t.Kinds&table.KindNull != 0 {
		n.settle(t.Elem)
		t.Label = t.Elem.Label + "OrNull"
	}
	if t.Label = cmp.Or(t.Label, t.Name); t.Label == "" {
		t.Label = join(shorten(n.place(t.origin))[0])
	}
	if t.Go == nil {
		t.nameFields(n.pkg.Former)
	}
}

// constants names the values of an enum: as they were named before, or else by claim, unless that is nil.
func (n namer) constants(t *Type, claim func(...string) string) {
	values := t.enumValues()
	allCodes := !slices.ContainsFunc(values, func(value string) bool { return !isCode(t.label(value)) })
	for i, value := range values {
		if i == len(t.Constants) {
			t.Constants = append(t.Constants, Constant{Value: value})
		}
		c, choices := &t.Constants[i], spellings(t.constantName(value, allCodes), value)
		if c.Name == "" {
			before := append(spellings(t.constantName(value, !allCodes), value), choices...)
			c.Name = n.reclaim(n.pkg.Former, Use{Owner: t.Name, Key: value}, before)
		}
		if c.Name == "" && claim != nil {
			c.Name = claim(choices...)
		}
	}
}

// label returns the author's name for a number, if that can be part of a Go name, or else the value.
func (t *Type) label(value string) string {
	if t.Form == schema.String {
		return value
	}
	name := t.numberNames[canonical([]byte(value))]
	if size := len(words(name)); size == 0 || size > longName {
		return value
	}
	return name
}

func (t *Type) constantName(value string, amongCodes bool) string {
	label := t.label(value)
	if label == value {
		return t.Name + valueWord(value, amongCodes)
	}
	return join([]string{t.Name, valueWord(label, amongCodes)}) // Authors often put the type's name in theirs.
}

// valueWord names a value of an enum. EUR is a code among other codes, but LOW is a word beside HIGH.
func valueWord(value string, amongCodes bool) string {
	if value == "" {
		return "Empty"
	}
	if !amongCodes && value == strings.ToUpper(value) {
		value = strings.ToLower(value)
	}
	return cmp.Or(words(value), "X")
}

func (t *Type) nameFields(former map[Use]bool) {
	scope := newNames()
	scope.taken["MarshalJSON"], scope.taken["UnmarshalJSON"] = true, true
	if t.Form == Tuple {
		t.Extra = scope.claim("Rest")
		for _, f := range t.Fields {
			f.Name = scope.claim(f.Name)
		}
		return
	}
	hasExtra := t.Form == schema.Struct && t.Elem != nil
	extra := []string{"Extra", "ExtraProperties"}
	fields := slices.DeleteFunc(slices.Clone(t.Fields), func(f *Field) bool { return f.Type.Form == Never })
	for _, f := range fields {
		f.Name = scope.reclaim(former, Use{Owner: t.Name, Key: t.formerKey(f)}, spellings(Identifier(f.Key), f.Key))
	}
	if hasExtra {
		t.Extra = scope.reclaim(former, Use{Owner: t.Name, Key: noKey}, extra)
	}
	for _, f := range fields {
		if f.Name == "" {
			f.Name = scope.claim(spellings(Identifier(f.Key), f.Key)...)
		}
	}
	if hasExtra && t.Extra == "" {
		t.Extra = scope.claim(extra...)
	}
}

// spellings returns name, and then names that also tell its text from all others.
func spellings(name, text string) []string {
	return []string{name, name + "_" + spelling(text), fmt.Sprintf("%s_%08x", name, crc32.ChecksumIEEE([]byte(text)))}
}

// labelOf returns the name of a named Go type, with those of its type arguments, or "".
func labelOf(t types.Type) string {
	if gotypes.IsRawMessage(t) {
		return "RawMessage"
	}
	named, ok := types.Unalias(t).(*types.Named)
	if !ok {
		return ""
	}
	label := capitalize(named.Obj().Name())
	for argument := range named.TypeArgs().Types() {
		label += cmp.Or(labelOf(argument), words(types.TypeString(argument, func(*types.Package) string { return "" })))
	}
	return label
}
