package golden

//go:generate go tool structgen -schema contact.yaml
