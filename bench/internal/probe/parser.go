package main

//go:generate go tool structgen -type task -output task_gen.go

func init() {
	decoders = append(decoders, func(text string) (task, error) { return parseTask(text) })
}
