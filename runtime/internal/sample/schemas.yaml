definitions:
  Action:
    oneOf:
      - {type: object, properties: {type: {const: click}, target: {type: string}}, required: [type, target]}
      - {type: object, properties: {type: {const: wait}, seconds: {type: number}}, required: [type, seconds]}
  Expr:
    anyOf:
      - {type: number}
      - {type: object, properties: {of: {$ref: "#/definitions/Expr"}, plus: {type: number}}, required: [of, plus]}
      - {type: object, properties: {of: {$ref: "#/definitions/Expr"}, times: {type: number}}, required: [of, times]}
  Either:
    oneOf:
      - {type: object, properties: {a: {type: integer}}, required: [a]}
      - {type: object, properties: {b: {type: string}}, required: [b]}
      - {type: array, items: {type: string}}
  Rules:
    type: object
    additionalProperties: false
    maxProperties: 6
    properties:
      price: {type: number, multipleOf: 0.01, exclusiveMinimum: 0, exclusiveMaximum: 1000}
      stars: {type: integer, enum: [1, 3, 5]}
      age: {type: integer, minimum: 18, maximum: 99}
      agreed: {const: true}
      code: {type: string, pattern: "^[A-Z]+$", minLength: 2, maxLength: 4}
      email: {type: string, format: email}
      set: {type: array, items: {type: string}, uniqueItems: true, minItems: 1, maxItems: 12}
      rows: {type: array, items: {type: array, items: {type: number}}, uniqueItems: true}
      point: {type: array, prefixItems: [{type: string}, {type: integer}], items: {type: boolean}, minItems: 2}
      mixed: {enum: [1, "one", [1]]}
      nothing: {type: "null"}
      anything: {}
      odd: {type: integer, not: {multipleOf: 2}}
      value: {type: [string, integer]}
      headers: {type: object, patternProperties: {"^x-": {type: string}}, additionalProperties: false}
      extras: {type: object, properties: {name: {type: string}}, additionalProperties: {type: integer}, minProperties: 1}
      options: {type: object, properties: {limit: {type: integer, default: 10}, path: {type: string, default: "C:\\temp"}}}
  Nest:
    type: object
    oneOf:
      - {properties: {next: {$ref: "#/definitions/Nest"}, a: {type: integer}}, required: [a]}
      - {properties: {next: {$ref: "#/definitions/Nest"}, b: {type: integer}}, required: [b]}
    unevaluatedProperties: false
  Sets:
    type: array
    uniqueItems: true
    items: {$ref: "#/definitions/Sets"}
  Branch:
    type: object
    properties: {next: {$ref: "#/definitions/Branch"}, a: {type: integer}}
    if: {required: [next]}
    then: {required: [a]}
  Slow:
    type: array
    items: {type: string, pattern: "^(?=a)(a+)+$"}
  Checked:
    type: object
    properties:
      step: {type: number, multipleOf: 0.5}
      short: {type: string, maxLength: 2}
      set: {type: array, items: {type: integer}, uniqueItems: true}
      'say "hi"': {type: integer}
      headers: {type: object, patternProperties: {"^x-": {type: string}}}
      extras: {type: object, properties: {name: {type: string}}, additionalProperties: {type: integer}}
      dates: {type: array, items: {type: string, format: date}}
      codes: {type: array, items: {type: string, pattern: "^[A-Z]+$"}}
      mixed: {type: array, contains: {const: [null, true, "s", {k: 1}]}}
  Page:
    type: object
    properties:
      title: {type: string}
      key: {type: string}
      category: {type: string}
      batch: {type: string}
      author: {type: object, properties: {name: {type: string}, email: {type: string}}}
      editor: {type: object, properties: {name: {type: string}, phone: {type: string}}}
      links: {type: object, additionalProperties: {type: object, properties: {url: {type: string}}}}
