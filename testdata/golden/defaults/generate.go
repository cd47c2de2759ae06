package golden

//go:generate go tool structgen -schema options.yaml
