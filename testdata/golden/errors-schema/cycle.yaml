allOf: [{$ref: "#"}]
