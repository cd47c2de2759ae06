definitions:
  orders: {type: array, items: {type: object, properties: {sku: {type: string}}, required: [sku]}}
  totals: {type: object, additionalProperties: {$ref: "#/definitions/score"}}
  mood: {enum: [happy, sad]}
  score: {type: integer, minimum: 1, maximum: 5}
  moment: {type: string, format: date-time}
  anything: {}
  maybe: {type: [object, "null"], properties: {n: {type: integer}}}
