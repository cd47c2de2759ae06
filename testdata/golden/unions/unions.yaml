definitions:
  Shape:
    description: Told apart by their keys alone.
    type: object
    properties:
      colour: {enum: [red, blue]}
    oneOf:
      - properties: {radius: {type: number}}
        required: [radius]
      - properties: {width: {type: number}, height: {type: number}}
        required: [width, height]
  Setting:
    anyOf:
      - type: [boolean, integer]
      - {const: auto}
      - {const: manual}
      - {type: object, additionalProperties: {type: string}}
      - type: "null"
  Expr:
    anyOf:
      - type: number
      - {type: object, properties: {add: {type: array, items: {$ref: "#/definitions/Expr"}}}, required: [add]}
      - {type: object, properties: {negate: {$ref: "#/definitions/Expr"}}, required: [negate]}
  Loose:
    description: Any string fits the second branch too, and so is refused.
    oneOf:
      - type: string
      - properties: {name: {type: string}}
