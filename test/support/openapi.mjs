// Checks requests and the stand-in's replies against GitHub's own description, so that the tests do not just agree with themselves.
import { readFileSync } from 'node:fs'
import Ajv from 'ajv'

const OPERATIONS = JSON.parse(readFileSync(new URL('github-operations.json', import.meta.url)))
const ajv = new Ajv({ strict: false, validateSchema: false })

/** The part of a schema that covers `data`. The stand-in may leave fields out, and may not invent any. */
function closed({ type, nullable, enum: choices, properties, items, required }, data, isReply) {
  const known = Object.keys(data ?? {}).filter((name) => properties?.[name])
  return {
    type,
    enum: choices && nullable && !choices.includes(null) ? [...choices, null] : choices,
    ...(type && { nullable }),
    required: isReply ? undefined : required,
    ...(items && { items: [...(data ?? [])].map((item) => closed(items, item, isReply)) }),
    ...(properties && {
      additionalProperties: false,
      properties: Object.fromEntries(known.map((name) => [name, closed(properties[name], data[name], isReply)])),
    }),
  }
}

const faultsIn = (schema, data, isReply) =>
  ajv.validate(closed(schema, data, isReply), data) ? [] : [ajv.errorsText()]

export function faultsOf({ method, route, query, body, reply }) {
  const operation = OPERATIONS[`${method} ${route}`]
  if (!operation) return [`no operation ${method} ${route}`]
  const expected = operation.replies[reply.status]
  return [
    ...Object.keys(query)
      .filter((name) => !operation.query.includes(name))
      .map((name) => `no parameter ${name}`),
    ...(body ? faultsIn(operation.body, body, false) : []),
    ...(expected === undefined ? [`no status ${reply.status}`] : []),
    ...(expected ? faultsIn(expected, reply.body, true) : []),
  ].map((fault) => `${method} ${route}: ${fault}`)
}
