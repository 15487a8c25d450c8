// What the real GitHub does, and a tidy test would not: commits that have moved on, limits, and masked outputs.
import { describe, expect, test } from 'vitest'
import { asksFor } from './support/github.mjs'
import { plainEvent, pullRequestEvent, runAction } from './support/runner.mjs'
import {
  addEntry,
  CHANGELOG,
  MASTER,
  OTHER,
  OTHER_MASTER,
  POLICY,
  replace,
  SCRIPT,
  SETTINGS,
  SINGLE,
} from './support/sample.mjs'
import { pullRequest, sampleWith, serve } from './support/scenarios.mjs'

const WREN = { [CHANGELOG]: addEntry(OTHER) }
const QUIET = { comments: 'none' }
const reply = (status, headers = {}) => ({ status, body: { message: 'No' }, headers })

/** A pull request whose base has gained `news` since the event named it. */
async function behind(edits, news, options) {
  const pull = await pullRequest(edits, options)
  const { repository, github, event } = pull
  repository.git('checkout', '-q', 'main')
  repository.commit(news)
  const { merge } = repository.pullRequest()
  github.showPull(event, merge)
  return { ...pull, merge, run: (inputs, step) => pull.run(inputs, { sha: merge, ...step }) }
}

describe('stale commits', () => {
  test('the API says where a branch is, and a name that it lacks stays local', async () => {
    const repository = sampleWith()
    const old = repository.sha('HEAD')
    const workspace = repository.checkout('full', old)
    const now = repository.commit({ [OTHER_MASTER]: replace('v3.0', 'v4') })
    const step = {
      workspace,
      eventName: 'workflow_dispatch',
      event: plainEvent(),
      sha: old,
      github: await serve(repository),
    }
    const headOf = async (ref) =>
      (await runAction({ ...step, inputs: { generate: 'full-sweep', 'head-ref': ref } })).outputs['head-sha']
    expect(await Promise.all(['main', 'origin/main', 'main~1', 'HEAD', 'FETCH_HEAD'].map(headOf))).toEqual([
      now,
      now,
      old,
      old,
      old,
    ])
  })

  test("the event's base.sha as base-ref means the event's base", async () => {
    const { run, commits, merge } = await behind(WREN, { [MASTER]: replace('v1.0', 'v2') })
    for (const inputs of [{}, { 'head-ref': merge }])
      expect((await run({ ...QUIET, 'base-ref': commits.base, ...inputs })).json('config-keys')).toEqual([OTHER])
  })

  test("a fork's settings are those of the base as it is now, with or without a token", async () => {
    const { run } = await behind(WREN, { [SETTINGS]: 'max-jobs: 1' }, { fork: true })
    for (const step of [{}, { github: undefined }]) expect((await run(QUIET, step)).stdout).toContain('max-jobs')
  })

  test('a first attempt whose head was replaced is held, unless that cannot be asked', async () => {
    const { run, github } = await pullRequest(WREN)
    github.pull.head.sha = '1'.repeat(40)
    expect(await run()).toMatchObject({ jobs: [], outputs: { reason: expect.stringContaining('replaced') } })
    expect((await run({}, { env: { GITHUB_RUN_ATTEMPT: '2' } })).jobs).toHaveLength(3)
    github.intercept = () => reply(403)
    expect(await run(QUIET)).toMatchObject({ jobs: { length: 3 }, plan: { findings: [] } })
  })

  test('a finding has the lines of the head, not of the test merge', async () => {
    const edits = { [OTHER_MASTER]: (text) => `${text}  precision: fp4\n` }
    const { run } = await behind(edits, { [OTHER_MASTER]: (text) => `# a\n# b\n${text}` })
    expect((await run(QUIET)).stdout).toMatch(/line=15::.*on lines 5 and 15/)
  })

  test('an annotated tag is pushed, and moved', async () => {
    const repository = sampleWith()
    const tag = () => repository.git('tag', '-fam', 'v1', 'v1').length >= 0 && repository.sha('v1')
    const before = tag()
    const sha = repository.commit(WREN)
    const event = plainEvent({ ref: 'refs/tags/v1', before, after: tag() })
    const step = {
      workspace: repository.checkout('none'),
      eventName: 'push',
      event,
      sha,
      github: await serve(repository),
    }
    expect((await runAction(step)).jobs).toHaveLength(3)
  })
})

describe('checks that must not turn green', () => {
  const BUG = { action: 'labeled', label: 'bug' }

  test.each([
    ['invalid-value', { [OTHER_MASTER]: replace('tp: 1', 'tp: 0') }, BUG],
    ['invalid-value', { [OTHER_MASTER]: replace('tp: 1', 'tp: 0') }, { action: 'edited' }],
    ['no-entry', { [OTHER_MASTER]: replace('v3.0', 'v4'), [SETTINGS]: 'rules: { no-entry: error }' }, BUG],
    ['conflicting-labels', WREN, { ...BUG, labels: ['sweep-enabled', 'full-sweep-enabled', 'bug'] }],
  ])('an ignored event still fails on %s, and writes nothing', async (rule, edits, options) => {
    const { run, github } = await pullRequest(edits, options)
    expect(await run()).toMatchObject({ code: 1, jobs: [], plan: { gate: 'ignored', findings: [{ rule }] } })
    expect(github.writes()).toEqual([])
  })

  test('a shard call that was promised jobs fails without them', async () => {
    const { run, commits } = await pullRequest(WREN, { draft: true })
    const refs = { 'base-ref': commits.base, 'head-ref': commits.merge }
    expect((await run({ shard: 1, ...refs })).plan.findings).toMatchObject([{ rule: 'lost-shard' }])
    expect((await run({ shard: 1, ticket: (await run(QUIET)).outputs.ticket })).code).toBe(1)
    expect((await run({ shard: 1 })).code).toBe(0)
  })
})

describe('the ticket', () => {
  const MANY = { [OTHER_MASTER]: replace('[16, 64]', `[${Array.from({ length: 200 }, (_, index) => index + 1)}]`) }

  test('gives each shard of an approved fork with few requests, whatever has changed since', async () => {
    const approval = {
      fork: true,
      action: 'labeled',
      label: 'full-sweep-fail-fast',
      labels: ['full-sweep-fail-fast', 'skip_queue'],
    }
    const base = { 'configs/ci-priority.yaml': POLICY, 'other.yaml': 'max-jobs: 999' }
    const { run, github, repository } = await pullRequest(
      { ...MANY, [SCRIPT]: replace('0.90', '0.8') },
      { ...approval, base },
    )
    github.permissions.sender = 'write'
    const step = { eventName: 'pull_request_target', workspace: repository.checkout('none') }
    const plan = await run({ select: 'config, scripts', 'priority-criteria': '["fp8"]', settings: 'other.yaml' }, step)
    const { ticket } = plan.outputs
    github.pull.labels = []
    repository.git('checkout', '-q', 'main')
    repository.commit({ 'other.yaml': 'max-jobs: 1' })

    const jobs = []
    for (const shard of plan.json('shards')) {
      github.requests.length = 0
      const part = await run({ shard, ticket }, step)
      jobs.push(...part.jobs)
      expect(part.outputs['fail-fast']).toBe('true')
      expect(github.requests.length).toBeLessThanOrEqual(8)
      expect(github.requests.filter((request) => asksFor(repository.sha(`topic:${SCRIPT}`), request))).toEqual([])
    }
    expect([jobs, plan.json('shards').length > 1, plan.json('config-keys')]).toEqual([plan.jobs, true, [OTHER, SINGLE]])
    expect((await run({ shard: 1, ticket }, { ...step, env: { GITHUB_RUN_ATTEMPT: '2' } })).code).toBe(0)
  })

  test('is refused if it is damaged, stands alone, or meets other jobs', async () => {
    const { run, repository } = await pullRequest(WREN)
    repository.write({ 'a.json': '[{"conc":1}]', 'b.json': '[{"conc":2}]' })
    const { ticket } = (await run({ ...QUIET, 'jobs-from': 'a.json' })).outputs
    const calls = [
      { ticket, shard: 1, 'jobs-from': 'a.json' },
      { ticket, shard: 1, 'jobs-from': 'b.json' },
      { ticket, shard: 1 },
      { ticket, 'jobs-from': 'a.json' },
      { ticket: ticket.replace('"open"', '"held"'), shard: 1 },
      { ticket: 'null', shard: 1 },
    ]
    const rules = await Promise.all(calls.map(async (inputs) => (await run(inputs)).plan.findings[0]?.rule))
    expect(rules).toEqual([undefined, 'lost-shard', ...Array(4).fill('invalid-input')])
  })
})

describe('requests', () => {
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
    ['a lasting error', reply(502), 4],
    ['a rate limit', reply(429, { 'retry-after': '600' }), 1],
    [
      "GraphQL's rate limit",
      { status: 200, body: { errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }] } },
      1,
    ],
  ])('after %s, nothing more is sent', async (_, fault, tries) => {
    const { run, github, repository } = await manyScripts()
    const id = repository.sha('topic:benchmarks/single_node/fixed_seq_len/p0_fp8_h200.sh')
    github.intercept = (request, usual) => (asksFor(id, request) ? fault : usual())
    expect((await run({}, { workspace: repository.checkout('none') })).code).toBe(1)
    expect(github.requests.length - github.requests.findIndex((request) => asksFor(id, request))).toBe(tries)
  })

  test.each([
    ['cuts a text short', {}, (github) => Object.assign(github, { textLimit: 100 })],
    ['mends bytes that are not UTF-8', { [OTHER_MASTER]: Buffer.from('# \xe9\n', 'latin1') }, () => {}],
    [
      'is refused',
      {},
      (github) =>
        Object.assign(github, { intercept: ({ path }, usual) => (path === '/graphql' ? reply(403) : usual()) }),
    ],
  ])('where GraphQL %s, the plan is that of a clone', async (_, edits, prepare) => {
    const { run, github, repository } = await pullRequest({ [CHANGELOG]: addEntry(SINGLE), ...edits })
    prepare(github)
    expect((await run(QUIET, { workspace: repository.checkout('none') })).plan).toEqual((await run(QUIET)).plan)
  })
})

test('no output looks like a secret to the runner', async () => {
  const description = 'Send a Bearer abc with PWD=/x and password = y to https://me:pw@example.com'
  const { run } = await pullRequest({ [CHANGELOG]: addEntry(OTHER, { description }) })
  const { outputs, json } = await run(QUIET)
  expect(json('search-space-config').changelog_metadata.entries[0].description).toEqual([description])
  expect(Object.values(outputs).join()).not.toMatch(/bearer\s|pwd=|password =|:\/\/me:/i)
})

test('debug logging shows the stack of an internal error', async () => {
  const repository = sampleWith()
  const sha = repository.sha('HEAD')
  const step = { workspace: repository.dir, sha, event: pullRequestEvent({ base: sha, head: sha }, { labels: [null] }) }
  const [quiet, debug] = await Promise.all([runAction(step), runAction({ ...step, env: { RUNNER_DEBUG: '1' } })])
  expect([quiet.stdout, debug.stdout]).toEqual([
    expect.not.stringContaining(' at '),
    expect.stringMatching(/::debug::TypeError.* at /),
  ])
  expect(debug.plan).toEqual(quiet.plan)
})
