properties:
  a: {type: string, x-aliases: [b]}
  b: {type: string}
