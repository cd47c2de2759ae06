enum: [a, b]
x-enum-aliases: {c: d}
