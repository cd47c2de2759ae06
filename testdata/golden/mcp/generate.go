package golden

//go:generate go tool structgen -schema fetch.json
