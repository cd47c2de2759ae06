package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

func sizeTable(scratch string) (table, error) {
	t := table{
		name:    "size",
		caption: "What a parser adds to a program that already decodes and encodes its type with `encoding/json`.",
		header:  []string{"Figure", "Measured"},
		labels:  1,
	}
	for _, build := range []struct{ title, linkerFlags string }{
		{"Added to the binary", ""},
		{"Added with `-ldflags='-s -w'`", "-s -w"},
	} {
		without, err := binarySize(scratch, build.linkerFlags, "./internal/probe/main.go")
		if err != nil {
			return t, err
		}
		with, err := binarySize(scratch, build.linkerFlags, "./internal/probe")
		if err != nil {
			return t, err
		}
		t.add(build.title, number(float64(with-without)/1000, " KB"))
	}
	for _, part := range []struct{ title, pattern string }{
		{"Lines of code that it links, comments and blank lines aside", "./runtime"},
		{"Of those, in `runtime/scan`", "./runtime/scan"},
	} {
		includeImports := fmt.Sprint("-deps=", part.pattern == "./runtime")
		files, err := runGo("-C", "..", "list", includeImports, "-f", `{{if not .Standard}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`, part.pattern)
		if err != nil {
			return t, err
		}
		count, err := countCodeLines(strings.Split(strings.TrimSpace(files), "\n"))
		if err != nil {
			return t, err
		}
		t.add(part.title, fmt.Sprint(count))
	}
	return t, nil
}

var codeLine = regexp.MustCompile(`(?m)^[ \t]*([^/\s]|/[^/])`)

func countCodeLines(paths []string) (count int, err error) {
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return 0, err
		}
		count += len(codeLine.FindAllIndex(data, -1))
	}
	return count, nil
}

func binarySize(scratch, linkerFlags, source string) (int64, error) {
	binary := filepath.Join(scratch, "probe")
	if _, err := runGo("build", "-buildvcs=false", "-ldflags="+linkerFlags, "-o", binary, source); err != nil {
		return 0, err
	}
	info, err := os.Stat(binary)
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}
