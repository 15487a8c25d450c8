// Reading from GitHub's API: retries, failures, batches and rate limits.
import { describe, expect, test } from 'vitest'
import { createBlobReader } from '../../src/github/blobs.ts'
import { asksFor, graphqlLimit, SPENT_POINTS, TOKEN } from '../support/github.mjs'
import { addEntry, CHANGELOG, MASTER, OTHER_MASTER, SINGLE } from '../support/sample.mjs'
import { EMPTY_OUTPUTS, jobOutputs, NO_COMMENTS, pullRequest } from '../support/scenarios.mjs'

const EDITS = { [CHANGELOG]: addEntry(SINGLE) }
const reply = (status, message = 'No', headers = {}) => ({ status, body: { message }, headers })

/** Plans with no checkout, while the first `times` reads of the new changelog get `fault`. */
async function withReadFault(fault, times = Infinity) {
  const { run, github, repository } = await pullRequest(EDITS)
  const blob = repository.sha(`topic:${CHANGELOG}`)
  let asked = 0
  github.intercept = (request, usual) => (asksFor(blob, request) && ++asked <= times ? fault : usual())
  const result = await run({ comments: 'none' }, { workspace: repository.checkout('none') })
  return { ...result, asked }
}

describe.concurrent('reads', () => {
  test.each([
    ['500', reply(500)],
    ['503', reply(503)],
    ['429 with retry-after', reply(429, 'Slow down', { 'retry-after': '1' })],
    ['403 with retry-after', reply(403, 'Slow down', { 'retry-after': '0' })],
    ['403 with no requests left', reply(403, 'Slow down', { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '1' })],
    ['a rate limit with status 200', graphqlLimit({ 'retry-after': '1' })],
    ['504', reply(504)],
    ['a dropped connection', 'drop'],
    ['a reply that breaks off', 'cut'],
  ])('%s is tried again', async (_, fault) => {
    expect(await withReadFault(fault, 1)).toMatchObject({ code: 0, asked: 2, outputs: { 'job-count': '9' } })
  })

  // The counts include the REST requests that follow a failed GraphQL query.
  test.each([
    ['a reply that never comes', 'hang', 3, 'no whole answer'],
    ['403', reply(403, `Not for ${TOKEN}\n::notice::x`), 2, 'Give the job the permission `contents: read`'],
    ['401', reply(401, 'Bad credentials'), 2, 'is wrong or has expired'],
    ['404', reply(404), 2, '`contents: read`'],
    ['422', reply(422), 2, 'answered 422'],
    ['a lasting 502', reply(502), 5, 'answered 502'],
    ['a lasting 429', reply(429, 'Slow down', { 'retry-after': '0' }), 4, 'rate limit'],
    ['a wait of over a minute', reply(429, 'Slow down', { 'retry-after': '61' }), 1, 'rate limit'],
    ['lasting dropped connections', 'drop', 8, 'no whole answer'],
  ])('%s fails clearly, and never reads as "no change"', async (_, fault, asked, words) => {
    const result = await withReadFault(fault)
    expect({ code: result.code, requests: result.asked, stderr: result.stderr }).toEqual({
      code: 1,
      requests: asked,
      stderr: '',
    })
    expect(result.plan.findings).toMatchObject([{ rule: 'unreadable', message: expect.stringContaining(CHANGELOG) }])
    expect(result.stdout).toContain(words)
    expect(result.stdout + result.summary + JSON.stringify(result.plan)).not.toContain(TOKEN)
    expect(jobOutputs(result)).toEqual(EMPTY_OUTPUTS)
  })

  test.each([CHANGELOG, MASTER, 'configs/runners.yaml'])(
    'a base %s that cannot be read is not mistaken for a broken base',
    async (file) => {
      const { run, github, repository } = await pullRequest({ [file]: (text) => `${text}# edited\n` })
      github.intercept = (request, usual) => (asksFor(repository.sha(`main:${file}`), request) ? reply(403) : usual())
      const { plan } = await run({ comments: 'none' }, { workspace: repository.checkout('none') })
      expect(plan.findings).toMatchObject([{ rule: 'unreadable', level: 'error' }])
    },
  )

  test('a repository that the token cannot see names the permission', async () => {
    const { run, github, repository } = await pullRequest(EDITS)
    github.intercept = () => reply(404)
    expect(await run({ comments: 'none' }, { workspace: repository.checkout('none') })).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('`contents: read`'),
    })
  })

  test('a truncated tree and a file over 1 MB give the same plan', async () => {
    const { run, github, repository } = await pullRequest(EDITS, {
      base: { [MASTER]: (text) => `${'# filler\n'.repeat(150_000)}${text}` },
    })
    github.treeLimit = 2
    const local = await run({ comments: 'none' })
    const remote = await run({ comments: 'none' }, { workspace: repository.checkout('none') })
    expect({ jobs: remote.jobs.length, plan: remote.plan }).toEqual({ jobs: 9, plan: local.plan })
    expect(github.requests.some((request) => request.reply.body.truncated)).toBe(true)
  })
})
const isRestRead = ({ route }) => route === '/git/blobs/{file_sha}'
const refused = (status, headers = {}) => ({ status, body: { message: 'No' }, headers })

const scripts = (flag) =>
  Object.fromEntries(
    Array.from({ length: 150 }, (_, index) => [
      `benchmarks/single_node/fixed_seq_len/p${index}_fp8_h200.sh`,
      `serve p${index} ${flag}\n`,
    ]),
  )
const keys = Array.from(
  { length: 150 },
  (_, index) =>
    `p${index}: { image: a, model: m${index}, model-prefix: p${index}, precision: fp8, framework: vllm, runner: h200, multinode: false, seq-len-configs: [{ isl: 1024, osl: 1024, search-space: [{ tp: 1, conc-list: [1] }] }] }\n`,
)
const manyScripts = () =>
  pullRequest(scripts('--new'), { base: { ...scripts('--old'), [OTHER_MASTER]: keys.join('') } })

test('small files come in batches, and every request names the API version', async () => {
  const { run, github, repository } = await manyScripts()
  expect((await run({ select: 'scripts' }, { workspace: repository.checkout('none') })).jobs).toHaveLength(150)
  expect(github.requests.length).toBeLessThanOrEqual(25)
  expect(new Set(github.requests.map(({ version }) => version))).toEqual(new Set(['2022-11-28']))
})

test.each([
  // Eight requests may be open at once, and each is tried four times.
  ['a lasting error', refused(502), 32],
  ['a rate limit', refused(429, { 'retry-after': '600' }), 8],
  ['a rate limit with status 200', graphqlLimit({ 'retry-after': '600' }), 8],
])('after %s, the 300 files are not asked for one by one, and nothing is posted', async (_, fault, maxReads) => {
  const { run, github, repository } = await manyScripts()
  const id = repository.sha('topic:benchmarks/single_node/fixed_seq_len/p0_fp8_h200.sh')
  let hasFailed = false
  github.intercept = (request, usual) => {
    hasFailed ||= asksFor(id, request)
    return hasFailed ? fault : usual()
  }
  expect((await run({}, { workspace: repository.checkout('none') })).code).toBe(1)
  expect(github.requests.filter(isRestRead).length).toBeLessThanOrEqual(maxReads)
  expect(github.writes()).toEqual([])
})

test('a batch that takes GitHub too long is asked for in smaller ones', async () => {
  const { run, github, repository } = await manyScripts()
  github.intercept = ({ body }, usual) => (body?.query?.split('object(').length > 30 ? refused(504) : usual())
  expect((await run({ select: 'scripts' }, { workspace: repository.checkout('none') })).jobs).toHaveLength(150)
  expect(github.requests.filter(isRestRead).length).toBeLessThan(5)
})

test('without GraphQL, a read of over 500 files is refused before it spends all requests of the hour', async () => {
  const purposes = []
  const api = {
    query: () => Promise.reject(new Error('Refused')),
    call: async (purpose) => purposes.push(purpose) && { content: '' },
  }
  const files = Array.from({ length: 600 }, (_, index) => ({ path: `${index}.sh`, id: String(index), size: 1 }))
  const results = await Promise.allSettled(files.map(createBlobReader(api)))
  expect(purposes).toHaveLength(500)
  expect(results.at(-1).reason.findings).toMatchObject([
    { rule: 'unreadable', fix: expect.stringContaining('fetch-depth') },
  ])
})

test('a rate limit with status 200 is waited for, and the query is sent again', async () => {
  const { run, github, repository } = await pullRequest(EDITS)
  const isFirstQuery = (request) => request === github.requests.find(({ path }) => path === '/graphql')
  github.intercept = (request, usual) => (isFirstQuery(request) ? graphqlLimit({ 'retry-after': '1' }) : usual())
  expect((await run(NO_COMMENTS, { workspace: repository.checkout('none') })).jobs).toHaveLength(9)
  const [first, ...later] = github.requests.filter(({ path }) => path === '/graphql')
  expect(later.map(({ body }) => body)).toContainEqual(first.body)
})

test.each([
  ['cuts a text short', {}, (github) => Object.assign(github, { textLimit: 100 })],
  ['replaces bytes that are not UTF-8', { [OTHER_MASTER]: Buffer.from('# \xe9\n', 'latin1') }, () => {}],
  ...Object.entries({
    'is refused': refused(403),
    'always times out': refused(504),
    'has no points left': SPENT_POINTS,
    'has no points left, and says so with 403': { ...SPENT_POINTS, status: 403 },
    'is limited, and names no time': graphqlLimit(),
  }).map(([name, fault]) => [
    name,
    {},
    (github) => Object.assign(github, { intercept: ({ path }, usual) => (path === '/graphql' ? fault : usual()) }),
  ]),
])('where GraphQL %s, the plan is that of a clone', async (_, edits, prepare) => {
  const { run, github, repository } = await pullRequest({ [CHANGELOG]: addEntry(SINGLE), ...edits })
  prepare(github)
  expect((await run(NO_COMMENTS, { workspace: repository.checkout('none') })).plan).toEqual(
    (await run(NO_COMMENTS)).plan,
  )
})
