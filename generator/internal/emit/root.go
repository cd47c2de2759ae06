package emit

import (
	"path/filepath"

	"github.com/dave/jennifer/jen"

	"github.com/structgen/structgen/generator/internal/model"
	"github.com/structgen/structgen/generator/internal/prompt"
	"github.com/structgen/structgen/generator/internal/schema"
	"github.com/structgen/structgen/runtime/dialect"
	"github.com/structgen/structgen/templates"
)

// root writes the two names that users call, and returns the declaration of what they are made from.
func (e *emitter) root(root *model.Root) (jen.Code, error) {
	openAI, err := dialect.Convert(dialect.OpenAI, root.Document.JSON)
	if err != nil {
		return nil, schema.Errorf(root.Node.Pos, "%v", err)
	}
	result := func() *jen.Statement { return e.goType(root.Type) }
	if root.Alias {
		summary := templates.SourceDoc(root.Name, filepath.Base(root.Node.Pos.Filename))
		e.add(comment(templates.TypeDoc(root.Name, summary, root.Type.Core().Doc)).Type().Id(root.Name).Op("=").Add(result()))
	}
	if root.Alias || root.Type.Go != nil {
		result = func() *jen.Statement { return jen.Id(root.Name) }
	}
	spec := e.model.Names.Helper("", root.Name, "Spec")
	e.add(
		comment(templates.FuncDoc(root.Func, root.Name)).Func().Id(root.Func).
			Params(e.local("text").String(), e.local("opts").Op("...").Add(e.runtime("", "Option"))).Params(result(), jen.Error()).
			Block(jen.Return(jen.Id(root.Parser).Dot("Parse").Call(e.local("text"), e.local("opts").Op("...")))),
		comment(templates.ParserDoc(root.Parser, root.Name)).Var().Id(root.Parser).Op("=").
			Add(e.runtime("", "NewParser")).Call(jen.Id(e.function(root.Type)), jen.Id(spec)),
	)

	var parts composite
	for _, part := range prompt.Text(root.Node, root.Lineage...) {
		var fields composite
		fields.set("Key", literal(part.Property), part.Property != "")
		fields.set("Text", formatPrompt(part.Text), true)
		parts = append(parts, fields.inline())
	}
	description := root.Type.Core().Doc
	var fields composite
	fields.set("Name", jen.Lit(root.Name), true)
	fields.set("Description", formatProse(description), description != "")
	fields.set("Type", e.lookUpEntry(root.Type), true)
	fields.set("Required", formatKeys(root.Required), root.Required != nil)
	fields.set("Lineage", formatKeys(root.Lineage), root.Lineage != nil)
	fields.set("Schema", jen.Id(e.schemaText(root)), true)
	fields.set("Prompt", jen.Index().Add(e.schema("PromptPart"), parts.lines()), true)
	fields.set("FormatName", jen.Lit(dialect.Name(root.Name)), true)
	fields.set("FormatStrict", jen.True(), openAI.Strict)
	fields.set("FormatSchema", formatSchema(string(openAI.JSON)), true)
	fields.set("Wrapped", jen.True(), openAI.Wrapped)
	return jen.Var().Id(spec).Op("=").Add(e.schema("Spec"), fields.lines()), nil
}

// schemaText returns the name of the constant that holds the schema of root.
func (e *emitter) schemaText(root *model.Root) string {
	key := "schema of " + root.Name
	if e.vars[key] == "" {
		e.vars[key] = e.model.Names.Helper("", root.Name, "Schema")
	}
	return e.vars[key]
}
