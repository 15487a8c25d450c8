// The action's outputs, and how it reports bad inputs and internal errors.
import { expect, test } from 'vitest'
import { pullRequestEvent, runAction } from '../support/runner.mjs'
import { addEntry, CHANGELOG, OTHER } from '../support/sample.mjs'
import { EMPTY_OUTPUTS, jobOutputs, KINDS, NO_COMMENTS, pullRequest, sampleWith } from '../support/scenarios.mjs'

const ENTRY_FOR_HERON_KEYS = { [CHANGELOG]: addEntry('heron-*') }

test('matrix, jobs-by-kind and search-space-config hold the same jobs', async () => {
  const { run, commits } = await pullRequest(ENTRY_FOR_HERON_KEYS)
  const { jobs, json, outputs, plan } = await run({ ...NO_COMMENTS, select: '', 'trim-conc': '', settings: '' })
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
  expect({ version: plan.version, jobs: plan.jobs }).toEqual({ version: 1, jobs })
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
  const result = await (await pullRequest(ENTRY_FOR_HERON_KEYS)).run({ ...NO_COMMENTS, ...inputs })
  expect({ code: result.code, rules: result.plan.findings.map(({ rule }) => rule) }).toEqual({
    code: 1,
    rules: ['invalid-input'],
  })
  expect(jobOutputs(result)).toEqual(EMPTY_OUTPUTS)
})

test('no output looks like a secret to the runner', async () => {
  const description = 'Send a Bearer abc with PWD=/x and password = y to https://me:pw@example.com'
  const { run } = await pullRequest({ [CHANGELOG]: addEntry(OTHER, { description }) })
  const { outputs, json } = await run(NO_COMMENTS)
  expect(json('search-space-config').changelog_metadata.entries[0].description).toEqual([description])
  expect(Object.values(outputs).join()).not.toMatch(/bearer\s|pwd=|password =|:\/\/me:/i)
})

test('debug logging shows the stack of an internal error', async () => {
  const repository = sampleWith()
  const sha = repository.sha('HEAD')
  const step = { workspace: repository.dir, sha, event: pullRequestEvent({ base: sha, head: sha }, { labels: [null] }) }
  const [quiet, debug] = await Promise.all([runAction(step), runAction({ ...step, env: { RUNNER_DEBUG: '1' } })])
  expect({ usualLog: quiet.stdout, debugLog: debug.stdout }).toEqual({
    usualLog: expect.not.stringContaining(' at '),
    debugLog: expect.stringMatching(/::debug::TypeError.* at /),
  })
  expect(debug.plan).toEqual(quiet.plan)
})
