// Which artifacts a call of gather copies.
import { expect, test } from 'vitest'
import { pickJobsToGather, planCopies } from '../../src/reuse/gather.ts'
import { RunRecord } from '../../src/reuse/run-record.ts'

const ID = '0123456789-abcdef'
const JOB = { id: ID, name: 'heron', reusedFrom: 1, resultsToGather: 1 }
const RESULT = { name: `bmk_${ID}`, createdAt: 150 }
const LISTED_JOB = { name: ID, conclusion: 'success', ran: { runner: 'node', from: 100, to: 200 } }

const record = (id, contents) =>
  new RunRecord({ run: { id }, jobs: [], artifacts: [], gathered: [], ...contents }, () => true)
const sourceWith = (artifacts) => new Map([[1, record(1, { jobs: [LISTED_JOB], artifacts })]])

test('a second call needs no original of what the first has copied', () => {
  const { list } = planCopies([JOB], sourceWith([RESULT]), record(2), 'list')
  const afterFirstCall = record(2, { artifacts: [RESULT], gathered: list })
  expect(planCopies([JOB], sourceWith([]), afterFirstCall, 'list')).toEqual({ list, copies: [] })
})

test('the result of a job that two keys plan is copied once', () => {
  const jobs = pickJobsToGather([JOB, { ...JOB, name: 'heron-again' }], undefined)
  expect(planCopies(jobs, sourceWith([RESULT]), record(2), 'list').copies).toEqual([{ artifact: RESULT, fromRunId: 1 }])
})
