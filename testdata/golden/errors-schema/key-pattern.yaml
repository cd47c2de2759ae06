type: object
patternProperties: {"(": {}}
