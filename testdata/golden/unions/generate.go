package golden

//go:generate go tool structgen -schema unions.yaml#/definitions/Shape -schema unions.yaml#/definitions/Setting -schema unions.yaml#/definitions/Expr -schema unions.yaml#/definitions/Loose -output unions_gen.go
