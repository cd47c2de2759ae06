package golden

//go:generate go tool structgen -schema survey.yaml
