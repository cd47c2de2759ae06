package main

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// apply writes all the files or, if one cannot be written, puts back the others.
func apply(changes []change) error {
	for i, c := range changes {
		if err := c.write(c.Content); err != nil {
			err = fmt.Errorf("cannot write %s: %w", c.Path, err)
			for _, done := range changes[:i] {
				err = errors.Join(err, done.undo())
			}
			return err
		}
	}
	return nil
}

func (c change) write(content []byte) error {
	if c.exists {
		target, err := filepath.EvalSymlinks(c.Path)
		if err != nil {
			return err
		}
		return atomic.WriteFile(target, bytes.NewReader(content)) // It keeps the mode.
	}
	if err := os.MkdirAll(filepath.Dir(c.Path), fs.ModePerm); err != nil {
		return err
	}
	return createFile(c.Path, content)
}

// createFile writes a new file atomically, with the mode that the umask allows.
// atomic.WriteFile would give it the mode 0600 of a temporary file.
func createFile(path string, content []byte) error {
	temporaryPath := filepath.Join(filepath.Dir(path), ".structgen-"+rand.Text())
	file, err := os.OpenFile(temporaryPath, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = atomic.ReplaceFile(temporaryPath, path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temporaryPath))
	}
	return nil
}

func (c change) undo() error {
	if c.exists {
		return c.write(c.old)
	}
	return os.Remove(c.Path)
}
