package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"sync"

	"github.com/structgen/structgen/bench/internal/workload"
	"github.com/structgen/structgen/runtime"
)

const chunkSize = 16

func explain(text string, v *workload.Records) error {
	report := workload.RecordsParser.Explain(text)
	*v = report.Value
	return report.Err
}

func ask(text string, v *workload.Records) (err error) {
	model := runtime.ModelFunc(func(context.Context, runtime.Request) (runtime.Completion, error) {
		return runtime.Completion{Text: text, StopReason: "stop"}, nil
	})
	*v, err = workload.RecordsParser.Ask(context.Background(), model, "List the products.")
	return err
}

func stream[T any](parser *runtime.Parser[T]) decoder[T] {
	return func(text string, v *T) error {
		chunks := func(yield func(string, error) bool) {
			for at := 0; at < len(text); at += chunkSize {
				if !yield(text[at:min(at+chunkSize, len(text))], nil) {
					return
				}
			}
		}
		partials := 0
		for partial, err := range parser.Stream(chunks) {
			if err != nil {
				return err
			}
			*v = partial.Value
			partials++
		}
		// A stream that fell silent would be fast for the wrong reason.
		if partials < len(text)/chunkSize/4 {
			return fmt.Errorf("only %d partial values for %d bytes", partials, len(text))
		}
		return nil
	}
}

func linesCell(name string, bytes, documents int) cell {
	source := workload.Source[[]workload.Label](func(r *rand.Rand) []workload.Label {
		return workload.Fill(r, bytes, workload.DrawLabel)
	})
	texts := edited(lazyTexts(source, documents, workload.Compact), func(list string) string {
		return strings.ReplaceAll(strings.Trim(list, "[]"), "},{", "}\n{")
	})
	return newCell(name, texts, source, func(text string, v *[]workload.Label) error {
		for label, err := range workload.LabelParser.All(text) {
			if err != nil {
				return err
			}
			*v = append(*v, label)
		}
		return nil
	})
}

const everyItem = math.MaxInt

// invalidCell has records whose last few items break a bound.
func invalidCell(items int) cellMaker {
	return func(name string, bytes, documents int) cell {
		source := workload.Source[workload.Records](func(r *rand.Rand) workload.Records {
			records := workload.RecordsOf(bytes)(r)
			for i := max(0, len(records.Items)-items); i < len(records.Items); i++ {
				records.Items[i].Price *= -1
			}
			return records
		})
		return failureCell(name, lazyTexts(source, documents, workload.Compact), runtime.ErrSchemaInvalid)
	}
}

func cutOffCell(name string, bytes, documents int) cell {
	texts := edited(lazyTexts(workload.RecordsOf(bytes), documents, workload.Compact), func(text string) string {
		return text[:strings.LastIndex(text, `"comment"`)]
	})
	return failureCell(name, texts, runtime.ErrTruncated)
}

func failureCell(name string, texts func() []string, want error) cell {
	var got error
	return cell{
		name:  name,
		texts: texts,
		call: func(text string) error {
			_, got = workload.ParseRecords(text)
			return nil
		},
		check: func(int) error {
			if failure, ok := errors.AsType[*runtime.Error](got); !ok || !errors.Is(got, want) || failure.Evidence.RawOutputPreview == "" {
				return fmt.Errorf("got the error %q, want %q with evidence", fmt.Sprint(got), want.Error())
			}
			return nil
		},
	}
}

func edited(texts func() []string, edit func(string) string) func() []string {
	return sync.OnceValue(func() (edited []string) {
		for _, text := range texts() {
			edited = append(edited, edit(text))
		}
		return edited
	})
}
