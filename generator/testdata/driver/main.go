// Command driver runs generated parsers for the tests of package generator,
// which add a file that fills packages. It answers one JSON request a line.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"

	"github.com/structgen/structgen/runtime"
)

// packages has each *runtime.Parser by the name of its folder and of its variable.
var packages = map[string]map[string]any{}

var options = map[string]runtime.Option{
	"strict":       runtime.Strict(),
	"dialect":      runtime.FromDialect(),
	"skip-unknown": runtime.SkipUnknownKeys(),
}

type request struct {
	Package, Parser, Text string
	Options               []string
}

type answer struct {
	Value, Reread, Error, Broken string
}

func (q request) run() (a answer) {
	defer func() {
		if r := recover(); r != nil {
			a = answer{Broken: fmt.Sprint("panic: ", r)}
		}
	}()
	parser, ok := packages[q.Package][q.Parser]
	if !ok {
		return answer{Broken: "no parser " + q.Parser}
	}
	args := []reflect.Value{reflect.ValueOf(q.Text)}
	for _, name := range q.Options {
		if options[name] == nil {
			return answer{Broken: "no option " + name}
		}
		args = append(args, reflect.ValueOf(options[name]))
	}
	results := reflect.ValueOf(parser).MethodByName("Parse").Call(args)
	if err, failed := results[1].Interface().(error); failed {
		return answer{Error: err.Error()}
	}
	value := reflect.New(results[0].Type())
	value.Elem().Set(results[0])
	text, err := json.Marshal(value.Interface())
	if err != nil {
		return answer{Broken: err.Error()}
	}
	return answer{Value: string(text), Reread: reread(text, results[0].Type())}
}

// reread puts text through encoding/json once more.
func reread(text []byte, t reflect.Type) string {
	if t.Kind() == reflect.Interface { // No method can be declared on it.
		return string(text)
	}
	value := reflect.New(t).Interface()
	err := json.Unmarshal(text, value)
	if err == nil {
		text, err = json.Marshal(value)
	}
	if err != nil {
		return err.Error()
	}
	return string(text)
}

func main() {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for in.More() {
		var q request
		if err := in.Decode(&q); err != nil {
			panic(err)
		}
		if err := out.Encode(q.run()); err != nil {
			panic(err)
		}
	}
}
