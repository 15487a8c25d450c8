// Whether earlier runs show that a job has passed, and whether one of them is whole.
import { expect, test } from 'vitest'
import { DAY_MS, findEvidence, findWholeRun, hasMovingImage } from '../../src/reuse/evidence.ts'
import { parseGatheredList } from '../../src/reuse/gathered-list.ts'
import { RunRecord } from '../../src/reuse/run-record.ts'

const ID = '0123456789-abcdef'
const OTHER_ID = '0123456789-abcde0'
const RAN = { runner: 'h200-a_1', from: 100, to: 200 }
const PLAN = [{ id: ID, fields: { image: 'example/vllm:v1' } }]
const LIMITS = { now: 1000, notBefore: 0, runIds: new Set([1, 3]) }

const job = (fields) => ({ name: `shard 1 / ${ID} heron`, conclusion: 'success', ran: RAN, labels: [], ...fields })
const artifact = (fields) => ({ id: 1, name: `bmk_${ID}`, createdAt: 150, isExpired: false, ...fields })
const record = (jobs = [job()], artifacts = [artifact()], more = {}) =>
  new RunRecord(
    { run: { id: 1, createdAt: 50, isCompleted: true }, jobs, artifacts, gathered: [], ...more },
    (name) => !name.startsWith('log_'),
  )
const named = (name, createdAt = 150) => record(undefined, [artifact({ name, createdAt })])
const failed = () => record([job({ conclusion: 'failure' })])

/** Run 3, into which `gather` has copied the result of run 1. */
function copied({
  id = ID,
  results = [`bmk_${id}`],
  artifacts = [artifact({ name: `bmk_${id}`, createdAt: 900 })],
  jobs = [],
} = {}) {
  const measurement = { runId: 1, runCreatedAt: 50, headSha: 'a', startedAt: 100, seconds: 1 }
  return record(jobs, artifacts, {
    run: { id: 3, createdAt: 800, isCompleted: true },
    gathered: [{ id, measurement, results }],
  })
}

test.each([
  [true, 'it succeeded and has a result', [record()]],
  [true, 'a newer run lacks it', [record([job({ name: OTHER_ID })]), record()]],
  [true, 'it failed only in an older run', [record(), failed()]],
  [false, 'it failed in a newer run', [failed(), record()]],
  [false, 'it is still going in a newer run', [record([job({ conclusion: undefined })]), record()]],
  [false, 'one of its two jobs was skipped', [record([job(), job({ conclusion: 'skipped' })])]],
  [false, 'it had no runner', [record([job({ ran: undefined })])]],
  [false, 'its id is part of a longer one', [record([job({ name: `${ID}0` })])]],
  [false, 'it has no artifact', [record(undefined, [])]],
  [false, 'it has only a log', [named(`log_${ID}`)]],
  [
    false,
    'one result has expired',
    [record(undefined, [artifact(), artifact({ name: `raw_${ID}`, isExpired: true })])],
  ],
  [
    true,
    'only its log has expired',
    [record(undefined, [artifact(), artifact({ name: `log_${ID}`, isExpired: true })])],
  ],
  [false, "its result is an earlier attempt's", [named(`bmk_${ID}`, 99)]],
  [true, "a result has its runner's name", [named('bmk_heron_h200-a_1')]],
  [false, "that name is another runner's", [named('bmk_heron_h200-a_10')]],
  [
    false,
    "that name is a part of another runner's",
    [
      record(
        [job(), job({ name: OTHER_ID, ran: { ...RAN, runner: 'big-h200-a_1' } })],
        [artifact({ name: 'bmk_big-h200-a_1' })],
      ),
    ],
  ],
  [false, 'that artifact was made after it', [named('bmk_heron_h200-a_1', 201)]],
  [false, "that artifact has another job's id", [named(`bmk_h200-a_1_${OTHER_ID}`)]],
  [true, 'its own result is gone, and a copy is left', [copied(), record(undefined, [])]],
  [false, 'that copy lacks one of its results', [copied({ results: [`bmk_${ID}`, 'raw'] }), record(undefined, [])]],
  [true, 'a copy is incomplete, and the original is there', [copied({ artifacts: [] }), record()]],
  [false, 'it failed between the original and the copy', [copied(), failed(), record()]],
  [true, 'the run that measured the copy is too far back to be read', [copied()]],
  [false, 'that copy is incomplete', [copied({ artifacts: [] })]],
])('having passed is %s if %s', (expected, _, records) => {
  expect(findEvidence(PLAN, records, LIMITS).has(ID)).toBe(expected)
})

test('a copy does not count once the run that measured it has been deleted', () => {
  expect(findEvidence(PLAN, [copied()], { ...LIMITS, runIds: new Set([3]) }).size).toBe(0)
})

test('a copy is as old as the run that measured it', () => {
  expect(findEvidence(PLAN, [copied(), record()], { ...LIMITS, notBefore: 60 }).size).toBe(0)
})

test.each([
  ['vllm/vllm-openai', true],
  ['vllm/vllm-openai:latest', true],
  ['vllm/vllm-openai:Nightly', true],
  ['registry.example:5000/vllm', true],
  ['registry.example#team/vllm:nightly', true],
  ['registry.example:5000/vllm:v1', false],
  ['vllm/vllm-openai:nightly-0a1b2c', false],
  ['vllm/vllm-openai:latest@sha256:0a1b', false],
])('the image %s can move: %s', (image, expected) => {
  expect(hasMovingImage({ fields: { image } })).toBe(expected)
})

test('a job with such an image is reused for a day', () => {
  const plan = [{ id: ID, fields: { image: 'example/vllm:nightly' } }]
  const isReusedAt = (now) => findEvidence(plan, [record()], { ...LIMITS, now }).has(ID)
  expect({ inTime: isReusedAt(RAN.from + DAY_MS), late: isReusedAt(RAN.from + DAY_MS + 1) }).toEqual({
    inTime: true,
    late: false,
  })
})

const withOther = (conclusion, artifacts) => record([job(), job({ name: OTHER_ID, conclusion })], artifacts)

test.each([
  [true, 'it holds the plan', [record()]],
  [false, 'another job passed in it', [withOther('success')]],
  [false, 'another job is still going', [withOther(undefined)]],
  [true, 'another job failed, and left nothing', [withOther('failure')]],
  [
    false,
    'another job failed, and left a result',
    [withOther('failure', [artifact(), artifact({ name: `bmk_${OTHER_ID}` })])],
  ],
  [
    false,
    "it holds a copy of another job's result",
    [copied({ id: OTHER_ID, jobs: [job()], artifacts: [artifact()] })],
  ],
  [false, 'its list of copies cannot be read', [record(undefined, undefined, { gathered: undefined })]],
  [false, 'a job of it has failed in a newer run', [failed(), record()]],
])('a run is whole: %s, if %s', (expected, _, records) => {
  expect(findWholeRun(PLAN, records, LIMITS) !== undefined).toBe(expected)
})

test('a run that is still going is whole only for the merge of its own head', () => {
  const going = record(undefined, undefined, { run: { id: 1, createdAt: 50, headSha: 'a', isCompleted: false } })
  const isWholeFor = (mergedHeadSha) => findWholeRun(PLAN, [going], LIMITS, mergedHeadSha) !== undefined
  expect({ push: isWholeFor(undefined), mergeOfLaterHead: isWholeFor('b'), mergeOfItsHead: isWholeFor('a') }).toEqual({
    push: false,
    mergeOfLaterHead: false,
    mergeOfItsHead: true,
  })
})

test('the list of copies is a stored format', () => {
  const stored =
    '{"version":1,"jobs":[{"id":"0123456789-abcdef","measurement":{"runId":1,"runCreatedAt":50,"headSha":"a","startedAt":100,"seconds":1},"results":["bmk"]}]}'
  expect(parseGatheredList(stored)).toMatchObject([{ id: ID, measurement: { runId: 1 }, results: ['bmk'] }])
  for (const text of ['', 'null', stored.replace('1,', '2,'), stored.replace('["bmk"]', '[1]')]) {
    expect(parseGatheredList(text)).toBeUndefined()
  }
})
