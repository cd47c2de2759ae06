package gotypes

import (
	"errors"
	"fmt"
	"go/token"
	"slices"

	"github.com/structgen/structgen/generator/internal/schema"
)

// Warnings returns what the roots so far declare but their parsers do not enforce, each with its position.
func (p *Package) Warnings() []error { return p.warnings }

func (p *Package) warnf(pos token.Pos, format string, args ...any) {
	p.warnings = appendDistinct(p.warnings, p.errorf(pos, "warning: "+format, args...))
}

func (t *tags) warnf(format string, args ...any) {
	t.warnings = append(t.warnings, fmt.Sprintf(format, args...))
}

// ignorableError is about a keyword that the tag's own library ignores.
type ignorableError struct{ error }

func ignorablef(format string, args ...any) error { return ignorableError{fmt.Errorf(format, args...)} }

// downgrade turns err into a warning, and returns nil, if k can be ignored.
func (t *tags) downgrade(k keyword, err error) error {
	if _, isIgnorable := errors.AsType[ignorableError](err); !isIgnorable {
		return err
	}
	t.warnf("%s is ignored: %v", k.name, err)
	return nil
}

// JoinErrors joins errs, without those that repeat: two roots or fields may reach one declaration.
func JoinErrors(errs ...error) error { return errors.Join(appendDistinct(nil, errs...)...) }

func appendDistinct(list []error, errs ...error) []error {
	for _, err := range errs {
		if joined, ok := err.(interface{ Unwrap() []error }); ok {
			list = appendDistinct(list, joined.Unwrap()...)
		} else if err != nil && !slices.ContainsFunc(list, func(listed error) bool { return listed.Error() == err.Error() }) {
			list = append(list, err)
		}
	}
	return list
}

func (p *Package) warnAt(n *schema.Node, format string, args ...any) {
	p.warnings = appendDistinct(p.warnings, schema.Errorf(n.Pos, "warning: "+format, args...))
}
