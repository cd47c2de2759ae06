package main

const generateHelp = `Structgen writes Go parsers that find the JSON in a model's reply, mend it and
validate it.

From a Go type, put this beside it and run "go generate":

    //go:generate go tool structgen -type Ticket

That writes ticket_gen.go, and you call:

    ticket, err := ParseTicket(reply)

From a JSON Schema or OpenAPI file, which declares the types too:

    structgen -schema ticket.schema.json -type Ticket
    structgen -schema 'api.yaml#/components/schemas/Pet' -output pets/pet_gen.go

In CI, fail with a diff if a generated file is stale:

    STRUCTGEN_CHECK=1 go generate ./...

Usage:
    structgen [flags] [DIR]    write parsers into the package in DIR
    structgen schema -h        print the schema of a type
    structgen try -h           run a parser on a reply, or on a log of them

Flags:
    -type A,B       the Go types; with -schema, a name for each schema
    -schema FILE    a JSON or YAML schema, or FILE#fragment; may be repeated
    -output FILE    the file to write (default: first_type_gen.go in DIR)
    -package NAME   its package (default: that of the files beside it)
    -tags a,b       build tags for reading the package
    -provider NAME  refuse a type that openai, anthropic or gemini cannot enforce
    -tests          also write a _test.go: a fuzz target, and a runner for saved replies
    -check          write nothing; print a diff and exit 1 if a file is stale or missing
    -version        print the version
` + typeFlagsHelp

const schemaHelp = `Schema prints the JSON Schema that a type's parser enforces.

    structgen schema -type Ticket ./tickets
    structgen schema -type Ticket -provider openai
    structgen schema -schema 'api.yaml#/components/schemas/Pet'

Usage:
    structgen schema [flags] [DIR]

Flags:
    -type A,B       the Go types, in the package in DIR
    -schema FILE    a JSON or YAML schema, or FILE#fragment; may be repeated
    -tags a,b       build tags for reading the package
    -provider NAME  print it as openai, anthropic or gemini gets it, and say on
                    standard error if the provider cannot enforce it
` + typeFlagsHelp

const tryHelp = `Try compiles a type's parser and runs it on replies. It writes no file of yours.

One reply: the value goes to standard output, and each fix and error to standard error.

    structgen try -type Ticket ./tickets reply.txt
    structgen try -schema ticket.schema.json < reply.txt

A JSON Lines log: how many replies are clean, mended and failed, and why.

    structgen try -type Ticket -field choices.0.message.content calls.jsonl

Usage:
    structgen try [flags] [DIR] [FILE...]    with no FILE, or with -, standard input

Flags:
    -type NAME    the Go type, in the package in DIR
    -schema FILE  a JSON or YAML schema, or FILE#fragment
    -tags a,b     build tags for the package
    -field PATH   the files are logs, and each line has its reply here
    -strict       mend nothing
    -json         print one line of JSON for each reply, or one for the logs
` + typeFlagsHelp + `
The exit status is 0 if every reply parsed, 1 if one failed, and 2 if there is no verdict.
`

const typeFlagsHelp = `
Flags for Go types:
    -required-from-tags  require only the fields that a tag marks as required
    -closed              reject unknown keys in every struct
    -ignore-comments     take no descriptions from comments
`
