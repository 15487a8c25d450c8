// The stand-in API of these tests agrees with GitHub's OpenAPI description.
import { expect, test } from 'vitest'
import { faultsOf } from '../support/openapi.mjs'
import { SHOWCASE } from '../support/sample.mjs'
import { pullRequest } from '../support/scenarios.mjs'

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
