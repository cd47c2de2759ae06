type: object
properties:
  a:
    type: string
    not: {pattern: "("}
