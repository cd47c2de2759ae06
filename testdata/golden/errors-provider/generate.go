package golden

//go:generate go tool structgen -schema map.yaml -provider openai
//go:generate go tool structgen -schema recursive.json -provider anthropic
//go:generate go tool structgen -schema recursive.json -provider gemini
//go:generate go tool structgen -schema map.yaml -provider acme
