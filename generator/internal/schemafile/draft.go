package schemafile

import "strings"

// draft is a version of JSON Schema. Later ones are greater.
type draft int

const (
	draft4 draft = iota + 1
	draft6
	draft7
	draft2019
	draft2020
	undeclared // 2020-12, but with the older spellings too
)

var draftNames = map[draft]string{
	draft4: "draft 4", draft6: "draft 6", draft7: "draft 7", draft2019: "draft 2019-09", draft2020: "draft 2020-12",
}

func (d draft) String() string { return draftNames[d] }

var metaschemas = map[draft]string{
	draft4:    "https://json-schema.org/draft-04/schema",
	draft6:    "https://json-schema.org/draft-06/schema",
	draft7:    "https://json-schema.org/draft-07/schema",
	draft2019: "https://json-schema.org/draft/2019-09/schema",
	draft2020: "https://json-schema.org/draft/2020-12/schema",
}

// introduced has the keywords that draft 4 lacks. Earlier drafts ignore them.
var introduced = map[string]draft{
	"const":                 draft6,
	"contains":              draft6,
	"propertyNames":         draft6,
	"if":                    draft7,
	"contentEncoding":       draft7,
	"$recursiveAnchor":      draft2019,
	"$recursiveRef":         draft2019,
	"dependentRequired":     draft2019,
	"dependentSchemas":      draft2019,
	"maxContains":           draft2019,
	"minContains":           draft2019,
	"unevaluatedItems":      draft2019,
	"unevaluatedProperties": draft2019,
	"$dynamicAnchor":        draft2020,
	"$dynamicRef":           draft2020,
	"prefixItems":           draft2020,
	"discriminator":         undeclared,
	"nullable":              undeclared,
}

// draftAt returns the draft whose metaschema has the given URL.
func draftAt(url string) draft {
	for d, metaschema := range metaschemas {
		if plainURL(url) == metaschema {
			return d
		}
	}
	return undeclared
}

// metaschemaAt returns the metaschema that a reference names, or "".
func metaschemaAt(url string) string {
	if plainURL(url) == latestDraft {
		return metaschemas[draft2020]
	}
	return metaschemas[draftAt(url)]
}

// latestDraft declares no draft as a $schema, as it meant another when the file was written.
const latestDraft = "https://json-schema.org/schema"

func plainURL(url string) string {
	return strings.Replace(strings.TrimRight(url, "#/"), "http://", "https://", 1)
}

// keepsSpellingsOf reports whether d allows what was dropped after the old draft.
func (d draft) keepsSpellingsOf(old draft) bool { return d <= old || d == undeclared }

// keyword returns a member of the schema v, unless the draft says to ignore it.
func (d draft) keyword(v *value, name string) *value {
	if d < introduced[name] || d <= draft7 && name != "$ref" && v.get("$ref") != nil {
		return nil
	}
	return v.get(name)
}
