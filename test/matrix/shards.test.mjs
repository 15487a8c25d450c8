// Splitting a plan that is too big for one matrix.
import { expect, test } from 'vitest'
import { addEntry, CHANGELOG, OTHER, OTHER_MASTER, replace } from '../support/sample.mjs'
import { NO_COMMENTS, pullRequest } from '../support/scenarios.mjs'

test('a plan too big for one matrix keeps all its jobs, gets a warning, and is split into shards', async () => {
  const concs = Array.from({ length: 300 }, (_, index) => index + 1)
  const { run } = await pullRequest(
    { [OTHER_MASTER]: replace('16, 64', concs.join()), [CHANGELOG]: addEntry(OTHER) },
    { labels: ['full-sweep-enabled'] },
  )
  const whole = await run(NO_COMMENTS)
  expect({ code: whole.code, jobs: whole.jobs.length }).toEqual({ code: 0, jobs: 302 })
  expect(whole.stdout).toMatch(/::warning title=matrix-too-big::.*`shards`/)
  const refs = { 'base-ref': whole.outputs['base-sha'], 'head-ref': whole.outputs['head-sha'] }
  const shards = await Promise.all(whole.json('shards').map((shard) => run({ ...refs, shard })))
  expect(shards.flatMap(({ jobs }) => jobs)).toEqual(whole.jobs)
  expect(shards.flatMap(({ json }) => json('canary-config'))).toEqual(whole.json('canary-config'))
  for (const { outputs, jobs, plan } of shards) {
    expect({ jobCount: Number(outputs['job-count']), findings: plan.findings }).toEqual({
      jobCount: jobs.length,
      findings: [],
    })
    expect(Object.values(outputs).join('').length).toBeLessThanOrEqual(500_000)
  }
})
