type: object
properties:
  method: {enum: [card, transfer]}
  card: {type: string}
  expiry: {type: string}
  iban: {type: string, not: {const: unknown}}
  flags: {type: array, items: {type: string}, contains: {const: checked}}
  host: {type: string, anyOf: [{format: ipv4}, {const: localhost}]}
required: [method]
anyOf: [{required: [card]}, {required: [iban]}]
if: {properties: {method: {const: card}}}
then: {required: [card]}
dependentRequired: {card: [expiry]}
unevaluatedProperties: false
