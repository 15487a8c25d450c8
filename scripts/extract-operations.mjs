// Writes test/support/github-operations.json: the names and types of what the stand-in API serves.
//   node scripts/extract-operations.mjs api.github.com.json
// That file is GitHub's OpenAPI description, from the package @octokit/openapi, which is too big to install.
import { readFileSync, writeFileSync } from 'node:fs'
import { routesOf } from '../test/support/github.mjs'

const MAX_DEPTH = 4

const api = JSON.parse(readFileSync(process.argv[2], 'utf8'))
const resolve = (value) =>
  value?.$ref
    ? value.$ref
        .split('/')
        .slice(1)
        .reduce((node, step) => node[step], api)
    : value
const mapValues = (map, change) => Object.fromEntries(Object.entries(map).map(([name, value]) => [name, change(value)]))

function shapeOf(written, depth = 0) {
  const { type, nullable, enum: choices, properties, items, required } = resolve(written)
  return {
    type,
    nullable,
    enum: choices,
    required: depth === 0 ? required : undefined,
    items: items && shapeOf(items, depth),
    properties:
      properties && depth < MAX_DEPTH - 1 ? mapValues(properties, (one) => shapeOf(one, depth + 1)) : undefined,
  }
}

const bodyOf = (part) => {
  const schema = resolve(part)?.content?.['application/json']?.schema
  return schema ? shapeOf(schema) : null
}

const lines = Object.keys(routesOf({})).map((name) => {
  const [method, route] = name.split(' ')
  const { parameters, requestBody, responses } = api.paths[`/repos/{owner}/{repo}${route}`][method.toLowerCase()]
  const query = parameters.map(resolve).flatMap((one) => (one.in === 'query' ? one.name : []))
  return `"${name}":${JSON.stringify({ query, body: bodyOf(requestBody), replies: mapValues(responses, bodyOf) })}`
})
writeFileSync('test/support/github-operations.json', `{\n${lines.join(',\n')}\n}\n`)
