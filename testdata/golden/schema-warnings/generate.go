package golden

//go:generate go tool structgen -schema job.yaml
