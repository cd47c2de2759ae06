package golden

//go:generate go tool structgen -schema payment.yaml -schema tree.yaml
