package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/structgen/structgen/generator"
	"github.com/structgen/structgen/runtime/dialect"
)

// usageError is a command line that makes no sense, whatever the files hold.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// newFlags returns the flags that every command has, which choose the types. help.go describes them.
func newFlags(cfg *generator.Config) *flag.FlagSet {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Func("type", "", appendList(&cfg.Types))
	flags.Func("tags", "", appendList(&cfg.Tags))
	flags.BoolVar(&cfg.RequiredFromTags, "required-from-tags", false, "")
	flags.BoolVar(&cfg.Closed, "closed", false, "")
	flags.BoolVar(&cfg.IgnoreComments, "ignore-comments", false, "")
	flags.Func("schema", "", func(source string) error {
		if source == "" {
			return errors.New("name a file")
		}
		cfg.Schemas = append(cfg.Schemas, source)
		return nil
	})
	return flags
}

func appendList(list *[]string) func(string) error {
	return func(items string) error {
		*list = append(*list, strings.FieldsFunc(items, func(c rune) bool { return c == ',' || unicode.IsSpace(c) })...)
		return nil
	}
}

func addProviderFlag(flags *flag.FlagSet, cfg *generator.Config) {
	flags.Func("provider", "", func(name string) error {
		if !slices.Contains([]dialect.Provider{dialect.OpenAI, dialect.Anthropic, dialect.Gemini}, dialect.Provider(name)) {
			return errors.New("use openai, anthropic or gemini")
		}
		cfg.Provider = name
		return nil
	})
}

// parseFlags returns the operands, which may stand before, between or after the flags.
func parseFlags(flags *flag.FlagSet, args []string) ([]string, error) {
	var operands, literal []string
	if i := slices.Index(args, "--"); i >= 0 {
		args, literal = args[:i], args[i+1:]
	}
	for {
		switch err := flags.Parse(args); {
		case errors.Is(err, flag.ErrHelp):
			return nil, err
		case err != nil:
			return nil, usageError{err}
		case flags.NArg() == 0:
			return append(operands, literal...), nil
		}
		operands, args = append(operands, flags.Arg(0)), flags.Args()[1:]
	}
}

// completeConfig checks that cfg chooses some types, and gives it the directory, if there is one.
func completeConfig(cfg *generator.Config, dirs []string) error {
	switch {
	case len(cfg.Types) == 0 && len(cfg.Schemas) == 0:
		return usagef("name a Go type with -type, or a JSON Schema file with -schema")
	case len(cfg.Types) > 0 && len(cfg.Schemas) > 0 && len(cfg.Types) != len(cfg.Schemas):
		return usagef("give -type one name for each schema, or leave it out")
	case cfg.Output != "" && filepath.Ext(cfg.Output) != ".go":
		return usagef("-output %s is no Go file; end its name in .go", cfg.Output)
	case len(dirs) > 1:
		return usagef("more than one directory: %s; separate types by commas, and repeat -schema for each file", strings.Join(dirs, " "))
	case len(dirs) == 1:
		if info, err := os.Stat(dirs[0]); err == nil && !info.IsDir() || err != nil && len(cfg.Schemas) == 0 {
			return usagef("%s is not a directory; name that of the package", dirs[0])
		}
		cfg.Dir = dirs[0]
	}
	for i, name := range cfg.Types {
		if slices.Contains(cfg.Types[:i], name) {
			return usagef("-type names %s twice", name)
		}
	}
	return nil
}
