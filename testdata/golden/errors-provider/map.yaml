type: object
properties:
  name: {type: string}
  scores:
    type: object
    additionalProperties: {type: number}
