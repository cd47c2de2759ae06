package golden

//go:generate go tool structgen -schema step.json
