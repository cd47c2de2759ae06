// Structgen writes Go parsers that turn a language model's reply into a typed,
// validated value. Given
//
//	//go:generate go tool structgen -type Ticket
//	type Ticket struct {
//		Title    string `json:"title" jsonschema:"minLength=1"`
//		Priority int    `json:"priority" jsonschema:"minimum=1,maximum=4"`
//	}
//
// go generate writes ticket_gen.go, which declares ParseTicket and TicketParser.
// With -schema it reads a JSON Schema file instead, and declares the types too.
//
// "structgen schema" prints the schema of a type, and "structgen try" runs its
// parser on a reply or a log of replies. "structgen -h" has examples.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"
)

// version is set by the linker in a release: -ldflags "-X main.version=v1.2.3".
var version string

const (
	exitOK      = 0
	exitFailure = 1
	exitTrouble = 2 // a wrong command line or, for try, anything that leaves it with no verdict
)

// errReported is a failure that has been described already.
var errReported = errors.New("failed")

// command is one thing that structgen does.
type command struct {
	name    string
	help    string
	run     func(args []string) error
	onError int // the exit status
}

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	cmd := command{"structgen", generateHelp, runGenerate, exitFailure}
	if len(args) > 0 {
		switch args[0] {
		case "schema":
			cmd, args = command{"structgen schema", schemaHelp, runSchema, exitFailure}, args[1:]
		case "try":
			cmd, args = command{"structgen try", tryHelp, runTry, exitTrouble}, args[1:]
		case "help":
			return run(append(args[1:], "-h"))
		}
	}
	switch err := cmd.run(args); {
	case err == nil:
		return exitOK
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(cmd.help)
		return exitOK
	case errors.Is(err, errReported):
		return exitFailure
	case errors.As(err, new(usageError)):
		fmt.Fprintf(os.Stderr, "%s: %s\nRun \"%[1]s -h\" for examples.\n", cmd.name, printable(err.Error()))
		return exitTrouble
	default:
		printError(os.Stderr, err)
		return cmd.onError
	}
}

func printVersion(w io.Writer) error {
	built := new(debug.BuildInfo)
	if info, ok := debug.ReadBuildInfo(); ok {
		built = info
	}
	module := cmp.Or(built.Main.Replace, &built.Main)
	_, err := fmt.Fprintln(w, "structgen", cmp.Or(version, module.Version, "(devel)"), built.GoVersion)
	return err
}
