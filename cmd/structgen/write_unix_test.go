//go:build unix

package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestNewFileModeFollowsUmask(t *testing.T) {
	for umask, expected := range map[int]fs.FileMode{0o077: 0o600, 0o022: 0o644, 0o002: 0o664} {
		var c change
		c.Path = filepath.Join(t.TempDir(), "ticket_gen.go")
		previous := syscall.Umask(umask)
		err := c.write([]byte("package p\n"))
		syscall.Umask(previous)
		must(t, err)
		info, err := os.Stat(c.Path)
		must(t, err)
		if info.Mode() != expected {
			t.Errorf("umask %03o: mode = %v; expected %v", umask, info.Mode(), expected)
		}
	}
}
