properties:
  a: {type: str}
