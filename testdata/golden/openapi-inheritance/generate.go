package golden

//go:generate go tool structgen -schema api.yaml#/components/schemas/Order
