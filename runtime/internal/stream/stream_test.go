package stream_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime/internal/casefile"
	"github.com/structgen/structgen/runtime/internal/stream"
	"github.com/structgen/structgen/runtime/internal/verify"
)

var referenceMarker = regexp.MustCompile(`\$\d+ `)

// In these cases, | separates chunks and their deltas.
func TestDeltas(t *testing.T) {
	casefile.Run(t, "testdata/*.txt", func(c casefile.Case) string {
		_, stages, _ := verify.NewStages(c.Header, "")
		s := stream.New(stages)
		defer s.Close()
		var deltas []string
		for chunk := range strings.SplitSeq(c.Input, "|") {
			delta, _ := s.Write(chunk)
			text := referenceMarker.ReplaceAllStringFunc(delta.JSON, func(marker string) string {
				index, _ := strconv.Atoi(marker[1 : len(marker)-1])
				return fmt.Sprintf("<%v>", delta.References[index])
			})
			if delta.IsRestart {
				text = "restart " + text
			}
			if delta.IsRewrite {
				text = "rewrite " + text
			}
			deltas = append(deltas, text)
		}
		return strings.TrimSpace(strings.Join(deltas, " | "))
	})
}
