package main

import (
	"bufio"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/structgen/structgen/cmd/structgen/internal/driver"
	"github.com/structgen/structgen/generator"
)

// parserProcess is a generated parser at work in a program of its own.
// One goroutine may send while another receives.
type parserProcess struct {
	cmd      *exec.Cmd
	scratch  string
	requests *gob.Encoder
	results  *gob.Decoder
}

func startParser(cfg generator.Config) (*parserProcess, error) {
	// An interrupt must not end this process while there are files to remove.
	ctx, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer release()
	scratch, err := os.MkdirTemp("", "structgen-try-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	if scratch, err = filepath.Abs(scratch); err != nil {
		return nil, err
	}
	program, err := buildParser(ctx, cfg, scratch)
	if ctx.Err() != nil {
		return nil, errors.New("interrupted")
	}
	if err != nil {
		return nil, err
	}

	p := &parserProcess{cmd: exec.Command(program), scratch: scratch}
	p.cmd.Stderr = os.Stderr
	input, err := p.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	pipe, err := p.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, func() { _ = p.cmd.Process.Kill() })() // An init function may never return.
	output := bufio.NewReader(pipe)
	printed, err := output.ReadString(driver.Ready)
	_, _ = io.WriteString(os.Stderr, strings.TrimSuffix(printed, string(driver.Ready)))
	if err != nil {
		p.stop()
		return nil, fmt.Errorf("the package stopped while it was initialised (%v); try needs its variables and init functions to run through", p.cmd.ProcessState)
	}
	p.requests, p.results = gob.NewEncoder(input), gob.NewDecoder(output)
	return p, nil
}

// send fails only if the program has stopped, which receive reports.
func (p *parserProcess) send(request driver.Request) { _ = p.requests.Encode(request) }

func (p *parserProcess) receive() (driver.Result, error) {
	var result driver.Result
	if err := p.results.Decode(&result); err != nil {
		p.stop()
		return result, errors.New("the parser's program stopped on this reply")
	}
	return result, nil
}

func (p *parserProcess) stop() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
	_ = os.RemoveAll(p.scratch) // Windows kept the program while it ran.
}
