package main

import (
	"bytes"
	"encoding/json"
	"os"

	"github.com/structgen/structgen/generator"
)

func runSchema(args []string) error {
	var cfg generator.Config
	flags := newFlags(&cfg)
	addProviderFlag(flags, &cfg)
	dirs, err := parseFlags(flags, args)
	if err != nil {
		return err
	}
	if err := completeConfig(&cfg, dirs); err != nil {
		return err
	}
	cfg.ListDirectives = listDirectives
	schemas, notes, err := generator.Schemas(cfg)
	if err != nil {
		return err
	}
	for _, schema := range schemas {
		if err := printJSON(schema); err != nil {
			return err
		}
	}
	for _, note := range notes {
		printError(os.Stderr, note)
	}
	return nil
}

// printJSON indents a value onto standard output, with its keys in their order.
func printJSON(value json.RawMessage) error {
	var indented bytes.Buffer
	if err := json.Indent(&indented, value, "", "  "); err != nil {
		return err
	}
	_, err := os.Stdout.WriteString(printableJSON(indented.String()) + "\n")
	return err
}
