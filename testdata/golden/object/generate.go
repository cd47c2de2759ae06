package golden

//go:generate go tool structgen -schema ticket.json
