// What became of each planned job in this run, for a workflow whose job names hold no ids.
import { expect, test } from 'vitest'
import { RunRecord } from '../../src/reuse/run-record.ts'
import { describeThisRun } from '../../src/reuse/status.ts'

const ran = (runner) => ({ runner, from: 1, to: 1_800_001 })

function statusesOf(names, jobs, artifacts = []) {
  const planned = names.map((name) => ({ name, kind: 'single-node', gpus: 2 }))
  const record = new RunRecord({ run: { id: 1 }, jobs, artifacts, gathered: [] }, () => true)
  return describeThisRun(planned, undefined, record).jobs.map(({ state, url, gpuHours }) => ({ state, url, gpuHours }))
}

test('a job is found by its whole name, also after a caller or a prefix', () => {
  const jobs = [
    { name: 'shard 1 / k c48', conclusion: 'timed_out', url: 'failed' },
    { name: 'run k c4 eval (h200)', conclusion: 'cancelled', url: 'never started' },
    { name: 'k c8', conclusion: 'success', ran: ran('a') },
    { name: 'k c9', conclusion: 'cancelled', ran: ran('b'), url: 'timed out' },
  ]
  expect(statusesOf(['k c4', 'k c4 eval', 'k c48', 'k c8', 'k c9'], jobs)).toEqual([
    { state: 'not started', gpuHours: 0 },
    { state: 'cancelled', gpuHours: 0 },
    { state: 'failed', url: 'failed', gpuHours: 0 },
    { state: 'passed', gpuHours: 1 },
    { state: 'cancelled', url: 'timed out', gpuHours: 1 },
  ])
})

test('a job without a result has not passed, if others of its kind have one', () => {
  const jobs = ['a', 'b'].map((name) => ({ name, conclusion: 'success', ran: ran(`node-${name}`) }))
  const states = statusesOf(['a', 'b'], jobs, [{ name: 'bmk_node-a', createdAt: 2 }]).map(({ state }) => state)
  expect(states).toEqual(['passed', 'no result'])
})

test('a run that has gathered is linked alone, also from a run that a maintainer vouched for', () => {
  const id = '0123456789-abcdef'
  const planned = [{ id, name: 'a', reusedFrom: 1 }]
  const gathered = [{ id, measurement: { runId: 1 }, results: ['bmk'] }]
  const linkedRuns = (artifacts) => {
    const record = new RunRecord({ run: { id: 2 }, jobs: [], artifacts, gathered }, () => true)
    return describeThisRun(planned, { sourceRunId: 1 }, record).runsWithResults
  }
  expect({ before: linkedRuns([]), after: linkedRuns([{ name: 'bmk' }]) }).toEqual({ before: [1], after: [2] })
})
