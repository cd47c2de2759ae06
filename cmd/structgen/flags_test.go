package main

import (
	"flag"
	"strings"
	"testing"
)

func TestUsageErrors(t *testing.T) {
	t.Parallel()
	p := newDirectory(t, files{"ticket.go": ticketSource, "a/x": "", "b/x": ""})
	defer p.freeze()()
	for args, want := range map[string]string{
		"":                           "name a Go type with -type",
		"-type ,":                    "name a Go type with -type",
		"-typo Ticket":               "not defined: -typo",
		"-type":                      "needs an argument",
		"-schema=":                   "name a file",
		"-type A,A":                  "names A twice",
		"-type Ticket a b":           "more than one directory",
		"-type Ticket ticket.go":     "ticket.go is not a directory",
		"tyr -type Ticket":           "tyr is not a directory",
		"-type Ticket -provider foo": "use openai, anthropic or gemini",
		"-type Ticket -output x.txt": "end its name in .go",
		"-type A,B -schema a.json":   "one name for each schema",
		"schema":                     "name a Go type with -type",
		"schema -type A -check":      "not defined: -check",
		"try":                        "name a Go type with -type",
		"try -type A,B":              "one type or one schema",
		"try -schema a.json a":       "a is a directory",
	} {
		got := p.structgen(2, args)
		wantContains(t, got.stderr, want, ` -h" for examples`)
		wantEqual(t, got.stdout, "")
	}
	wantContains(t, p.withEnv("STRUCTGEN_CHECK=yes").structgen(2, "-type Ticket").stderr, "set it to 1 or 0")
}

func TestHelp(t *testing.T) {
	t.Parallel()
	p := newDirectory(t, nil)
	for args, want := range map[string]string{"-h": generateHelp, "--help": generateHelp, "help": generateHelp, "schema -h": schemaHelp, "help try": tryHelp} {
		wantEqual(t, p.structgen(0, args), outcome{stdout: want})
	}
}

func TestEveryFlagIsDescribed(t *testing.T) {
	manual := project{t: t, dir: repository}.read("docs/command-line.md")
	for help, flags := range map[string]*flag.FlagSet{generateHelp: new(generation).flags(), tryHelp: new(trial).flags()} {
		flags.VisitAll(func(f *flag.Flag) {
			wantContains(t, help, "\n    -"+f.Name+" ")
			wantContains(t, manual, "| `-"+f.Name)
		})
	}
}

func TestOperandsStandAnywhere(t *testing.T) {
	var g generation
	operands, err := parseFlags(g.flags(), []string{"a", "-type", "A, B", "-", "-type=C", "--", "-check"})
	must(t, err)
	wantEqual(t, strings.Join(operands, " "), "a - -check")
	wantEqual(t, strings.Join(g.Types, " "), "A B C")
	wantEqual(t, g.check, false)
}
