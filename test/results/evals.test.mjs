// Comparing eval scores with the published ones.
import { expect, test } from 'vitest'
import { compareRows } from '../support/compare.mjs'
import { evalRow, publishedEvalRow } from '../support/results.mjs'

const compareScore = async (row, baseline) => (await compareRows([row], baseline)).evals[0]

// The two standard errors, 0.006 and 0.008, make one of 0.01 for the difference.
test.each([
  ['same', 0.871],
  ['same', 0.929],
  ['lower', 0.869],
  ['lower', 0],
  ['higher', 0.931],
])('%s with %s against 0.9', async (verdict, score) => {
  expect(await compareScore(evalRow(score), [publishedEvalRow(0.9)])).toMatchObject({ verdict })
})

test.each([
  { model: 'wren' },
  { hardware: 'b200' },
  { framework: 'sglang' },
  { precision: 'fp4' },
  { spec_method: 'mtp' },
  { task: 'gpqa' },
])('is new beside a score with %j', async (fields) => {
  expect(await compareScore(evalRow(0.5), [publishedEvalRow(0.9, fields)])).toMatchObject({ verdict: 'new' })
})

test.each([
  [32, 0.92],
  [64, 0.93],
  [8, 0.93],
])('at concurrency %i, the baseline is %s: the newest at that one, else the newest', async (conc, score) => {
  const baseline = [
    publishedEvalRow(0.95),
    publishedEvalRow(0.92, { date: '2026-02-01' }),
    publishedEvalRow(0.93, { date: '2026-03-01', conc: 64 }),
  ]
  expect(await compareScore(evalRow(0.9, { conc }), baseline)).toMatchObject({ baseline: { score } })
})

test('without standard errors, they follow from the number of answers', async () => {
  const baseline = [publishedEvalRow(0, { metrics: { score: 0.8, n_eff: 200 } })]
  const judge = async (score) => (await compareScore(evalRow(score, { score_se: null, n_eff: 200 }), baseline)).verdict
  expect([await judge(0.72), await judge(0.6)]).toEqual(['same', 'lower'])
})
