package golden

//go:generate go tool structgen -schema syntax.json
//go:generate go tool structgen -schema indent.yaml
//go:generate go tool structgen -schema type.yaml
//go:generate go tool structgen -schema missing-ref.yaml
//go:generate go tool structgen -schema remote-ref.yaml
//go:generate go tool structgen -schema cycle.yaml
//go:generate go tool structgen -schema pattern.yaml
//go:generate go tool structgen -schema key-pattern.yaml
//go:generate go tool structgen -schema rare-pattern.yaml
//go:generate go tool structgen -schema alias.yaml
//go:generate go tool structgen -schema enum-alias.yaml
//go:generate go tool structgen -schema api.yaml
//go:generate go tool structgen -schema absent.json
//go:generate go tool structgen -schema api.yaml#/components/schemas/Cat
//go:generate go tool structgen -schema backreference.yaml
