type: object
properties:
  name: {type: string, x-aliases: [title]}
  retries: {type: integer, default: 3}
  verbose: {type: boolean, default: true}
  mode: {enum: [fast, safe], default: safe, x-enum-aliases: {careful: safe}}
  tags: {type: array, items: {type: string}, default: [new]}
  limits:
    type: object
    properties: {rate: {type: number, default: 0.5}}
    default: {}
  proxy: {type: [string, "null"], default: none}
  port: {type: integer, default: eighty, description: Its default is invalid and so ignored.}
  budget: {type: integer, x-grouped-number: true}
  run: {type: string, x-lineage: true}
  task_id: {type: string, x-lineage: false}
required: [name]
