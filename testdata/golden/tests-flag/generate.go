package golden

//go:generate go tool structgen -schema verdict.yaml -tests -provider openai
