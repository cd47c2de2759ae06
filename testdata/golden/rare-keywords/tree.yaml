$schema: https://json-schema.org/draft/2020-12/schema
$dynamicAnchor: node
type: object
properties:
  children: {type: array, items: {$dynamicRef: "#node"}}
required: [children]
