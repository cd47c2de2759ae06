$schema: http://json-schema.org/draft-04/schema#
type: object
properties:
  name: {type: string, minLenght: 1}
  kind: {type: string, const: batch}
  retries: {type: integer, minimum: 1, default: 0}
  bytes: {type: integer, default: 1e30}
  period: {type: string, enum: [2024_01, other]}
  limits:
    type: object
    maxProperties: 1
    properties:
      cpu: {type: integer, default: 1}
