package pipeline_test

import (
	"strings"
	"testing"

	"github.com/structgen/structgen/runtime"
	"github.com/structgen/structgen/runtime/internal/casefile"
	"github.com/structgen/structgen/runtime/internal/sample"
	"github.com/structgen/structgen/runtime/internal/verify"
)

var parsers = map[string]verify.Parser{
	"Action": verify.Erase(sample.ActionParser), "Answer": verify.Erase(sample.AnswerParser),
	"Counts": verify.Erase(sample.CountsParser), "Either": verify.Erase(sample.EitherParser),
	"Expr": verify.Erase(sample.ExprParser), "Facts": verify.Erase(sample.FactsParser),
	"Indexes": verify.Erase(sample.IndexesParser),
	"Items":   verify.Erase(sample.ItemsParser), "Names": verify.Erase(sample.NamesParser),
	"Numbers": verify.Erase(sample.NumbersParser), "Odd": verify.Erase(sample.OddParser),
	"Order": verify.Erase(sample.OrderParser), "Rules": verify.Erase(sample.RulesParser),
	"Status": verify.Erase(sample.StatusParser), "Tree": verify.Erase(sample.TreeParser),
	"Wordy": verify.Erase(sample.WordyParser), "Quiz": verify.Erase(sample.QuizParser),
	"Task": verify.Erase(sample.TaskParser), "Chain": verify.Erase(sample.ChainParser),
	"Checked": verify.Erase(sample.CheckedParser), "Page": verify.Erase(sample.PageParser),
}

var options = map[string]runtime.Option{
	"strict": runtime.Strict(), "first": runtime.TieBreak(runtime.First), "last": runtime.TieBreak(runtime.Last),
	"largest": runtime.TieBreak(runtime.Largest), "skip": runtime.SkipUnknownKeys(), "dialect": runtime.FromDialect(),
	"wrappers": runtime.AllowWrappers("keywords"),
}

// In these files, a header has the name of a parser and then those of options.
const ruleFiles = "testdata/rules/*.txt"

func TestRules(t *testing.T) {
	casefile.Run(t, ruleFiles, func(c casefile.Case) string {
		var opts []runtime.Option
		for _, name := range c.Header[1:] {
			opts = append(opts, options[name])
		}
		p := parsers[c.Header[0]]
		if err := p.Consistent(c.Input, 1, 3, 16); err != nil {
			t.Errorf("%s\n%v", c.Input, err)
		}
		value, err := p.Parse(c.Input, opts...)
		if err != nil {
			return "error: " + strings.TrimPrefix(err.Error(), "parse "+c.Header[0]+": ")
		}
		return verify.JSON(value)
	})
}
