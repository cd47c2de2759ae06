package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/structgen/structgen/cmd/structgen/internal/driver"
)

const (
	maxNamedLines = 20   // of those that hold no reply; the rest are only counted
	readAhead     = 1024 // lines, so that reading the log and parsing the replies overlap
)

// place is a line of a log.
type place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func (p place) String() string { return p.File + ":" + strconv.Itoa(p.Line) }

// logLine is a line whose reply has gone to the parser, unless it has a fault.
type logLine struct {
	place
	fault error
}

func (t *trial) summariseLogs(parser *parserProcess) error {
	lines := make(chan logLine, readAhead)
	var readErr error
	go func() {
		defer close(lines)
		for _, file := range t.files {
			readErr = readInput(file, func(text io.Reader) error { return t.sendLog(parser, inputName(file), text, lines) })
			if readErr != nil {
				return
			}
		}
	}()
	counts, err := countLines(parser, lines)
	switch {
	case err != nil:
		return err
	case readErr != nil:
		return readErr
	case counts.Replies == 0:
		return fmt.Errorf("no line has a reply in %q; the log needs one JSON object a line, and -field the path to the reply, such as choices.0.message.content", t.field)
	case t.asJSON:
		err = printJSONLine(counts)
	default:
		err = counts.writeTables(os.Stdout)
	}
	if err == nil && counts.Failed > 0 {
		return errReported
	}
	return err
}

func (t *trial) sendLog(parser *parserProcess, name string, text io.Reader, lines chan<- logLine) error {
	field := strings.TrimPrefix(strings.NewReplacer("[", ".", "]", "").Replace(t.field), ".") // as jq writes it
	scanner := bufio.NewScanner(text)
	scanner.Buffer(make([]byte, 64<<10), math.MaxInt)
	for number := 1; scanner.Scan(); number++ {
		line := bytes.TrimSpace(scanner.Bytes())
		if len(line) == 0 {
			continue
		}
		reply, fault := replyIn(line, field)
		lines <- logLine{place{name, number}, fault}
		if fault == nil {
			parser.send(driver.Request{Reply: reply, Strict: t.strict})
		}
	}
	return scanner.Err()
}

func countLines(parser *parserProcess, lines <-chan logLine) (*summary, error) {
	counts := new(summary)
	meter := progress{w: os.Stderr, enabled: isTerminal(os.Stderr)}
	defer meter.clear()
	for line := range lines {
		if line.fault != nil {
			if counts.Skipped++; counts.Skipped <= maxNamedLines {
				meter.clear()
				printError(os.Stderr, fmt.Errorf("%s: skipped: %w", line.place, line.fault))
			}
			continue
		}
		result, err := parser.receive()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", line.place, err)
		}
		counts.add(line.place, result)
		meter.show(counts)
	}
	if meter.clear(); counts.Skipped > maxNamedLines {
		fmt.Fprintf(os.Stderr, "and %d more skipped\n", counts.Skipped-maxNamedLines)
	}
	return counts, nil
}

// replyIn returns the reply in a line of a log: a string, or else the text of
// an object or list, which is how the arguments of a tool call are often kept.
func replyIn(line []byte, field string) (string, error) {
	value, err := lookUp(line, field)
	switch {
	case err != nil:
		return "", fmt.Errorf("not JSON: %w", err)
	case value == nil:
		return "", fmt.Errorf("no field %q", field)
	case value[0] == '{' || value[0] == '[':
		return string(value), nil
	case value[0] != '"':
		return "", fmt.Errorf("%q is %.40s, not text", field, value)
	}
	var reply string
	err = json.Unmarshal(value, &reply)
	return reply, err
}

// lookUp follows a path of keys and indexes joined by dots, and returns nil if it leads nowhere.
func lookUp(value json.RawMessage, path string) (json.RawMessage, error) {
	members, err := membersOf(value)
	if err != nil {
		return nil, err
	}
	if member, ok := members[path]; ok {
		return member, nil
	}
	for i, c := range path { // A key may have dots of its own.
		if member, ok := members[path[:i]]; ok && c == '.' {
			if found, _ := lookUp(member, path[i+1:]); found != nil {
				return found, nil
			}
		}
	}
	return nil, nil
}

// membersOf returns the members of an object by key, or those of a list by index.
func membersOf(value json.RawMessage) (map[string]json.RawMessage, error) {
	members := map[string]json.RawMessage{}
	if value[0] != '[' {
		err := json.Unmarshal(value, &members)
		if errors.As(err, new(*json.UnmarshalTypeError)) {
			return nil, nil
		}
		return members, err
	}
	var items []json.RawMessage
	err := json.Unmarshal(value, &items)
	for i, item := range items {
		members[strconv.Itoa(i)] = item
	}
	return members, err
}
