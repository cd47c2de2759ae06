package emit

import (
	"encoding/json"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/structgen/structgen/generator/internal/model"
	"github.com/structgen/structgen/generator/internal/schema"
	"github.com/structgen/structgen/templates"
)

func typeDoc(t *model.Type) string {
	owner, field, role := t.Place()
	description, summary := t.Doc, templates.SourceDoc(t.Name, filepath.Base(t.Source))
	if t.Source == "" && owner != nil {
		place := owner.Name
		if field != nil {
			place += "." + field.Name
		}
		if t.Doc == owner.Doc || field != nil && t.Doc == field.Doc {
			description = ""
		}
		summary = templates.PlaceDoc(t.Name, role, place)
	}
	if t.Form != schema.Union {
		return templates.TypeDoc(t.Name, summary, description)
	}
	var variants []string
	for _, v := range t.Variants {
		name := v.Type.Core().Name
		if v.Type.Form == schema.Pointer {
			name = "*" + name
		}
		variants = append(variants, name)
	}
	return templates.UnionDoc(t.Name, variants) + "\n\n" + description
}

// unnamedValues returns the only values that t allows, unless they have constants.
func unnamedValues(t *model.Type) (values []string) {
	if t.Bool != nil {
		return []string{strconv.FormatBool(*t.Bool)}
	}
	if t.Constants != nil {
		return nil
	}
	for _, value := range t.Strings {
		values = append(values, strconv.Quote(value))
	}
	var mixed []json.RawMessage
	_ = json.Unmarshal(t.Among, &mixed) // It is a list, or absent.
	for _, value := range mixed {
		values = append(values, string(value))
	}
	return append(values, t.Numbers...)
}

// fieldDoc adds to the description what the Go type does not show.
func fieldDoc(f *model.Field) string {
	lines := []string{strings.TrimSpace(f.Doc)}
	values := unnamedValues(f.Type.Core())
	if values != nil {
		lines = append(lines, templates.ValuesDoc(values))
	}
	if f.Default != nil && len(values) != 1 {
		lines = append(lines, templates.DefaultDoc(string(f.Default)))
	}
	if f.Deprecated {
		lines = append(lines, "", templates.DeprecatedDoc)
	}
	return strings.Join(lines, "\n")
}
