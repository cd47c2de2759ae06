type: object
properties:
  items: {type: array, items: {$ref: item.yaml}}
  lines: {type: array, items: {type: object, properties: {n: {type: integer}}}}
  address: {$ref: "#/$defs/Address"}
  user: {$ref: user.yaml}
$defs:
  Address: {type: object, properties: {city: {type: string}}, required: [city]}
