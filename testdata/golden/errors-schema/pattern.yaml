properties:
  a: {type: string, pattern: "(["}
