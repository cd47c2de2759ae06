package main

import (
	"io/fs"
	"os"
	goruntime "runtime"
	"strings"
	"testing"

	"github.com/structgen/structgen/generator"
)

func TestGoGenerate(t *testing.T) {
	t.Parallel()
	p := newDirectory(t, files{
		"tâches 任务/größe.json": ticketSchema,
		"tâches 任务/main.go": `package main

import "fmt"

` + goGenerate + ` go tool structgen -type Order,refund
` + goGenerate + ` go tool structgen -type Invoice -output invoices.go -tests
` + goGenerate + ` go tool structgen -schema größe.json -type Ticket

type Item struct{ Name string }
type Order struct{ Items []Item }
type refund struct{ Item Item }
type Invoice struct{ Item *Item }

func main() {
	fmt.Println(ParseOrder("{Items: [{Name: \"a\"}]}"))
	fmt.Println(parseRefund("{Item: {Name: \"b\"}}"))
	invoice, _ := ParseInvoice("{Item: {Name: \"c\"}}")
	ticket, _ := ParseTicket("{title: \"d\", priority: 1}")
	fmt.Println(invoice.Item.Name, ticket.Title)
}
`})
	// A directory with such a name has no import path, so it is the root of the module.
	p = p.in("tâches 任务")
	p.addModuleFiles()
	check := p.withEnv("STRUCTGEN_CHECK=1")
	unchanged := p.freeze()
	missing := check.goTool(1, "generate ./...").stderr
	for _, name := range []string{"order_gen.go", "invoices.go", "invoices_test.go", "ticket_gen.go"} {
		wantEqual(t, strings.Count(missing, name+" is missing"), 1)
	}
	unchanged()

	wantEqual(t, p.goTool(0, "generate ./..."), outcome{})
	wantEqual(t, p.goTool(0, "run .").stdout, "{[{a}]} <nil>\n{{b}} <nil>\nc d\n")
	wantContains(t, p.goTool(0, "test -list .").stdout, "FuzzInvoice")

	defer p.freeze()()
	wantEqual(t, check.goTool(0, "generate ./..."), outcome{})
	p.goTool(0, "generate ./...")
}

func TestCheck(t *testing.T) {
	t.Parallel()
	p := newModule(t, files{"ticket.go": ticketSource})
	got := p.structgen(1, "-check -tests -type Ticket")
	wantContains(t, got.stdout, "--- /dev/null\n+++ ticket_gen.go\n", "+func ParseTicket(", "+++ ticket_gen_test.go\n")
	wantEqual(t, got.stderr, "ticket_gen.go is missing; run go generate\nticket_gen_test.go is missing; run go generate\n")

	p.withEnv("STRUCTGEN_CHECK=0").structgen(0, "-type Ticket")
	p.edit("ticket.go", "maximum=4", "maximum=5")
	unchanged := p.freeze()
	got = p.structgen(1, "-check -type Ticket")
	wantContains(t, got.stdout, "--- ticket_gen.go\n+++ ticket_gen.go\n@@ ", "v.Priority <= 4)\n+", "v.Priority <= 5)\n")
	wantEqual(t, got.stderr, "ticket_gen.go is stale; run go generate\n")
	unchanged()

	p.structgen(0, "-type Ticket")
	wantEqual(t, p.structgen(0, "-check -type Ticket"), outcome{})
}

func TestRenamedTypeLeavesOrphans(t *testing.T) {
	t.Parallel()
	p := newModule(t, files{"ticket.go": ticketSource})
	p.structgen(0, "-type Ticket -tests")
	p.write(files{"ticket.go": strings.ReplaceAll(ticketSource, "Ticket", "Issue")})
	const want = "ticket_gen.go is for the type Ticket, which no longer exists; delete the file\n" +
		"ticket_gen_test.go is for the type Ticket, which no longer exists; delete the file\n"
	wantEqual(t, p.structgen(0, "-type Issue").stderr, want)

	unchanged := p.freeze()
	wantEqual(t, p.structgen(1, "-check -type Issue").stderr, want)
	wantEqual(t, p.withEnv("STRUCTGEN_CHECK=1").structgen(1, "-type Issue").stderr, want)
	unchanged()

	must(t, os.Remove(p.path("ticket_gen.go")))
	wantContains(t, p.structgen(1, "-check -type Issue").stderr, "ticket_gen_test.go is for")
	must(t, os.Remove(p.path("ticket_gen_test.go")))
	wantEqual(t, p.structgen(0, "-check -type Issue"), outcome{})
}

func TestFilesThatAreNoOrphans(t *testing.T) {
	t.Parallel()
	notes := "package tickets\n" +
		goGenerate + " go tool structgen -type Old1 -output notes.go -tests\n" +
		goGenerate + " go tool structgen -type Memo,Old2\n" +
		"type (Old1 struct{ A int }; Old2 struct{ A int }; Memo struct{ A int })\n"
	p := newModule(t, files{
		"ticket.go": ticketSource, "types.go": notes, "bug.json": ticketSchema,
		"pro.go": "//go:build pro\n\npackage tickets\n\ntype Pro struct{ A int }\n",
	})
	for _, args := range []string{"-type Old1 -output notes.go -tests", "-type Memo,Old2", "-type Pro -tags pro", "-schema bug.json -type Bug"} {
		p.structgen(0, args)
	}
	// The directives that come later will write these files again.
	p.write(files{"types.go": strings.ReplaceAll(notes, "Old", "New")})
	wantEqual(t, p.structgen(0, "-type Ticket"), outcome{})
}

func TestWindowsCheckoutIsNotStale(t *testing.T) {
	t.Parallel()
	p := newModule(t, files{"ticket.go": ticketSource, "issue.json": ticketSchema})
	p.structgen(0, "-type Ticket")
	p.structgen(0, "-schema issue.json")
	for _, name := range []string{"ticket.go", "ticket_gen.go", "issue.json", "issue_gen.go"} {
		must(t, os.WriteFile(p.path(name), []byte("\ufeff"+strings.ReplaceAll(p.read(name), "\n", "\r\n")), 0o644))
	}
	defer p.freeze()()
	for _, args := range []string{"-type Ticket", "-schema issue.json"} {
		p.structgen(0, "-check "+args)
		p.structgen(0, args)
	}
}

func TestForeignFileIsKept(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"ticket_gen.go", "ticket_gen_test.go"} {
		p := newModule(t, files{"ticket.go": ticketSource, name: "// Code generated by stringer; DO NOT EDIT.\n\npackage tickets\n"})
		unchanged := p.freeze()
		wantContains(t, p.structgen(1, "-type Ticket -tests").stderr, name+" was not written by structgen")
		unchanged()
	}
}

func TestFaultInInputWritesNothing(t *testing.T) {
	t.Parallel()
	p := newModule(t, files{
		"ticket.go": strings.Replace(ticketSource, "maximum", "maximun", 1),
		"tally.go":  "package tickets\n\ntype Tally struct {\n\tVotes map[string]int\n}\n",
		"bad.json":  "{\n  \"type\": \"\\u001b[2J\"\n}",
	})
	defer p.freeze()()
	for args, want := range map[string]string{
		"-type Tally,Ticket":            "ticket.go:7:",
		"-type Tickt":                   "Tickt",
		"-type Tally -provider openai":  "tally.go:4:",
		"-schema bad.json":              "bad.json:2:",
		"-schema none.json new":         "none.json",
		"-type Tally -package invoices": "in package tickets, not invoices",
	} {
		got := p.structgen(1, args).stderr
		wantContains(t, got, want)
		wantEqual(t, strings.Contains(got, "\x1b"), false)
	}
}

func TestModesAndLinks(t *testing.T) {
	if goruntime.GOOS == "windows" {
		t.Skip("Windows has no file modes")
	}
	t.Parallel()
	p := newDirectory(t, files{"ticket.json": ticketSchema})
	mode := func(name string) fs.FileMode {
		info, err := os.Lstat(p.path(name))
		must(t, err)
		return info.Mode()
	}
	p.structgen(0, "-schema ticket.json -package a")
	must(t, os.WriteFile(p.path("ordinary"), nil, 0o666))
	wantEqual(t, mode("ticket_gen.go"), mode("ordinary"))

	must(t, os.Rename(p.path("ticket_gen.go"), p.path("target")))
	must(t, os.Chmod(p.path("target"), 0o660))
	must(t, os.Symlink("target", p.path("ticket_gen.go")))
	p.structgen(0, "-schema ticket.json -package b")
	wantContains(t, p.read("target"), "\npackage b\n")
	wantEqual(t, mode("target"), 0o660)
	wantEqual(t, mode("ticket_gen.go").Type(), fs.ModeSymlink)
}

func TestFailedWriteIsUndone(t *testing.T) {
	p := newDirectory(t, files{"old.go": "old", "obstacle": ""})
	file := func(name string) generator.File { return generator.File{Path: p.path(name), Content: []byte("new")} }
	err := apply([]change{{file("old.go"), true, []byte("old")}, {File: file("new.go")}, {File: file("obstacle/last.go")}})
	if err == nil {
		t.Fatal("wrote below a file")
	}
	wantContains(t, err.Error(), "cannot write "+p.path("obstacle/last.go"))
	wantEqual(t, p.read("old.go"), "old")
	wantEqual(t, len(p.snapshot()), len([]string{".", "old.go", "obstacle"}))
}

func TestPackageName(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ goPackage, args, file, want string }{
		{"billing", "", "ticket_gen.go", "billing"},
		{"billing_test", "", "ticket_gen.go", "billing"},
		{"billing", "-package other", "ticket_gen.go", "other"},
		{"billing", "-output api/types.go", "api/types.go", "api"},
		{"billing", "deep/er", "deep/er/ticket_gen.go", "er"},
	} {
		p := newDirectory(t, files{"ticket.json": ticketSchema})
		p.withEnv("GOPACKAGE="+c.goPackage).structgen(0, "-schema ticket.json "+c.args)
		wantContains(t, p.read(c.file), "\npackage "+c.want+"\n")
	}

	p := newDirectory(t, files{"ticket.json": ticketSchema, "doc.go": "package billing\n", "script.go": "//go:build ignore\n\npackage main\n"})
	p.withEnv("GOPACKAGE=main").structgen(0, "-schema ticket.json")
	wantContains(t, p.read("ticket_gen.go"), "\npackage billing\n")
}

func TestSeveralSchemas(t *testing.T) {
	t.Parallel()
	p := newModule(t, files{"ticket.json": ticketSchema, "api.yaml": "components:\n  schemas:\n    Pet:\n      properties:\n        name: {type: string}\n"})
	p.structgen(0, "-schema api.yaml#/components/schemas/Pet -schema ticket.json api")
	wantContains(t, p.read("api/pet_gen.go"), "func ParsePet(", "func ParseTicket(")
	p.goTool(0, "build ./api")
}

func TestBuildTags(t *testing.T) {
	t.Parallel()
	p := newModule(t, files{"doc.go": "package tickets\n", "ticket.go": "//go:build pro\n\n" + ticketSource}).withInput(ticketReply)
	p.structgen(1, "-type Ticket")
	p.structgen(2, "try -type Ticket")
	wantEqual(t, p.structgen(0, "try -type Ticket -tags other,pro").stdout, ticketValue)

	p.edit("ticket.go", "-type Ticket", "-type Ticket -tags pro")
	wantEqual(t, p.structgen(0, "try -type Ticket").stdout, ticketValue)
	p.goTool(0, "generate -tags pro")
	wantContains(t, p.read("ticket_gen.go"), "\n//go:build pro\n")
	p.goTool(0, "build")
	p.goTool(0, "build -tags pro")
}

func TestSchemaCommand(t *testing.T) {
	t.Parallel()
	p := newModule(t, files{"pkg/types.go": `package pkg

type Tally struct {
	Zone  string         'json:"zone"'
	Votes map[string]int 'json:"votes"'
}

type Note struct {
	Text string 'json:"text,omitempty"'
}
`, "size.yaml": "type: integer\ndescription: a < b\n"})
	defer p.freeze()()
	got := p.structgen(0, "schema -type Tally pkg")
	wantContains(t, got.stdout, "  \"properties\": {\n    \"zone\": {\n      \"type\": \"string\"\n    },\n    \"votes\": {\n")
	wantEqual(t, got.stderr, "")
	wantContains(t, p.structgen(0, "schema -schema size.yaml").stdout, `"description": "a < b"`)

	got = p.structgen(0, "schema -type Note,Tally -provider openai pkg")
	wantContains(t, got.stdout, `"null"`, `"additionalProperties": false`, "\n}\n{\n")
	wantContains(t, got.stderr, "types.go:5:", "openai cannot enforce Tally")
	wantEqual(t, strings.Count(got.stderr, "\n"), 1)
	wantContains(t, p.structgen(1, "schema -type Missing pkg").stderr, "Missing")
}
