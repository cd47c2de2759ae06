package main

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/structgen/structgen/cmd/structgen/internal/driver"
	"github.com/structgen/structgen/generator"
)

// trial is one run of "structgen try".
type trial struct {
	generator.Config
	files  []string // "-" is standard input
	field  string   // of each line, if the files are logs
	strict bool
	asJSON bool
}

func runTry(args []string) error {
	t, err := parseTrial(args)
	if err != nil {
		return err
	}
	parser, err := startParser(t.Config)
	if err != nil {
		return err
	}
	defer parser.stop()
	if t.field != "" {
		return t.summariseLogs(parser)
	}
	var verdict error
	for _, file := range t.files {
		if err := t.explainReply(parser, file); errors.Is(err, errReported) {
			verdict = err
		} else if err != nil {
			return err
		}
	}
	return verdict
}

func (t *trial) flags() *flag.FlagSet {
	flags := newFlags(&t.Config)
	flags.StringVar(&t.field, "field", "", "")
	flags.BoolVar(&t.strict, "strict", false, "")
	flags.BoolVar(&t.asJSON, "json", false, "")
	return flags
}

func parseTrial(args []string) (*trial, error) {
	t := new(trial)
	operands, err := parseFlags(t.flags(), args)
	if err != nil {
		return nil, err
	}
	var dirs []string
	for _, operand := range operands {
		switch info, err := os.Stat(operand); {
		case operand == "-" || err == nil && !info.IsDir():
			t.files = append(t.files, operand)
		case err != nil:
			return nil, fmt.Errorf("cannot read %s: %w", operand, errors.Unwrap(err))
		default:
			dirs = append(dirs, operand)
		}
	}
	switch {
	case len(t.Types) > 1 || len(t.Schemas) > 1:
		return nil, usagef("try runs one parser; name one type or one schema")
	case len(t.Schemas) > 0 && len(dirs) > 0:
		return nil, usagef("%s is a directory, and -schema needs no package; name the files that hold the replies", dirs[0])
	case len(t.files) == 0:
		t.files = []string{"-"}
	}
	return t, completeConfig(&t.Config, dirs)
}

// readInput calls read with a file's text in UTF-8, less any byte-order mark.
func readInput(file string, read func(text io.Reader) error) error {
	input := os.Stdin
	if file != "-" {
		var err error
		if input, err = os.Open(file); err != nil {
			return err
		}
		defer input.Close()
	}
	if isTerminal(input) {
		fmt.Fprintln(os.Stderr, "Paste the text, then end it with Ctrl-D (on Windows, Ctrl-Z and Enter).")
	}
	return read(transform.NewReader(input, unicode.BOMOverride(transform.Nop)))
}

func inputName(file string) string {
	if file == "-" {
		return "<stdin>"
	}
	return file
}

func (t *trial) explainReply(parser *parserProcess, file string) error {
	var reply string
	err := readInput(file, func(text io.Reader) error {
		content, err := io.ReadAll(text)
		reply = string(withUnixLines(content))
		return err
	})
	if err != nil {
		return err
	}
	parser.send(driver.Request{Reply: reply, Strict: t.strict, Full: true})
	result, err := parser.receive()
	if err != nil {
		return fmt.Errorf("%s: %w", inputName(file), err)
	}
	report := newReplyReport(inputName(file), reply, result)
	if t.asJSON {
		err = printJSONLine(report)
	} else {
		err = report.print(reply)
	}
	if err == nil && report.Status == failed {
		return errReported
	}
	return err
}

func printJSONLine(report any) error {
	line, err := jsonv2.Marshal(report, json.DefaultOptionsV1(), jsontext.EscapeForHTML(false))
	if err != nil {
		return err
	}
	_, err = os.Stdout.WriteString(printableJSON(string(line)) + "\n")
	return err
}
