package main

import (
	"errors"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// The tests run the command as a user does, in temporary modules.
var repository, binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "structgen-test-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	if repository, err = filepath.Abs("../.."); err != nil {
		log.Fatal(err)
	}
	binary = filepath.Join(dir, "structgen.exe")
	if output, err := exec.Command("go", "build", "-o", binary).CombinedOutput(); err != nil {
		log.Fatalf("%v\n%s", err, output)
	}
	m.Run()
}

// goGenerate is spliced into sources, as go generate obeys a line that starts with it even in a string.
const goGenerate = "//go:generate"

const ticketSource = `package tickets

` + goGenerate + ` go tool structgen -type Ticket

type Ticket struct {
	Title    string   'json:"title" jsonschema:"minLength=1"'
	Priority int      'json:"priority" jsonschema:"maximum=4"'
	Labels   []string 'json:"labels,omitempty"'
}
`

const ticketSchema = `{
  "type": "object",
  "properties": {
    "title": {"type": "string", "minLength": 1},
    "priority": {"type": "integer", "maximum": 4},
    "labels": {"type": "array", "items": {"type": "string"}}
  },
  "required": ["title", "priority"]
}`

const (
	ticketReply = `{"title": "Crash", "priority": 2}`
	ticketValue = "{\n  \"title\": \"Crash\",\n  \"priority\": 2\n}\n"
)

// files are contents by slash-separated path. In Go files, ' stands for a back quote.
type files map[string]string

// project is a directory, with the surroundings of the commands to run there.
type project struct {
	t     *testing.T
	dir   string
	env   []string
	stdin string
}

func newDirectory(t *testing.T, contents files) project {
	t.Helper()
	p := project{t: t, dir: t.TempDir(), env: []string{"STRUCTGEN_CHECK=", "GOPACKAGE=", "GOWORK="}}
	p.write(contents)
	return p
}

// newModule returns a module that has structgen as a tool, from this checkout.
func newModule(t *testing.T, contents files) project {
	t.Helper()
	p := newDirectory(t, contents)
	p.addModuleFiles()
	return p
}

func (p project) addModuleFiles() {
	checkout := project{t: p.t, dir: repository}
	_, requirements, _ := strings.Cut(checkout.read("go.mod"), "\n")
	p.write(files{
		"go.mod": "module example.com/app\n" + requirements + "\nrequire " + modulePath + " v0.0.0\n\nreplace " + modulePath + " => " + strconv.Quote(repository) + "\n",
		"go.sum": checkout.read("go.sum"),
	})
}

func (p project) path(name string) string { return filepath.Join(p.dir, filepath.FromSlash(name)) }

func (p project) in(dir string) project {
	p.dir = p.path(dir)
	return p
}

func (p project) withEnv(settings ...string) project {
	p.env = append(p.env[:len(p.env):len(p.env)], settings...)
	return p
}

func (p project) withInput(text string) project {
	p.stdin = text
	return p
}

func (p project) write(contents files) {
	p.t.Helper()
	for name, content := range contents {
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_gen.go") {
			content = strings.ReplaceAll(content, "'", "`")
		}
		must(p.t, os.MkdirAll(filepath.Dir(p.path(name)), 0o755))
		must(p.t, os.WriteFile(p.path(name), []byte(content), 0o644))
	}
}

func (p project) read(name string) string {
	p.t.Helper()
	content, err := os.ReadFile(p.path(name))
	must(p.t, err)
	return string(content)
}

func (p project) edit(name, old, replacement string) {
	p.t.Helper()
	wantContains(p.t, p.read(name), old)
	p.write(files{name: strings.ReplaceAll(p.read(name), old, replacement)})
}

// snapshot has every directory, and the contents and time of every file.
func (p project) snapshot() files {
	p.t.Helper()
	found := files{}
	must(p.t, fs.WalkDir(os.DirFS(p.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if found[name] = ""; err != nil || !entry.Type().IsRegular() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			found[name] = info.ModTime().String() + p.read(name)
		}
		return err
	}))
	return found
}

// freeze returns a function that fails the test if the tree has changed since.
func (p project) freeze() func() {
	before := p.snapshot()
	return func() {
		p.t.Helper()
		after := p.snapshot()
		names := maps.Clone(before)
		maps.Copy(names, after)
		for name := range names {
			old, had := before[name]
			if now, has := after[name]; had != has || old != now {
				p.t.Errorf("%s was added, changed or removed", name)
			}
		}
	}
}

type outcome struct{ stdout, stderr string }

func (p project) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stdin = p.dir, strings.NewReader(p.stdin)
	cmd.Env = append(cmd.Environ(), p.env...)
	return cmd
}

func (p project) run(status int, program string, args ...string) outcome {
	p.t.Helper()
	var stdout, stderr strings.Builder
	cmd := p.command(program, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		must(p.t, err)
	}
	if got := cmd.ProcessState.ExitCode(); got != status {
		p.t.Fatalf("%s %q exited with %d, want %d\n%s%s", filepath.Base(program), args, got, status, &stdout, &stderr)
	}
	return outcome{stdout.String(), stderr.String()}
}

func (p project) structgen(status int, args string) outcome {
	p.t.Helper()
	return p.run(status, binary, strings.Fields(args)...)
}

func (p project) goTool(status int, args string) outcome {
	p.t.Helper()
	return p.run(status, "go", strings.Fields(args)...)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantEqual[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%+v\nwant:\n%+v", got, want)
	}
}

func wantContains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}
