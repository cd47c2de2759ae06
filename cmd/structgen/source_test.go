package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// rareSchema needs the runtime's optional packages, and so other modules.
const rareSchema = `{"type": "object", "properties": {"id": {"type": "string", "pattern": "^(?!x)"}, "mail": {"type": "string", "format": "email"}}, "not": {"required": ["a"]}}`

func TestTryOutsideAnyModule(t *testing.T) {
	t.Parallel()
	p := newDirectory(t, files{"ticket.json": ticketSchema, "rare.json": rareSchema, "notes.go": "package notes\n\ntype Ticket int\n"})
	defer p.freeze()()
	offline := p.withEnv("GOPROXY=off", "GOMODCACHE="+t.TempDir())
	wantEqual(t, offline.withInput(ticketReply).structgen(0, "try -schema ticket.json"), outcome{stdout: ticketValue})
	wantContains(t, p.withInput(`{"id": "xy"}`).structgen(1, "try -schema rare.json").stderr, "error: /id: ")
	wantContains(t, p.structgen(2, "try -type Ticket").stderr, "go.mod")
	wantContains(t, p.withEnv("PATH=").structgen(2, "try -schema ticket.json").stderr, "cannot run the go command")
}

func TestTryInAModuleWithoutStructgen(t *testing.T) {
	t.Parallel()
	p := newDirectory(t, files{
		"go.mod":        "module example.com/app\n\ngo 1.21\n\nrequire example.com/lib v0.0.0\n\nreplace example.com/lib => ./lib\n",
		"lib/go.mod":    "module example.com/lib\n",
		"lib/lib.go":    "package lib\n",
		"pkg/ticket.go": ticketSource,
		"pkg/use.go":    "package tickets\n\nimport _ \"example.com/lib\"\n",
	}).withInput(ticketReply)
	unchanged := p.freeze()
	wantEqual(t, p.structgen(0, "try -type Ticket pkg"), outcome{stdout: ticketValue})
	unchanged()

	p.goTool(0, "work init .")
	wantContains(t, p.withEnv("GOFLAGS=").structgen(2, "try -type Ticket pkg").stderr, "go work use "+repository)
}

func TestWorkspace(t *testing.T) {
	t.Parallel()
	p := newDirectory(t, files{
		"ticket.json":   ticketSchema,
		"lib/go.mod":    "module example.com/lib\n\ngo 1.27.0\n",
		"lib/lib.go":    "package lib\n\ntype Label string\n",
		"app/go.mod":    "module example.com/app\n\ngo 1.27.0\n",
		"app/ticket.go": strings.NewReplacer("[]string", "[]lib.Label", "package tickets\n", "package tickets\n\nimport \"example.com/lib\"\n").Replace(ticketSource),
	}).withInput(ticketReply)
	p.run(0, "go", "work", "init", "app", "lib", repository)
	wantEqual(t, p.goTool(0, "tool structgen try -type Ticket app").stdout, ticketValue)
	wantEqual(t, p.goTool(0, "tool structgen try -schema ticket.json").stdout, ticketValue)
	p.goTool(0, "generate ./app")
	wantContains(t, p.read("app/ticket_gen.go"), "func ParseTicket(")
	p.goTool(0, "build ./app")
}

func TestVendoredModule(t *testing.T) {
	t.Parallel()
	p := newModule(t, files{
		"ticket.go": ticketSource, "rare.json": rareSchema,
	}).withInput(ticketReply)
	p.goTool(0, "mod vendor")
	p = p.withEnv("GOPROXY=off", "GOMODCACHE="+t.TempDir())
	unchanged := p.freeze()
	p.goTool(0, "list -deps tool") // Building it in a new directory would compile every library again.
	wantEqual(t, p.structgen(0, "try -type Ticket").stdout, ticketValue)
	unchanged()
	p.structgen(0, "-type Ticket")
	p.structgen(0, "-schema rare.json -tests")
	wantContains(t, p.goTool(0, "list -test -deps .").stdout, runtimePath+"/fallback", runtimePath+"/parsertest")
}

func TestReleasedProgram(t *testing.T) {
	t.Parallel()
	archive := newDirectory(t, nil)
	program := archive.path("structgen.exe")
	// This trims the paths of one package, where -trimpath would compile everything again.
	project{t: t, dir: "."}.run(0, "go", "build", "-o", program, "-ldflags=-X main.version=v1.2.3", "-gcflags=.='-trimpath="+repository+"=>structgen@v1.2.3'")
	p := newDirectory(t, files{"ticket.json": ticketSchema}).withInput(ticketReply)
	wantContains(t, p.run(0, program, "-version").stdout, "structgen v1.2.3 go1.")
	wantContains(t, p.structgen(0, "-version").stdout, "structgen ", " go1.")
	try := []string{"try", "-schema", "ticket.json"}

	wantContains(t, p.run(2, program, try...).stderr, "cannot find the source of structgen's runtime", "go install")

	module := newModule(t, files{"ticket.json": ticketSchema}).withInput(ticketReply)
	wantEqual(t, module.run(0, program, try...).stdout, ticketValue)

	cache := newDirectory(t, nil)
	if err := os.Symlink(repository, cache.path("structgen@v1.2.3")); err != nil {
		t.Skip(err)
	}
	wantEqual(t, p.withEnv("GOMODCACHE="+cache.dir).run(0, program, try...).stdout, ticketValue)

	for _, name := range []string{"go.mod", "go.sum", "runtime"} {
		must(t, os.Symlink(filepath.Join(repository, name), archive.path(name)))
	}
	must(t, os.Symlink(program, p.path("link.exe")))
	wantEqual(t, p.run(0, p.path("link.exe"), try...).stdout, ticketValue)
}
