package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"strings"
)

// tools are the measurements that run other programs. Each fills its table, with a directory to work in.
var tools = []struct {
	name    string
	measure func(scratch string) (table, error)
}{
	{"Tool/size", sizeTable},
	{"Tool/generate", generateTable},
	{"Tool/try", tryTable},
}

func measureTools(filter *regexp.Regexp) ([]table, error) {
	scratch, err := os.MkdirTemp("", "structgen-bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	var tables []table
	for _, tool := range tools {
		if !filter.MatchString(tool.name) {
			continue
		}
		log.Print("measuring ", tool.name)
		t, err := tool.measure(scratch)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", tool.name, err)
		}
		tables = append(tables, t)
	}
	return tables, nil
}

// runGo runs the go command and returns its standard output.
func runGo(args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, &stderr)
	}
	return string(out), nil
}

func countLines(paths ...string) (lines int, err error) {
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return 0, err
		}
		lines += bytes.Count(data, []byte("\n"))
	}
	return lines, nil
}
