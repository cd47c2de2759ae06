$schema: https://json-schema.org/draft/2020-12/schema
type: object
properties:
  place:
    type: array
    prefixItems: [{title: latitude, type: number}, {title: longitude, type: number}, {type: string}]
    minItems: 2
    items: false
  command:
    type: array
    prefixItems: [{enum: [sum, mean]}]
    minItems: 1
    items: {type: integer}
  headers:
    type: object
    patternProperties: {"^x-": {type: string}}
    additionalProperties: false
  votes:
    type: object
    propertyNames: {enum: [yes, no]}
    additionalProperties: {type: integer, minimum: 0, maximum: 18446744073709551615}
    minProperties: 1
  answers:
    type: array
    uniqueItems: true
    items: {type: object, properties: {id: {type: integer}}}
  price: {type: number, multipleOf: 0.01}
  level: {enum: [1, 2, 3]}
  marker: {enum: [1, one, [1], null]}
  anything: true
  extra: {type: string}
additionalProperties: {type: boolean}
