package sample

import "github.com/structgen/structgen/runtime/schema"

// Specs lets a stage be tested alone on the sample types.
var Specs = map[string]*schema.Spec{
	"Action": &actionSpec, "Answer": &answerSpec, "Counts": &countsSpec, "Either": &eitherSpec,
	"Expr": &exprSpec, "Facts": &factsSpec, "Indexes": &indexesSpec, "Items": &itemsSpec,
	"Names": &namesSpec, "Numbers": &numbersSpec, "Odd": &oddSpec, "Order": &orderSpec,
	"Rules": &rulesSpec, "Status": &statusSpec, "Tree": &treeSpec, "Wordy": &wordySpec,
	"Quiz": &quizSpec, "Page": &pageSpec, "Checked": &checkedSpec, "Task": &taskSpec, "Chain": &chainSpec,
}
