package generator_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/structgen/structgen/generator"
)

func times[T any](n int, item func(i int) T) []T {
	items := make([]T, n)
	for i := range items {
		items[i] = item(i)
	}
	return items
}

func name(i int) string { return fmt.Sprint("name", i) }
func ref(i int) object  { return object{"$ref": "#/$defs/" + name(i)} }

func named(n int, schema func(i int) object) object {
	all := object{}
	for i := range n {
		all[name(i)] = schema(i)
	}
	return all
}

// chain returns a schema of n definitions, each of which can refer to the next.
func chain(n int, link func(i int) object) object {
	defs := named(n, link)
	defs[name(n)] = record(object{"last": object{"type": "string"}})
	return object{"$ref": "#/$defs/" + name(0), "$defs": defs}
}

func record(properties object) object {
	return object{"type": "object", "properties": properties, "required": slices.Sorted(maps.Keys(properties))}
}

func tagged(i int) object {
	return record(object{"kind": object{"const": name(i)}, name(i): object{"type": "integer"}})
}

// shapes make schemas whose size is in proportion to n.
var shapes = map[string]func(n int) object{
	"properties": func(n int) object {
		return record(named(n, func(i int) object { return object{"type": "string", "pattern": "^" + name(i)} }))
	},
	"defaults": func(n int) object {
		return object{"properties": named(n, func(i int) object { return object{"type": "integer", "default": i} })}
	},
	"rules": func(n int) object {
		return record(named(n, func(i int) object { return object{"type": "integer", "not": object{"const": i}} }))
	},
	"enum": func(n int) object {
		return record(object{"a": object{"enum": times(n, name)}, "b": object{"enum": times(n, func(i int) int { return i })}})
	},
	"constants": func(n int) object {
		return object{"oneOf": times(n, func(i int) object { return object{"const": name(i)} })}
	},
	"taggedUnion": func(n int) object { return object{"oneOf": times(n, tagged)} },
	"plainUnion": func(n int) object {
		return object{"anyOf": times(n, func(i int) object { return record(object{name(i): object{"type": "string"}}) })}
	},
	"allOf": func(n int) object {
		return object{"allOf": times(n, func(i int) object { return record(object{name(i): object{"type": "string"}}) })}
	},
	"refChain": func(n int) object { return chain(n, func(i int) object { return ref(i + 1) }) },
	"propertyChain": func(n int) object {
		return chain(n, func(i int) object { return object{"properties": object{"a": ref(i + 1), "b": ref(i + 1)}} })
	},
	"inheritance": func(n int) object {
		return chain(n, func(i int) object {
			return object{"allOf": []any{ref(i + 1)}, "properties": object{name(i): object{"type": "string"}}}
		})
	},
	"unionChain": func(n int) object {
		return chain(n, func(i int) object { return object{"oneOf": []any{tagged(i), ref(i + 1), object{"type": "null"}}} })
	},
	"unionsInProperties": func(n int) object {
		return chain(n, func(i int) object {
			return object{"anyOf": []any{record(object{"a": ref(i + 1)}), record(object{"b": ref(i + 1)}), object{"type": "null"}}}
		})
	},
	"unionDiamonds": func(n int) object {
		return chain(n, func(i int) object { return object{"anyOf": []any{ref(i + 1), ref(i + 1)}} })
	},
	"allOfDiamonds": func(n int) object {
		return chain(n, func(i int) object { return object{"allOf": []any{ref(i + 1), ref(i + 1)}} })
	},
	"unionProduct": func(n int) object {
		return object{"allOf": times(n, func(i int) object {
			return object{"anyOf": []any{record(object{name(2 * i): object{"type": "string"}}), record(object{name(2*i + 1): object{"type": "string"}})}}
		})}
	},
}

func configFor(t testing.TB, schema []byte) generator.Config {
	file := filepath.Join(t.TempDir(), "big.json")
	writeFile(t, file, schema)
	return generator.Config{Dir: filepath.Dir(file), Schemas: []string{file}, Types: []string{"Big"}, Package: "p"}
}

var pastLimit = map[string]string{
	"unionChain":    "more than 32 unions",
	"unionDiamonds": "more than 50000 others",
	"allOfDiamonds": "more than 50000 others",
}

// With 60 levels or factors, work that doubles with each would never end.
func TestNothingIsExponential(t *testing.T) {
	for shape, build := range shapes {
		t.Run(shape, func(t *testing.T) {
			output, err := generator.Generate(configFor(t, marshal(t, build(60))))
			if err == nil {
				err = typeCheck(t, output.Files[0].Content)
			}
			if limit, refused := pastLimit[shape]; refused != (err != nil) || refused && !strings.Contains(err.Error(), limit) {
				t.Errorf("got the error %v, want %q", err, limit)
			}
		})
	}
}

// Four times the size should take about four times as long.
func BenchmarkGrowth(b *testing.B) {
	for _, shape := range slices.Sorted(maps.Keys(shapes)) {
		sizes := []int{1000, 4000}
		if pastLimit[shape] != "" {
			sizes = map[bool][]int{true: {8, 32}, false: {11, 13}}[shape == "unionChain"]
		}
		for _, n := range sizes {
			b.Run(fmt.Sprint(shape, "/", n), func(b *testing.B) {
				cfg := configFor(b, marshal(b, shapes[shape](n)))
				for b.Loop() {
					if _, err := generator.Generate(cfg); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// Ten times the length should take about ten times as long.
func BenchmarkReferenceChain(b *testing.B) {
	for _, shape := range []string{"refChain", "propertyChain", "inheritance"} {
		for _, length := range []int{200, 2000} {
			b.Run(fmt.Sprint(shape, "/", length), func(b *testing.B) {
				cfg := configFor(b, marshal(b, shapes[shape](length)))
				for b.Loop() {
					if _, err := generator.Generate(cfg); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// largeSchema is like the export of a large API.
func largeSchema() object {
	const models = 91
	defs := named(models, func(i int) object {
		return object{"type": "object", "description": "A model.", "required": []string{"kind", "id"}, "properties": object{
			"kind":    object{"const": name(i)},
			"id":      object{"type": "string", "format": "uuid", "description": "Its id."},
			"status":  object{"enum": []string{"open", "closed", "lost"}, "default": "open"},
			"count":   object{"type": "integer", "minimum": 0},
			"created": object{"type": "string", "format": "date-time"},
			"parts":   object{"type": "array", "items": ref((i + 1) % models)},
			"parent":  object{"anyOf": []any{ref(i / 2), object{"type": "null"}}},
		}}
	})
	return object{"oneOf": times(models, ref), "$defs": defs}
}

func BenchmarkLargeSchema(b *testing.B) {
	text, err := json.MarshalIndent(largeSchema(), "", "  ")
	if err != nil {
		b.Fatal(err)
	}
	cfg := configFor(b, text)
	var output *generator.Output
	for b.Loop() {
		if output, err = generator.Generate(cfg); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(strings.Count(string(text), "\n")), "schema-lines")
	b.ReportMetric(float64(strings.Count(string(output.Files[0].Content), "\n")), "go-lines")
}
