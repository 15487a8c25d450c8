// Which results get a warning.
import { expect, test } from 'vitest'
import { listResultFindings } from '../../src/results/findings.ts'
import { compareRows } from '../support/compare.mjs'
import { BASELINE, evalRow, jobRow, publishedEvalRow, scaledRun } from '../support/results.mjs'

const FAILED = { benchmark_outcome: { status: 'failed' } }
const SCORES = [publishedEvalRow(0.9)]

test.each([
  ['better results', [...scaledRun(2), evalRow(0.99)], [...BASELINE, ...SCORES], []],
  ['a slower curve', scaledRun(0.9), BASELINE, ['slower-curve']],
  ['a mixed curve', scaledRun(2, 0.9), BASELINE, ['slower-curve']],
  ['a narrowed curve', scaledRun(1).slice(1), BASELINE, ['lost-points']],
  ['a lower score', [evalRow(0.5)], SCORES, ['lower-score']],
  ['no baseline asked for', scaledRun(1), undefined, []],
  ['an empty baseline', scaledRun(1), [], ['unusable-results']],
  ['a baseline of unusable rows', scaledRun(1), [{ error: 'Unknown model' }], ['unusable-results']],
  ['curves against scores alone', [...scaledRun(1), evalRow(0.9)], SCORES, ['unusable-results']],
  ['scores alone against curves', [evalRow(0.9)], BASELINE, ['unusable-results']],
  ['both against curves alone', [...scaledRun(1), evalRow(0.9)], BASELINE, ['unusable-results']],
  ['a failed row beside good ones', [...scaledRun(1), jobRow(8, 200, 60, FAILED)], BASELINE, ['unusable-results']],
  ['an eval with no score', [evalRow(0.9), evalRow(null)], SCORES, ['unusable-results']],
  ['a row with no throughput', [...scaledRun(1), jobRow(8, null, 60)], BASELINE, ['unusable-results']],
  ['a failed row in the baseline', scaledRun(1), [...BASELINE, jobRow(8, 200, 60, FAILED)], []],
  ['other JSON beside the results', [...scaledRun(1), { note: 'no result' }], BASELINE, []],
  ['no usable result', [{}], BASELINE, ['unusable-results']],
])('%s', async (_, results, baseline, rules) => {
  expect(listResultFindings(await compareRows(results, baseline)).map(({ rule }) => rule)).toEqual(rules)
})
