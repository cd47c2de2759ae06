$ref: https://example.com/schema.json
