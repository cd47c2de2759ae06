openapi: 3.0.3
info: {title: Shelter, version: "1"}
paths: {}
components:
  schemas:
    Pet:
      oneOf:
        - $ref: "#/components/schemas/Dog"
        - $ref: "#/components/schemas/Cat"
      discriminator:
        propertyName: species
        mapping:
          dog: "#/components/schemas/Dog"
          cat: "#/components/schemas/Cat"
    Animal:
      type: object
      required: [species, name]
      properties:
        species: {type: string}
        name: {type: string}
        status: {type: string, enum: [waiting, adopted]}
    Dog:
      allOf:
        - $ref: "#/components/schemas/Animal"
        - type: object
          properties:
            name: {maxLength: 5}
            chip: {type: integer, format: int64, nullable: true}
    Cat:
      allOf:
        - $ref: "#/components/schemas/Animal"
        - type: object
          required: [lives]
          properties:
            lives: {type: integer, minimum: 1, maximum: 9}
    Owner:
      type: object
      required: [address]
      properties:
        address:
          nullable: true
          allOf: [{$ref: "common/address.json"}]
        pets: {type: array, items: {$ref: "#/components/schemas/Pet"}}
