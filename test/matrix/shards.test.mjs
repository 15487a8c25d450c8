// Splitting a plan that is too big for one matrix.
import { expect, test } from 'vitest'
import { addEntry, CHANGELOG, OTHER, OTHER_MASTER, replace } from '../support/sample.mjs'
import { pullRequest } from '../support/scenarios.mjs'

const QUIET = { comments: 'none' }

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
