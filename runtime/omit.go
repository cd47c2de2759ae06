package runtime

import (
	"encoding/json"
	"encoding/json/jsontext"
	"slices"
	"strings"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
)

// Schemas are edited as lists of members, because the order of properties is
// the order in which a model writes them.

type member struct{ key, value string }

// members returns those of a JSON object, or nil for any other value.
func members(object string) []member {
	decoder := jsontext.NewDecoder(strings.NewReader(object))
	if token, _ := decoder.ReadToken(); token.Kind() != '{' {
		return nil
	}
	var all []member
	for decoder.PeekKind() == '"' {
		token, _ := decoder.ReadToken()
		key := token.String()
		value, _ := decoder.ReadValue() // The generator or encoding/json wrote it.
		all = append(all, member{key, string(value)})
	}
	return all
}

// rewrite maps the members of an object. An empty result leaves one out.
func rewrite(object string, change func(member) string) string {
	if !strings.HasPrefix(object, "{") {
		return object
	}
	var parts []string
	for _, m := range members(object) {
		if value := change(m); value != "" {
			parts = append(parts, diagnostic.Quote(m.key)+":"+value)
		}
	}
	return "{" + strings.Join(parts, ",") + "}"
}

// withoutKeys returns schema without the given top-level properties. It leaves
// them in a definition that nested values use too.
func withoutKeys(schema string, keys map[string]string, wrapped bool) string {
	if len(keys) == 0 {
		return schema
	}
	o := omitter{schema: schema, keys: keys, definitions: map[string]bool{}}
	if strings.Contains(schema, `"$ref":"#"`) {
		return schema
	}
	root := o.omit(schema, wrapped)
	for done := 0; done < len(o.definitions); {
		done = len(o.definitions)
		root = rewriteAt(root, "$defs", func(m member) string {
			if o.definitions[`"#/$defs/`+m.key+`"`] {
				return o.omit(m.value, false)
			}
			return m.value
		})
	}
	return root
}

func rewriteAt(object, key string, change func(member) string) string {
	return rewrite(object, func(m member) string {
		if m.key == key {
			return rewrite(m.value, change)
		}
		return m.value
	})
}

type omitter struct {
	schema      string
	keys        map[string]string
	definitions map[string]bool // references that only the top level uses
}

func (o *omitter) omit(schema string, wrapped bool) string {
	if wrapped {
		return rewriteAt(schema, "properties", func(m member) string { return o.omit(m.value, false) })
	}
	return rewrite(schema, func(m member) string {
		var items []json.RawMessage
		switch m.key {
		case "$ref":
			o.definitions[m.value] = strings.Count(o.schema, m.value) == 1
		case "properties":
			return rewrite(m.value, func(property member) string {
				if o.keys[property.key] != "" {
					return ""
				}
				return property.value
			})
		case "required", "allOf", "anyOf", "oneOf":
			_ = json.Unmarshal([]byte(m.value), &items) // The generator wrote it.
			items = slices.DeleteFunc(items, func(item json.RawMessage) bool { return o.keys[contentText(item)] != "" })
			parts := make([]string, len(items))
			for i, item := range items {
				parts[i] = o.omit(string(item), false)
			}
			return "[" + strings.Join(parts, ",") + "]"
		}
		return m.value
	})
}
