// Job priorities and queue tokens.
import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import { plainEvent } from '../support/runner.mjs'
import { addEntry, CHANGELOG, POLICY } from '../support/sample.mjs'
import { NO_COMMENTS, pullRequest } from '../support/scenarios.mjs'

const ENTRY_FOR_HERON_KEYS = { [CHANGELOG]: addEntry('heron-*') }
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
  const { jobs } = await (await pullRequest(ENTRY_FOR_HERON_KEYS, { base, labels })).run({
    ...NO_COMMENTS,
    'priority-criteria': criteria,
  })
  expect(
    ['single-node', 'multi-node', 'single-node-eval'].map((kind) => jobs.find((job) => job.kind === kind).priority),
  ).toEqual(expected)
})

test('the push event adds to the priority, and a criterion that the policy lacks is an error', async () => {
  const { run, commits } = await pullRequest(ENTRY_FOR_HERON_KEYS, { base })
  expect(
    (await run({}, { eventName: 'push', event: plainEvent({ before: commits.base, after: commits.head }) })).jobs[0]
      .priority,
  ).toBe('3.251')
  expect(await run({ ...NO_COMMENTS, 'priority-criteria': '["fp4"]' })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Did you mean `fp8`'),
  })
})

test('the queue token hashes the run, the job, and its position before the canary is taken out', async () => {
  const { run } = await pullRequest(ENTRY_FOR_HERON_KEYS, { base, labels: ['full-sweep-enabled', 'skip_queue'] })
  const [{ priority, 'queue-token': token, 'skip-queue-pr': pull, ...job }] = (await run(NO_COMMENTS)).json(
    'remaining-search-space-config',
  ).single_node['8k1k']
  const hashed = `1000:1:single_node/8k1k/1:${JSON.stringify(job, Object.keys(job).sort())}`
  expect({ token, pull }).toEqual({ token: createHash('sha256').update(hashed).digest('hex').slice(0, 32), pull: 7 })
})
