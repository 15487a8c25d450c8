import { createHash } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { plainEvent } from './support/runner.mjs'
import {
  addEntry,
  CHANGELOG,
  KEYS,
  MASTER,
  MULTI,
  OTHER,
  OTHER_MASTER,
  POLICY,
  replace,
  SINGLE,
} from './support/sample.mjs'
import { EMPTY_OUTPUTS, jobOutputs, KINDS, pullRequest } from './support/scenarios.mjs'

const ALL = { [CHANGELOG]: addEntry('heron-*') }
const QUIET = { comments: 'none' }
const DISPATCH = { eventName: 'workflow_dispatch', event: plainEvent() }

test('matrix, jobs-by-kind and search-space-config hold the same jobs', async () => {
  const { run, commits } = await pullRequest(ALL)
  const { jobs, json, outputs, plan } = await run({ ...QUIET, select: '', 'trim-conc': '', settings: '' })
  const space = json('search-space-config')
  const lists = {
    'single-node': [...space.single_node['1k1k'], ...space.single_node['8k1k']],
    'multi-node': space.multi_node['8k1k'],
    agentic: space.single_node.agentic,
    'multi-node-agentic': space.multi_node.agentic,
    'single-node-eval': space.evals,
    'multi-node-eval': space.multinode_evals,
    'agentic-eval': space.agentic_evals,
    'multi-node-agentic-eval': space.multinode_agentic_evals,
  }
  for (const kind of KINDS) {
    const own = jobs.filter((job) => job.kind === kind)
    expect(json('jobs-by-kind')[kind]).toEqual(own)
    expect(own.map(({ name, kind, gpus, 'config-key': key, ...job }) => job)).toEqual(lists[kind])
  }
  expect(outputs).toMatchObject({
    'job-count': '18',
    'has-jobs': 'true',
    shards: '[1]',
    'fail-fast': 'false',
    'canary-config': '[]',
    'base-sha': commits.base,
    'head-sha': commits.merge,
  })
  expect(json('remaining-search-space-config')).toEqual(space)
  expect(Object.keys(plan)).toEqual([
    'version',
    'gate',
    'reason',
    'base-sha',
    'head-sha',
    'config-keys',
    'changes',
    'entries',
    'jobs',
    'findings',
  ])
  expect([plan.version, plan.jobs]).toEqual([1, jobs])
})

test('the canary is the lowest single-node concurrency, and leaves the rest', async () => {
  const { run } = await pullRequest({ [CHANGELOG]: addEntry([OTHER, MULTI]) }, { labels: ['full-sweep-fail-fast'] })
  const { json } = await run(QUIET)
  const whole = json('search-space-config')
  const [canary, ...rest] = whole.single_node['8k1k']
  expect([json('canary-config'), canary.conc, json('fail-fast'), json('job-count')]).toEqual([[canary], 16, true, 5])
  expect(json('remaining-search-space-config')).toEqual({ ...whole, single_node: { '1k1k': [], '8k1k': rest } })
})

test.each([
  { select: 'configs' },
  { select: ',' },
  { 'trim-conc': 'maybe' },
  { comments: 'none, plan' },
  { shard: '0' },
  { shard: '2' },
  { command: 'run' },
  { generate: 'full-sweep --nonsense' },
  { generate: 'plan' },
  { generate: 'full-sweep', 'base-ref': 'main' },
  { generate: 'full-sweep --no-evals', 'all-evals': true },
  { 'priority-criteria': '{"fp8":1}' },
])('the input %j is refused', async (inputs) => {
  const result = await (await pullRequest(ALL)).run({ ...QUIET, ...inputs })
  expect([result.code, result.plan.findings.map(({ rule }) => rule)]).toEqual([1, ['invalid-input']])
  expect(jobOutputs(result)).toEqual(EMPTY_OUTPUTS)
})

describe('priority', () => {
  const base = { 'configs/ci-priority.yaml': POLICY }

  test.each([
    [[], '', ['1.251', '2.251', '0.751']],
    [['Checklist-Done'], '', ['1.351', '2.351', '0.851']],
    [['patched'], '', ['0.000', '0.000', '0.000']],
    [['patched', 'patch-waived'], '', ['1.251', '2.251', '0.751']],
    [['checklist-done'], '[]', ['1.100', '1.100', '1.100']],
    [[], '["vllm", "checklist-complete"]', ['1.350', '1.100', '1.350']],
    [[], 'patchwork', ['0.000', '0.000', '0.000']],
  ])('labels %j, criteria %j', async (labels, criteria, expected) => {
    const { jobs } = await (await pullRequest(ALL, { base, labels })).run({ ...QUIET, 'priority-criteria': criteria })
    expect(
      ['single-node', 'multi-node', 'single-node-eval'].map((kind) => jobs.find((job) => job.kind === kind).priority),
    ).toEqual(expected)
  })

  test('a push counts its event, and a word that the policy lacks is an error', async () => {
    const { run, commits } = await pullRequest(ALL, { base })
    expect(
      (await run({}, { eventName: 'push', event: plainEvent({ before: commits.base, after: commits.head }) })).jobs[0]
        .priority,
    ).toBe('3.251')
    expect(await run({ ...QUIET, 'priority-criteria': '["fp4"]' })).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('Did you mean `fp8`'),
    })
  })

  test('the queue token hashes the run, the path before the canary leaves, and the job', async () => {
    const { run } = await pullRequest(ALL, { base, labels: ['full-sweep-enabled', 'skip_queue'] })
    const [{ priority, 'queue-token': token, 'skip-queue-pr': pull, ...job }] = (await run(QUIET)).json(
      'remaining-search-space-config',
    ).single_node['8k1k']
    const hashed = `1000:1:single_node/8k1k/1:${JSON.stringify(job, Object.keys(job).sort())}`
    expect([token, pull]).toEqual([createHash('sha256').update(hashed).digest('hex').slice(0, 32), 7])
  })
})

test('a plan past one matrix is kept whole, warned of, and carried by its shards', async () => {
  const concs = Array.from({ length: 300 }, (_, index) => index + 1)
  const { run } = await pullRequest(
    { [OTHER_MASTER]: replace('16, 64', concs.join()), [CHANGELOG]: addEntry(OTHER) },
    { labels: ['full-sweep-enabled'] },
  )
  const whole = await run(QUIET)
  expect([whole.code, whole.jobs.length]).toEqual([0, 302])
  expect(whole.stdout).toMatch(/::warning title=matrix-too-big::.*`shards`/)
  const refs = { 'base-ref': whole.outputs['base-sha'], 'head-ref': whole.outputs['head-sha'] }
  const shards = await Promise.all(whole.json('shards').map((shard) => run({ ...refs, shard })))
  expect(shards.flatMap(({ jobs }) => jobs)).toEqual(whole.jobs)
  expect(shards.flatMap(({ json }) => json('canary-config'))).toEqual(whole.json('canary-config'))
  for (const { outputs, jobs, plan } of shards) {
    expect([Number(outputs['job-count']), plan.findings]).toEqual([jobs.length, []])
    expect(Object.values(outputs).join('').length).toBeLessThanOrEqual(500_000)
  }
})

describe('generate', () => {
  test('reads head-ref and never the work tree; a marked job gives a benchmark and an eval', async () => {
    const { run, repository, commits } = await pullRequest({ [OTHER_MASTER]: replace('v3.0', 'v3.1') })
    repository.write({ [OTHER_MASTER]: 'broken: [' })
    const generate = `test-config \\\n  --config-files ./${OTHER_MASTER} --config-keys="wren-*"`
    const { jobs, outputs } = await run({ generate, 'head-ref': 'topic' }, { ...DISPATCH, sha: commits.base })
    expect(jobs.map((job) => [job.image, job.conc, job['run-eval'], 'recipe-fingerprint' in job])).toEqual([
      ['example/sglang:v3.1', 16, false, true],
      ['example/sglang:v3.1', 64, false, true],
      ['example/sglang:v3.1', 64, true, false],
    ])
    expect(outputs).toMatchObject({ 'head-sha': commits.head, 'base-sha': '' })
  })

  test('gives the jobs of an entry, and takes the modifiers', async () => {
    const { run } = await pullRequest({ [CHANGELOG]: addEntry(SINGLE) })
    const generate = `test-config --config-keys ${SINGLE}`
    for (const inputs of [
      {},
      { 'trim-conc': true },
      { 'evals-only': true },
      { 'evals-only': true, 'all-evals': true },
    ]) {
      const [generated, planned] = await Promise.all([
        run({ generate, ...inputs }, DISPATCH),
        run({ ...QUIET, ...inputs }),
      ])
      expect([generated.code, generated.jobs]).toEqual([0, planned.jobs])
    }
  })

  test('long and look-alike keys get distinct names of at most 100 characters', async () => {
    const keys = ['x'.repeat(120), `${'x'.repeat(120)}y`, 'Twin', 'twin', '"$(a)"', '"$(b)"']
    const { run } = await pullRequest({
      [MASTER]: keys.map((key) => KEYS[OTHER].replace(OTHER, key).replace('16, 64', '1, 1')).join(''),
    })
    const names = (await run({ generate: 'full-sweep' }, DISPATCH)).jobs.map(({ name }) => name.toLowerCase())
    expect([names.length, new Set(names).size, names.filter((name) => !/^[\w .+-]{1,100}$/.test(name))]).toEqual([
      15,
      15,
      [],
    ])
  })
})
