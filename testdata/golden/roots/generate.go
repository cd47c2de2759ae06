package golden

//go:generate go tool structgen -schema roots.yaml#/definitions/orders -schema roots.yaml#/definitions/totals -schema roots.yaml#/definitions/mood -schema roots.yaml#/definitions/score -schema roots.yaml#/definitions/moment -schema roots.yaml#/definitions/anything -schema roots.yaml#/definitions/maybe -schema roots.yaml#/definitions/orders -type orders,totals,mood,score,moment,anything,maybe,sameOrders -output roots_gen.go
