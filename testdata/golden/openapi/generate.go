package golden

//go:generate go tool structgen -schema api.yaml#/components/schemas/Pet -schema api.yaml#/components/schemas/Owner
