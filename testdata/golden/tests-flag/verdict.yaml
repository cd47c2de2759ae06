type: object
properties:
  pass: {type: boolean}
required: [pass]
