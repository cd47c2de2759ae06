type: object
properties:
  address: {$ref: "#/$defs/Address"}
$defs:
  Address: {type: object, properties: {email: {type: string}}, required: [email]}
