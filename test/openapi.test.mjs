// Holds our requests and the stand-in's replies to GitHub's own description, so that the tests do not just agree with themselves.
import { readFileSync } from 'node:fs'
import Ajv from 'ajv'
import { expect, test } from 'vitest'
import { SHOWCASE } from './support/sample.mjs'
import { pullRequest } from './support/scenarios.mjs'

const api = JSON.parse(
  readFileSync(new URL('../node_modules/@octokit/openapi/generated/api.github.com.json', import.meta.url)),
)
const resolve = (value) =>
  value?.$ref
    ? value.$ref
        .split('/')
        .slice(1)
        .reduce((node, step) => node[step], api)
    : value

/** The part of a schema that covers `data`. The stand-in may leave fields out, and may not invent any. */
function closed(written, data, isReply) {
  const { type, nullable, enum: choices, properties, items, required } = resolve(written)
  const known = Object.keys(data ?? {}).filter((name) => properties?.[name])
  return {
    ...{ type, enum: choices, ...(type && { nullable }), required: isReply ? undefined : required },
    ...(items && { items: [...(data ?? [])].map((item) => closed(items, item, isReply)) }),
    ...(properties && {
      additionalProperties: false,
      properties: Object.fromEntries(known.map((name) => [name, closed(properties[name], data[name], isReply)])),
    }),
  }
}

function faultsIn(content, data, isReply) {
  const ajv = new Ajv({ strict: false, validateSchema: false })
  return ajv.validate(closed(content['application/json'].schema, data, isReply), data) ? [] : [ajv.errorsText()]
}

function faultsOf({ method, route, query, body, reply }) {
  const operation = api.paths[`/repos/{owner}/{repo}${route}`]?.[method.toLowerCase()]
  if (!operation) return [`no operation ${method} ${route}`]
  const parameters = operation.parameters
    .map(resolve)
    .filter((one) => one.in === 'query')
    .map(({ name }) => name)
  const response = resolve(operation.responses[reply.status])
  return [
    ...Object.keys(query)
      .filter((name) => !parameters.includes(name))
      .map((name) => `no parameter ${name}`),
    ...(body ? faultsIn(operation.requestBody.content, body, false) : []),
    ...(response ? [] : [`no status ${reply.status}`]),
    ...(response?.content ? faultsIn(response.content, reply.body, true) : []),
  ].map((fault) => `${method} ${route}: ${fault}`)
}

test('every request and reply is as GitHub describes it', async () => {
  const { run, github, repository } = await pullRequest(SHOWCASE, {
    fork: true,
    action: 'labeled',
    label: 'sweep-enabled',
    labels: ['sweep-enabled'],
  })
  github.permissions.sender = 'write'
  github.treeLimit = 10
  github.textLimit = 10
  for (const body of ['old', 'copy']) github.addComment(`<!-- sweep-matrix:plan -->\n${body}`)
  const step = { eventName: 'pull_request_target', workspace: repository.checkout('none') }
  repository.git('checkout', '-q', 'main')
  repository.commit({ later: 'later' })
  expect((await run({ 'base-ref': 'main', 'head-ref': 'topic' }, step)).outputs['has-jobs']).toBe('true')
  repository.git('tag', '-am', 'v1', 'v1')
  expect((await run({ 'base-ref': repository.sha('v1') }, step)).code).toBe(0)
  expect((await run({ 'base-ref': 'mian' }, step)).code).toBe(1)

  const requests = github.requests.filter(({ path }) => path !== '/graphql')
  expect(new Set(requests.map(({ method, route }) => `${method} ${route}`)).size).toBe(12)
  expect(requests.flatMap(faultsOf)).toEqual([])
})

test('the check sees an invented parameter, field and type', () => {
  const request = {
    method: 'GET',
    route: '/git/blobs/{file_sha}',
    query: {},
    reply: { status: 200, body: { size: 1 } },
  }
  const spoiled = [
    { query: { raw: '1' } },
    { reply: { status: 200, body: { bytes: 1 } } },
    { reply: { status: 200, body: { size: '1' } } },
  ]
  expect([{}, ...spoiled].map((change) => faultsOf({ ...request, ...change }).length)).toEqual([0, 1, 1, 1])
})
