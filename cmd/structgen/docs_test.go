package main

import (
	"errors"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

var trySession = regexp.MustCompile("(?ms)^```console\n\\$ go tool structgen (try[^\n]*)\n(.*?)^```$")

func TestDocsShowRealOutput(t *testing.T) {
	t.Parallel()
	for _, page := range []string{"README.md", "docs/command-line.md"} {
		t.Run(page, func(t *testing.T) {
			checkout := project{t: t, dir: repository}
			sessions := trySession.FindAllStringSubmatch(string(withUnixLines([]byte(checkout.read(page)))), -1)
			if len(sessions) == 0 {
				t.Fatal("the page shows no run of structgen try")
			}
			for _, session := range sessions {
				output, err := checkout.command(binary, strings.Fields(session[1])...).CombinedOutput()
				if !errors.As(err, new(*exec.ExitError)) {
					must(t, err)
				}
				if string(output) != session[2] {
					t.Errorf("structgen %s prints:\n%s\nbut the page has:\n%s", session[1], output, session[2])
				}
			}
		})
	}
}
