package main

import (
	"bytes"
	"fmt"
	"os"
	"strings"

	"github.com/natefinch/atomic"
)

const (
	pagePath  = "../docs/performance.md"
	chartPath = "../docs/performance.svg"
)

func writePage(tables []table, c chart) error {
	old, err := os.ReadFile(pagePath)
	if err != nil {
		return err
	}
	page, err := withTables(string(old), tables)
	if err != nil {
		return fmt.Errorf("%s: %w", pagePath, err)
	}
	var svg bytes.Buffer
	if err := c.writeSVG(&svg); err != nil {
		return err
	}
	if err := atomic.WriteFile(chartPath, &svg); err != nil {
		return err
	}
	return atomic.WriteFile(pagePath, strings.NewReader(page))
}

// withTables puts each table between the two comments that bear its name.
func withTables(page string, tables []table) (string, error) {
	page = strings.ReplaceAll(page, "\r\n", "\n")
	for _, t := range tables {
		opening, closing := "<!-- bench:"+t.name+" -->", "<!-- /bench:"+t.name+" -->"
		before, rest, _ := strings.Cut(page, opening)
		_, after, found := strings.Cut(rest, closing)
		if !found {
			return "", fmt.Errorf("no %s followed by %s", opening, closing)
		}
		page = before + opening + "\n" + t.markdown() + "\n" + closing + after
	}
	return page, nil
}
