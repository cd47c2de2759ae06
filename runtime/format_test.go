package runtime_test

import (
	"encoding/json"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/internal/fixture"
)

func TestUnsetFormatAddsNothing(t *testing.T) {
	type request struct {
		Model  string                 `json:"model"`
		Format runtime.ResponseFormat `json:"response_format,omitzero"`
	}
	equal(t, "unset", toJSON(t, request{Model: "m"}), `{"model":"m"}`)
	equal(t, "unset by itself", toJSON(t, runtime.ResponseFormat{}), "null")
	equal(t, "set", toJSON(t, request{"m", runtime.JSONSchemaFormat("n", json.RawMessage(`{"type": "object"}`))}),
		`{"model":"m","response_format":{"type":"json_schema","json_schema":{"name":"n","schema":{"type":"object"},"strict":true}}}`)
}

type objectSchema struct {
	Properties           map[string]json.RawMessage
	Required             []string
	AdditionalProperties *bool
	Defs                 map[string]objectSchema `json:"$defs"`
}

func readSchema(t *testing.T, data json.RawMessage) (schema objectSchema) {
	t.Helper()
	succeeds(t, json.Unmarshal(data, &schema))
	return schema
}

func TestFormatAndToolAreStrict(t *testing.T) {
	format := TaskResultParser.ResponseFormat()
	schema := readSchema(t, format.Schema)
	equal(t, "strict", format.Strict, true)
	equal(t, "required", schema.Required, []string{"taskId", "status", "summary", "risks", "ticket", "sourceRunIds"})
	equal(t, "additionalProperties", schema.AdditionalProperties, ptr(false))
	equal(t, "wrapped root", readSchema(t, StepsParser.ResponseFormat().Schema).Required, []string{"value"})
	equal(t, "tool", toJSON(t, TaskResultParser.Tool()), `{"type":"function","function":{"name":"TaskResult",`+
		`"description":`+toJSON(t, TaskResultParser.Tool().Description)+`,"parameters":`+toJSON(t, format.Schema)+`,"strict":true}}`)
	mentions(t, TaskResultParser.Tool().Description, "report on one task")
}

func TestRepliesInTheDialectAreStrictlyValid(t *testing.T) {
	const withNulls, wrapped = `{"taskId":"t-1","status":"done","summary":"ok","risks":null,"ticket":null}`, `{"value":[{"title":"a","minutes":1}]}`
	value, err := ParseTaskResult(withNulls, runtime.Strict(), runtime.FromDialect())
	succeeds(t, err)
	equal(t, "value", value, goodResult)
	steps, err := StepsParser.Parse(wrapped, runtime.Strict(), runtime.FromDialect())
	succeeds(t, err)
	equal(t, "steps", steps, Steps{{Title: "a", Minutes: 1}})
	_, err = StepsParser.Parse(wrapped, runtime.Strict())
	fails(t, err, runtime.ErrSchemaInvalid)
}

func TestTrustedFieldsAreNotAskedFor(t *testing.T) {
	t.Run("struct", func(t *testing.T) {
		trusted := TaskResultParser.Lineage(TaskResult{TaskID: "t-7", Summary: "no lineage field"})
		equal(t, "required", readSchema(t, TaskResultParser.ResponseFormat(trusted).Schema).Required, []string{"status", "summary", "risks", "ticket", "sourceRunIds"})
		for _, text := range []string{TaskResultParser.Prompt(trusted), toJSON(t, TaskResultParser.Tool(trusted))} {
			omits(t, text, "taskId", "t-7")
			mentions(t, text, "summary", "ticket")
		}
		mentions(t, TaskResultParser.Prompt(), "taskId")
	})
	t.Run("union", func(t *testing.T) {
		trusted, model := fixture.ActionParser.Lineage(&fixture.Finish{TaskID: "t-7"}), says(`{"kind":"search","query":"q"}`)
		_, err := fixture.ActionParser.Ask(t.Context(), model, "go", trusted)
		succeeds(t, err)
		for _, schema := range []json.RawMessage{model.requests[0].Schema, model.requests[0].Format.Schema} {
			omits(t, string(schema), "taskId")
			equal(t, "required", readSchema(t, schema).Defs["Finish"].Required, []string{"kind", "answer"})
		}
		omits(t, fixture.ActionParser.Prompt(trusted), "taskId")
	})
	t.Run("unless nested values need them", func(t *testing.T) {
		trusted := fixture.OutlineParser.Lineage(fixture.Outline{TaskID: "t-7"})
		equal(t, "format", fixture.OutlineParser.ResponseFormat(trusted), fixture.OutlineParser.ResponseFormat())
	})
}
