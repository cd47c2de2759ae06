package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

func generateTable(scratch string) (table, error) {
	t := table{
		name:    "generate",
		caption: "Generating from a schema file and compiling the result, with the tool and the runtime already built. One run each.",
		header:  []string{"Lines of schema", "Lines generated", "`go tool structgen`", "`go build`"},
	}
	if _, err := runGo("tool", "structgen", "-version"); err != nil {
		return t, err
	}
	for _, definitions := range []int{2, 107} {
		schemaFile, goFile := filepath.Join(scratch, "catalog.json"), filepath.Join(scratch, fmt.Sprint("catalog", definitions), "catalog_gen.go")
		var schema bytes.Buffer
		if err := json.Indent(&schema, []byte(catalogSchema(definitions)), "", "  "); err != nil {
			return t, err
		}
		if err := os.WriteFile(schemaFile, schema.Bytes(), 0o600); err != nil {
			return t, err
		}
		generating, err := timeGo("tool", "structgen", "-schema", schemaFile, "-type", "Catalog", "-package", "catalog", "-output", goFile)
		if err != nil {
			return t, err
		}
		compiling, err := timeGo("build", goFile)
		if err != nil {
			return t, err
		}
		generated, err := countLines(goFile)
		if err != nil {
			return t, err
		}
		t.add(fmt.Sprint(bytes.Count(schema.Bytes(), []byte("\n"))+1), fmt.Sprint(generated), duration(generating), duration(compiling))
	}
	return t, nil
}

func timeGo(args ...string) (nanoseconds float64, err error) {
	start := time.Now()
	_, err = runGo(args...)
	return float64(time.Since(start)), err
}

// catalogSchema has objects that all differ, so that no two can share a decoder.
func catalogSchema(definitions int) string {
	const definition = `"Entry%[1]d":{"type":"object","description":"An entry of kind %[1]d.","properties":{
		"name%[1]d":{"type":"string","minLength":1,"maxLength":80},
		"state":{"enum":["draft","live","retired%[1]d"]},
		"count":{"type":"integer","minimum":0,"maximum":1%[1]d},
		"price":{"type":"number","exclusiveMinimum":0},
		"active":{"type":"boolean"},
		"tags":{"type":"array","items":{"type":"string"}},
		"parent":{"$ref":"#/$defs/Entry%[2]d"}},
		"required":["name%[1]d","state","count"]}`
	var properties, entries []string
	for i := range definitions {
		properties = append(properties, fmt.Sprintf(`"entry%[1]d":{"$ref":"#/$defs/Entry%[1]d"}`, i))
		entries = append(entries, fmt.Sprintf(definition, i, i/2))
	}
	return `{"type":"object","properties":{` + strings.Join(properties, ",") + `},"$defs":{` + strings.Join(entries, ",") + `}}`
}
