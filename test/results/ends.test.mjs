// Matching planned jobs with the jobs of a workflow run.
import { expect, test } from 'vitest'
import { endsOf } from '../../src/results/ends.ts'

test('a job is found by its whole name, also after a caller or a prefix', () => {
  const jobs = ['k c4', 'k c4 eval', 'k c48', 'k c8'].map((name) => ({ name, gpus: 2 }))
  const listed = [
    { name: 'shard 1 / k c48', conclusion: 'timed_out', url: 'u' },
    { name: 'run k c4 eval (h200)', conclusion: 'cancelled' },
    { name: 'k c8', conclusion: 'success', ran: { from: 1, to: 1_800_001 } },
  ]
  expect(endsOf(jobs, listed).map(({ end, gpuHours }) => `${end} ${gpuHours}`)).toEqual([
    'not run 0',
    'cancelled 0',
    'failed 0',
    'passed 1',
  ])
})
