// Pairing a run's points with the baseline's, and each curve's verdict.
import { expect, test } from 'vitest'
import { compareRows } from '../support/compare.mjs'
import { BASELINE, jobRow, publishedRow, scaledRun } from '../support/results.mjs'

const compareCurve = async (...sides) => (await compareRows(...sides)).curves[0]

test.each([
  ['same', 1.05, 0.95],
  ['same', 0.95, 1.05],
  ['faster', 1.06, 1],
  ['faster', 1, 1.06],
  ['slower', 0.94, 1],
  ['slower', 1, 0.94],
  ['mixed', 1.06, 0.94],
  ['mixed', 0.94, 1.06],
])('by points, %s at %s times the throughput and %s times the interactivity', async (verdict, throughput, speed) => {
  expect(await compareCurve(scaledRun(throughput, speed), BASELINE)).toMatchObject({
    verdict,
    basis: 'points',
    throughputChange: throughput,
    interactivityChange: speed,
  })
})

test.each([
  ['same', 1.03, 0.85],
  ['slower', 1.03, 0.84],
  ['mixed', 1.3, 0.84],
])('%s if two points have %s times the throughput, and the top one %s times', async (verdict, others, top) => {
  const rows = [...scaledRun(others).slice(0, 2), scaledRun(top)[2]]
  expect(await compareCurve(rows, BASELINE)).toMatchObject({ verdict })
})

test.each([
  ['same', 'frontier', scaledRun(1.19, 1, { tp: 4 })],
  ['faster', 'frontier', scaledRun(1.21, 1, { tp: 4 })],
  ['slower', 'frontier', scaledRun(0.79, 1, { ep: 8 })],
  ['same', 'frontier', [jobRow(8, 200, 60), jobRow(9, 10, 50), jobRow(12, 300, 40)]],
  ['faster', 'points', [jobRow(4, 200, 80), jobRow(2, 50, 90)]],
  ['new', undefined, [jobRow(4, 200, 80), jobRow(2, 50, 90), jobRow(1, 25, 95)]],
  ['slower', 'dominance', [jobRow(1, 100, 15), jobRow(2, 410, 10)]],
  ['new', undefined, [jobRow(1, 100, 15), jobRow(2, 420, 10)]],
  ['faster', 'dominance', [jobRow(1, 300, 120), jobRow(2, 610, 90)]],
  ['new', undefined, [jobRow(1, 300, 120), jobRow(2, 590, 90)]],
  ['new', undefined, scaledRun(1, 1, { precision: 'fp4' })],
])('with other points, %s by %s (case %#)', async (verdict, basis, rows) => {
  const curve = await compareCurve(rows, BASELINE)
  expect({ verdict: curve.verdict, basis: curve.basis }).toEqual({ verdict, basis })
})

const recipe = (name, more) => ({ recipe_fingerprint: name, ...more })
const TWO_RECIPES = [publishedRow(4, 100, 80, recipe('a')), publishedRow(4, 200, 80, recipe('b'))]

test.each([
  ['the same recipe first', [jobRow(4, 150, 80, recipe('a'))], TWO_RECIPES, [100], 1],
  [
    'the same recipe, though its topology reads otherwise',
    [jobRow(4, 9, 80, recipe('b', { pp: 2 }))],
    TWO_RECIPES,
    [200],
    1,
  ],
  [
    'new recipes by their rank',
    [jobRow(4, 99, 80, recipe('c')), jobRow(4, 201, 80, recipe('d'))],
    TWO_RECIPES,
    [200, 100],
    0,
  ],
  ['one row for two that coincide', [jobRow(4, 90, 80), jobRow(4, 70, 80)], [publishedRow(4, 100, 80)], [100, 100], 0],
  ['the faster of one date', [jobRow(4, 90, 80)], [publishedRow(4, 50, 80), publishedRow(4, 100, 80)], [100], 0],
  ['the later date', [jobRow(4, 90, 80)], [...TWO_RECIPES, publishedRow(4, 50, 80, { date: '2026-02-01' })], [50], 0],
])('a point is compared with %s', async (_, rows, baseline, throughputs, lost) => {
  for (const ordered of [baseline, baseline.toReversed()]) {
    const { points, lostPoints } = await compareCurve(rows, ordered)
    const found = { throughputs: points.map((point) => point.baseline.throughput), lost: lostPoints.length }
    expect(found).toEqual({ throughputs, lost })
  }
})

const [LOW, MIDDLE, TOP] = scaledRun(1)

test.each([
  ['the top', [LOW, MIDDLE], {}, 1, ['throughput']],
  ['both ends', [MIDDLE], {}, 2, ['throughput', 'interactivity']],
  ['the middle', [LOW, TOP], {}, 1, []],
  ['the middle, and is much slower', scaledRun(0.5, 0.5).filter(({ conc }) => conc !== 16), {}, 1, []],
  ['the top, but has one near it', [LOW, MIDDLE, jobRow(48, 400, 25)], {}, 1, []],
  ['the top, trimmed', [LOW], { isTrimmed: true }, 2, []],
  ['all, append-only', [jobRow(8, 200, 60)], { isAppendOnly: true }, 0, []],
])('a run that lacks %s', async (_, rows, runKind, lost, short) => {
  const { lostPoints, shortfalls } = await compareCurve(rows, BASELINE, runKind)
  expect({ lost: lostPoints.length, short: shortfalls.map(({ figure }) => figure) }).toEqual({ lost, short })
})

test('the worst news comes first', async () => {
  const runs = {
    same: scaledRun(1),
    faster: scaledRun(2),
    narrowed: [LOW],
    mixed: scaledRun(2, 0.5),
    slower: scaledRun(0.9),
    slowest: scaledRun(1, 0.5),
  }
  const results = Object.entries(runs).flatMap(([model, rows]) =>
    rows.map((row) => ({ ...row, infmax_model_prefix: model })),
  )
  const baseline = Object.keys(runs).flatMap((model) => BASELINE.map((row) => ({ ...row, model })))
  const { curves } = await compareRows(results, baseline)
  expect(curves.map(({ curve }) => curve.model)).toEqual(Object.keys(runs).toReversed())
})
