package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/structgen/structgen/runtime"
)

func TestTryReportsLikeACompiler(t *testing.T) {
	t.Parallel()
	p := newModule(t, files{
		"ticket.go":  ticketSource,
		"clean.txt":  ticketReply,
		"mended.txt": "{\n\t\"title\": \"崩溃\", \"priority\": \"2\"\n}\n",
		"failed.txt": "{\"title\": \"x\",\n\"priority\": 9}",
	})
	scratch := newDirectory(t, nil)
	p = p.withEnv("TMPDIR="+scratch.dir, "TMP="+scratch.dir)
	defer p.freeze()()
	defer scratch.freeze()()

	wantEqual(t, p.withInput(ticketReply).structgen(0, "try -type Ticket"), outcome{stdout: ticketValue})
	wantEqual(t, p.structgen(1, "try -type Ticket failed.txt mended.txt"), outcome{
		stdout: strings.Replace(ticketValue, "Crash", "崩溃", 1),
		stderr: `failed.txt:2:13: error: /priority: expected at most 4, got 9
   2 | "priority": 9}
     |             ^
failed.txt: failed: parse Ticket: /priority: expected at most 4, got 9
mended.txt:2:29: fixed: /priority: value written as another type [type]
   2 |     "title": "崩溃", "priority": "2"
     |                                  ^~~
`})
	got := p.structgen(1, "try -strict -type Ticket clean.txt mended.txt -")
	wantEqual(t, got.stdout, ticketValue)
	wantContains(t, got.stderr, "mended.txt:2:29: error: /priority", "<stdin>: failed: parse Ticket: the reply is empty")
	wantContains(t, p.structgen(2, "try -type Ticket absent.txt").stderr, "cannot read absent.txt")
	wantContains(t, p.structgen(2, "try -type Absent").stderr, "Absent")
}

func TestTryJSON(t *testing.T) {
	t.Parallel()
	p := newDirectory(t, files{"ticket.json": ticketSchema, "a": "{\"title\": \"<é>\",\npriority: 2}", "b": `{"title": "", "priority": 1}`, "c": `{"title": "Cr`})
	got := p.structgen(1, "try -json -schema ticket.json a b c")
	wantEqual(t, got.stderr, "")
	lines := strings.Split(strings.TrimSuffix(got.stdout, "\n"), "\n")
	if len(lines) != 3 {
		t.Fatalf("want a line for each reply, got:\n%s", got.stdout)
	}
	wantContains(t, lines[0], `{"file":"a","status":"mended","value":{"title":"<é>","priority":2},"fixes":[{"kind":"bare-key",`, `"start":18,"end":26,"line":2,"column":1}],"errors":[]}`)
	wantContains(t, lines[1], `"status":"failed","cause":"schema_invalid","error":"parse Ticket: /title`, `"start":10,"end":12,"line":1,"column":11}]`)
	var cutOff struct {
		Cause    string
		Value    json.RawMessage
		Evidence runtime.Evidence
	}
	must(t, json.Unmarshal([]byte(lines[2]), &cutOff))
	wantEqual(t, cutOff.Cause, "truncated")
	wantEqual(t, string(cutOff.Value), "")
	wantEqual(t, cutOff.Evidence.TruncationSuspected, true)
}

func TestTryReadsFilesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	const reply = "{\n  \"title\": \"één\ntwee 😀\",\n  priority: 2\n}\n"
	windows := strings.ReplaceAll(reply, "\n", "\r\n")
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(windows)
		must(t, err)
		return text
	}
	p := newDirectory(t, files{
		"ticket.json": ticketSchema, "plain": reply, "crlf": windows, "marked": "\ufeff" + reply, "réponse-le": utf16(unicode.LittleEndian), "be": utf16(unicode.BigEndian),
	})
	got := p.structgen(0, "try -schema ticket.json plain crlf marked réponse-le be")
	wantEqual(t, got.stdout, strings.Repeat(strings.Replace(ticketValue, "Crash", `één\ntwee 😀`, 1), 5))
	anonymous := strings.NewReplacer("plain:", "", "crlf:", "", "marked:", "", "réponse-le:", "", "be:", "").Replace(got.stderr)
	wantContains(t, anonymous, "4:3: fixed")
	wantEqual(t, anonymous, strings.Repeat(anonymous[:len(anonymous)/5], 5))
}

func TestTryNeutralisesControlCharacters(t *testing.T) {
	t.Parallel()
	const steering = "\x1b[2J\u009b\u202e\a\x7f"
	p := newDirectory(t, files{
		"ticket.json": ticketSchema,
		"good":        `{"title": "` + steering + `", "priority": 1, "` + steering + `": 1}`,
		"bad":         `{"title": "x", "priority": "` + steering + "\xff\"}",
	})
	for _, flags := range []string{"", "-json"} {
		got := p.structgen(1, "try -schema ticket.json good bad "+flags)
		wantEqual(t, strings.ContainsAny(got.stdout+got.stderr, "\x1b\u009b\u202e\a\x7f"), false)
		wantContains(t, got.stdout, `"\u001b[2J\u009b\u202e\u0007\u007f"`)
	}
}

func TestTryInPackageMain(t *testing.T) {
	t.Parallel()
	p := newModule(t, files{
		"internal/rules/rules.go": "package rules\n\nconst Banned = \"root\"\n",
		"cmd/app/main_test.go":    "package main\n\nfunc TestMain() { does not compile",
		"cmd/app/main.go": `package main

import (
	"errors"
	"flag"
	"fmt"

	"example.com/app/internal/rules"
)

type login struct{ User string }

var log, testing, banned string

func init() {
	flag.Parse()
	fmt.Print("starting; ")
	banned = rules.Banned
}

func (l login) Validate() error {
	fmt.Println("validating")
	if l.User == "crash" {
		panic("out of luck")
	}
	if l.User == banned {
		return errors.New("not the superuser")
	}
	return nil
}

func main() { panic(fmt.Sprint(parseLogin("main must not run"))) }
`})
	wantEqual(t, p.withInput(`{"User": "ann"}`).structgen(0, "try -type login cmd/app").stdout, "{\n  \"User\": \"ann\"\n}\n")
	app := p.in("cmd/app")
	wantContains(t, app.withInput(`{"User": "root"}`).structgen(1, "try -type login").stderr, "starting; validating\n", "<stdin>:1:1: error: ", "not the superuser")
	log := `{"r": {"User": "ann"}}` + "\n" + `{"r": {"User": "crash"}}`
	wantContains(t, app.withInput(log).structgen(2, "try -type login -field r").stderr, "out of luck", "<stdin>:2: the parser's program stopped")

	app.edit("main.go", "flag.Parse()", "panic(flag.ErrHelp)")
	wantContains(t, app.structgen(2, "try -type login").stderr, "stopped while it was initialised")
	app.edit("main.go", "flag.ErrHelp", "flag.Absent")
	wantContains(t, app.structgen(2, "try -type login").stderr, "cannot compile the parser", "main.go:16:", "flag.Absent")
}

func TestTryRegeneratesInMemory(t *testing.T) {
	t.Parallel()
	p := newModule(t, files{
		"my schemas/defs.json": `{"$defs": {"Issue": ` + ticketSchema + `}}`,
		"pkg/ticket.go":        strings.Replace(ticketSource, "-type Ticket", "-type Note,Ticket -output parsers.go -provider openai", 1),
		"pkg/other.go": `package tickets

` + goGenerate + ` go tool structgen -schema "../my schemas/defs.json#/${DOLLAR}defs/Issue"
` + goGenerate + ` go tool structgen -type Elsewhere ../other
` + goGenerate + ` echo structgen

type Note struct{ Text string }
type Memo struct{ Text string }
type Plain struct{ Text string }

var _, _, _ = ParseNote, ParseTicket, ParseIssue
`}).withInput(ticketReply)
	try := func(name, reply, want string) {
		t.Helper()
		defer p.freeze()()
		wantContains(t, p.withInput(reply).structgen(0, "try pkg -type "+name).stdout, want)
	}
	// No file has been generated.
	try("Ticket", ticketReply, ticketValue)
	try("Issue", ticketReply, ticketValue)

	// The files are stale, and no directive wrote that of Memo.
	p.structgen(0, "-type Note,Ticket -output pkg/parsers.go")
	p.structgen(0, "-type Memo pkg")
	p.edit("pkg/other.go", "Text string", "Body int")
	try("Memo", `{"Body": 1}`, `"Body": 1`)
	try("Plain", `{"Body": 2}`, `"Body": 2`)

	p.edit("pkg/ticket.go", "maximum", "maximun")
	wantContains(t, p.structgen(2, "try pkg -type Ticket").stderr, "ticket.go:7:")
	wantContains(t, p.structgen(2, "try pkg -type Memo").stderr, "ticket.go:7:", "cannot compile the parser")
}

func TestTryThroughALink(t *testing.T) {
	t.Parallel()
	p := newModule(t, files{"pkg/ticket.go": ticketSource, "replies/one.txt": ticketReply})
	elsewhere := newDirectory(t, nil)
	if err := os.Symlink(p.path("replies"), elsewhere.path("link")); err != nil {
		t.Skip(err)
	}
	wantEqual(t, elsewhere.in("link").structgen(0, "try -type Ticket ../pkg one.txt").stdout, ticketValue)
}
