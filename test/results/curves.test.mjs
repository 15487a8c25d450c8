// Comparing a run's curves with the baseline's.
import { expect, test } from 'vitest'
import { chartOf } from '../../src/render/results/chart.ts'
import { compareResults } from '../../src/results/curves.ts'
import { readRows } from '../../src/results/files.ts'
import { snapshotOf } from '../support/in-memory.mjs'
import { jobRow, pools, publishedRow } from '../support/results.mjs'

const rowsOf = async (rows) => readRows(await snapshotOf({ 'rows.json': JSON.stringify(rows) }), ['rows.json'])
const compared = async (own, old) => compareResults(await rowsOf(own), await rowsOf(old))
const BASELINE = [publishedRow(4, 100, 80), publishedRow(16, 300, 40), publishedRow(64, 500, 20)]
const scaled = (ratio, fields) =>
  BASELINE.map(({ conc, metrics }) => jobRow(conc, metrics.tput_per_gpu * ratio, metrics.median_intvty, fields))

test.each([
  ['same', 1.05, 1.05, scaled(1.05)],
  ['same', 0.95, 0.95, scaled(0.95)],
  ['faster', 1.06, 1.06, scaled(1.06)],
  ['slower', 0.94, 0.94, scaled(0.94)],
  ['same', undefined, 1.19, scaled(1.19, { tp: 4 })],
  ['faster', undefined, 1.21, scaled(1.21, { tp: 4 })],
  ['slower', undefined, 0.79, scaled(0.79, { ep: 8 })],
  ['faster', 2, undefined, [jobRow(4, 200, 80), jobRow(2, 50, 90)]],
  ['new', 2, undefined, [jobRow(4, 200, 80), jobRow(2, 50, 90), jobRow(1, 25, 95)]],
  ['same', undefined, 1, [jobRow(8, 200, 60), jobRow(9, 10, 50), jobRow(12, 300, 40)]],
  ['new', undefined, undefined, scaled(1, { precision: 'fp4' })],
])('%s, with the change %s and the frontier change %s', async (verdict, change, frontierChange, rows) => {
  expect((await compared(rows, BASELINE)).curves).toMatchObject([{ verdict, change, frontierChange }])
})

test.each([
  ['letter case and a label', { hw: 'H200-dgxc', precision: 'FP8' }, {}],
  [
    'older names',
    { infmax_model_prefix: 'gptoss', framework: 'sglang-disagg' },
    { model: 'gptoss120b', framework: 'mori-sglang' },
  ],
  ['worker counts on one node', {}, pools(8, 1)],
  [
    'several nodes',
    { is_multinode: 'true', disagg: 'true', ...pools(4, 2) },
    { is_multinode: true, disagg: true, ...pools(4, 2) },
  ],
  [
    'agentic figures',
    {
      ...{ scenario_type: 'agentic-coding', kv_offloading: 'dram', isl: null, tput_per_gpu: null },
      request_metrics: { throughput: { per_gpu: { total_tput_tps: 200 } }, latency: { intvty: { p90: 50 } } },
    },
    { benchmark_type: 'agentic_traces', offload_mode: 'on', metrics: { tput_per_gpu: 100, p90_itl: 0.02 } },
  ],
])('both forms name the same point, on either side: %s', async (_, own, old) => {
  const sides = [[jobRow(4, 200, 50, own)], [publishedRow(4, 100, 50, old)]]
  expect((await compared(...sides)).curves).toMatchObject([
    { change: 2, points: [{ baseline: { interactivity: 50 } }] },
  ])
  expect((await compared(...sides.toReversed())).curves).toMatchObject([{ change: 0.5 }])
})

test('of two baseline rows the later counts, and slower curves come first', async () => {
  const old = [
    publishedRow(4, 50, 80, { date: '2026-02-01' }),
    publishedRow(4, 100, 80),
    publishedRow(4, 100, 80, { model: 'wren' }),
  ]
  const { curves } = await compared([jobRow(4, 90, 80), jobRow(4, 90, 80, { infmax_model_prefix: 'wren' })], old)
  expect(curves.map(({ name, change }) => [name.model, change])).toEqual([
    ['wren', 0.9],
    ['heron', 1.8],
  ])
})

test('a chart has both frontiers at five interactivities, or bars for one point', async () => {
  const chart = async (rows) => chartOf((await compared(rows, BASELINE)).curves[0])
  expect(await chart(scaled(2))).toMatch(
    /\["20", "35", "50", "65", "80"\].*line \[500, 350, 250, 175, 100\]\n {2}line \[1000, 700, 500, 350, 200\]/s,
  )
  expect(await chart([jobRow(4, 120, 80)])).toMatch(/\["baseline", "this run"\].*bar \[100, 120\]/s)
})
