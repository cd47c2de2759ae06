properties:
  a: {$ref: "#/$defs/nowhere"}
