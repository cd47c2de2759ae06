{type: object, properties: {sku: {type: string}}, required: [sku]}
