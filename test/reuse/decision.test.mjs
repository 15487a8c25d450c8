// Whether an earlier run shows that a job has passed.
import { expect, test } from 'vitest'
import { passedAsOne, passedBefore } from '../../src/reuse/decision.ts'

const [ID, OTHER_ID] = ['0123456789-abcdef', '0123456789-abcde0']
const RAN = { runner: 'h200-a_1', from: 100, to: 200 }

const job = (fields) => ({ name: `shard 1 / ${ID} heron`, conclusion: 'success', ran: RAN, labels: [], ...fields })
const artifact = (fields) => ({ id: 1, name: `bmk_${ID}`, createdAt: 150, isExpired: false, ...fields })
const record = (jobs = [job()], artifacts = [artifact()]) => ({ run: {}, jobs, artifacts })
const named = (name, createdAt = 150) => record(undefined, [artifact({ name, createdAt })])

test.each([
  [true, 'it succeeded and has an artifact', [record()]],
  [true, 'a newer run lacks it', [record([job({ name: OTHER_ID })]), record()]],
  [true, 'it failed only in an older run', [record(), record([job({ conclusion: 'failure' })])]],
  [false, 'it failed in a newer run', [record([job({ conclusion: 'failure' })]), record()]],
  [false, 'it is still going in a newer run', [record([job({ conclusion: undefined })]), record()]],
  [false, 'one of its two jobs was skipped', [record([job(), job({ conclusion: 'skipped' })])]],
  [false, 'it had no runner', [record([job({ ran: undefined })])]],
  [false, 'its id is part of a longer one', [record([job({ name: `${ID}0` })])]],
  [false, 'it has no artifact', [record(undefined, [])]],
  [
    false,
    'one artifact has expired',
    [record(undefined, [artifact(), artifact({ name: `log_${ID}`, isExpired: true })])],
  ],
  [true, "an artifact has its runner's name", [named('bmk_heron_h200-a_1')]],
  [false, "that name is another runner's", [named('bmk_heron_h200-a_10')]],
  [false, 'that artifact was made after it', [named('bmk_heron_h200-a_1', 201)]],
  [false, "that artifact has another job's id", [named(`bmk_h200-a_1_${OTHER_ID}`)]],
])('has passed is %s if %s', (expected, _, records) => {
  expect(passedBefore([ID], records).has(ID)).toBe(expected)
})

test('a merge takes no run in which more than the plan passed', () => {
  const withOther = (conclusion) => [record([job(), job({ name: OTHER_ID, conclusion })])]
  expect(['success', undefined, 'failure'].map((end) => passedAsOne([ID], withOther(end)).size)).toEqual([0, 0, 1])
})
