openapi: 3.0.3
components:
  schemas:
    Order:
      type: object
      required: [payment]
      properties:
        payment: {$ref: '#/components/schemas/Payment'}
        delivery:
          description: How the order ships.
          allOf: [{$ref: '#/components/schemas/Delivery'}]

    # This parent lists its subtypes.
    Payment:
      type: object
      required: [method, cents]
      properties:
        method: {type: string}
        cents: {type: integer, minimum: 1}
      oneOf:
        - $ref: '#/components/schemas/Card'
        - $ref: '#/components/schemas/Transfer'
      discriminator:
        propertyName: method
        mapping: {card: '#/components/schemas/Card', transfer: Transfer}
    Card:
      allOf:
        - $ref: '#/components/schemas/Payment'
        - {required: [last4], properties: {last4: {type: string}}}
    Transfer:
      allOf:
        - $ref: '#/components/schemas/Payment'
        - {required: [iban], properties: {iban: {type: string}}}

    # This one does not.
    Delivery:
      type: object
      required: [kind]
      properties:
        kind: {type: string}
      discriminator: {propertyName: kind}
    Pickup:
      allOf: [{$ref: '#/components/schemas/Delivery'}]
    Parcel:
      allOf:
        - $ref: '#/components/schemas/Delivery'
        - properties: {fallback: {$ref: '#/components/schemas/Delivery'}}
    Express:
      allOf:
        - $ref: '#/components/schemas/Parcel'
        - {required: [hours], properties: {hours: {type: integer}}}
