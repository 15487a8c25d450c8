// Comparing a run that a maintainer vouches for with the plan.
import { expect, test } from 'vitest'
import { compareRunWithPlan } from '../../../src/reuse/command/fit.ts'
import { RunRecord } from '../../../src/reuse/run-record.ts'

const PLAN = ['a', 'b'].map((name) => ({
  id: `${name.repeat(10)}-000000`,
  name,
  kind: 'single-node',
  runner: 'h200',
  fields: {},
}))

const job = (name, runner, conclusion = 'success') => ({
  name,
  conclusion,
  labels: ['h200'],
  ran: { runner, from: 1, to: 3 },
})
const result = (runner) => ({ name: `bmk_${runner}`, createdAt: 2 })
const namesOf = (jobs) => jobs.map(({ name }) => name)

function compare(contents) {
  const run = { id: 1, event: 'pull_request' }
  const record = new RunRecord({ run, jobs: [], artifacts: [], gathered: [], ...contents }, () => true)
  return compareRunWithPlan(record, { jobs: PLAN, request: {}, now: 4 })
}

test('without ids, a job has not passed if it alone left no result', async () => {
  const jobs = [job('a', 'east'), job('b', 'west')]
  expect(namesOf((await compare({ jobs, artifacts: [result('east')] })).failed)).toEqual(['b'])
  expect((await compare({ jobs })).failed).toEqual([])
})

test('without ids, a failure under an unknown name counts while a planned job has not been found', async () => {
  const jobs = [job('a', 'east'), job('other', 'north', 'failure')]
  expect(namesOf((await compare({ jobs })).unmatchedFailures)).toEqual(['other'])
  expect((await compare({ jobs: [...jobs, job('b', 'west')] })).unmatchedFailures).toEqual([])
})

test('a run that started no job lacks them all, whatever its commit plans', async () => {
  const { missing, uncheckedBecause } = await compare({})
  expect({ missing: namesOf(missing), uncheckedBecause }).toEqual({ missing: ['a', 'b'] })
})

test('a run whose list of copies cannot be read may hold other results', async () => {
  const jobs = [job(PLAN[0].id, 'east'), job(PLAN[1].id, 'west')]
  const fit = await compare({ jobs, artifacts: [result('east'), result('west')], gathered: undefined })
  expect(fit.uncheckedBecause).toContain('list of copied results')
})
