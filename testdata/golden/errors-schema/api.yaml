openapi: 3.1.0
components:
  schemas:
    Pet: {type: object}
