// Job priorities and queue tokens.
import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import { plainEvent } from '../support/runner.mjs'
import { addEntry, CHANGELOG, POLICY } from '../support/sample.mjs'
import { pullRequest } from '../support/scenarios.mjs'

const ALL = { [CHANGELOG]: addEntry('heron-*') }
const QUIET = { comments: 'none' }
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
