// Reading rows of results, in the form that a job writes and in the published one.
import { expect, test } from 'vitest'
import { compareRows, resultSetOf } from '../support/compare.mjs'
import { evalRow, jobRow, pools, publishedRow } from '../support/results.mjs'

const agenticJob = (latency = { intvty: { p90: 50 } }) => ({
  scenario_type: 'agentic-coding',
  isl: null,
  tput_per_gpu: null,
  request_metrics: { throughput: { per_gpu: { total_tput_tps: 200 } }, latency },
})
const AGENTIC_PUBLISHED = { benchmark_type: 'agentic_traces', metrics: { tput_per_gpu: 100, p90_itl: 0.02 } }
const TWO_POOLS = { is_multinode: true, disagg: true, ...pools(4, 2) }
const ONE_POOL = { is_multinode: true, ...pools(16, 1) }

test.each([
  ['letter case and a label', { hw: 'H200-dgxc', precision: 'FP8' }, {}],
  ['gptoss', { infmax_model_prefix: 'gptoss' }, { model: 'gptoss120b' }],
  ['dsv4pro', { infmax_model_prefix: 'dsv4pro' }, { model: 'dsv4' }],
  ['kimik2.7', { infmax_model_prefix: 'kimik2.7' }, { model: 'kimik2.7-code' }],
  ['vrnvl72', { hw: 'cluster:vrnvl72-a' }, { hardware: 'vr200' }],
  ['mxfp4', { precision: 'mxfp4' }, { precision: 'fp4' }],
  ['nvfp4', { precision: 'NVFP4' }, { precision: 'fp4' }],
  ['trtllm', { framework: 'trtllm' }, { framework: 'trt' }],
  ['dynamo-trtllm', { framework: 'dynamo-trtllm' }, { framework: 'dynamo-trt' }],
  ['sglang-disagg', { framework: 'sglang-disagg' }, { framework: 'mori-sglang' }],
  ['worker counts on one node', {}, pools(8, 1)],
  ['sizes of 1', { pp: 1, dcp_size: 1, pcp_size: 1 }, {}],
  [
    'sizes for each role',
    { pp: 2, dcp_size: 4 },
    { prefill_pp: 2, decode_pp: 2, prefill_dcp_size: 4, decode_dcp_size: 4 },
  ],
  ['a size among the metrics', { pp: 2 }, { metrics: { tput_per_gpu: 100, median_intvty: 50, pp: 2 } }],
  ['two pools', { ...TWO_POOLS, is_multinode: 'true', disagg: 'True' }, TWO_POOLS],
  ['one pool', { ...ONE_POOL, decode_num_workers: 0, decode_tp: 0, decode_ep: 0 }, ONE_POOL],
  [
    'agentic, with offloading',
    { ...agenticJob(), kv_offloading: 'dram' },
    { ...AGENTIC_PUBLISHED, offload_mode: 'on' },
  ],
  [
    "the full response's latency",
    agenticJob({ intvty: { p90: 70 }, full_response_itl: { p90: 0.02 } }),
    AGENTIC_PUBLISHED,
  ],
  ['an empty latency', agenticJob({ intvty: { p90: 50 }, full_response_itl: {} }), AGENTIC_PUBLISHED],
])('both forms name the same point, on either side: %s', async (_, jobFields, publishedFields) => {
  const job = [jobRow(4, 200, 50, jobFields)]
  const published = [publishedRow(4, 100, 50, publishedFields)]
  expect((await compareRows(job, published)).curves).toMatchObject([{ throughputChange: 2, interactivityChange: 1 }])
  expect((await compareRows(published, job)).curves).toMatchObject([{ throughputChange: 0.5 }])
})

test.each([
  ['tp8 pp2', { pp: 2 }],
  ['tp8 ep8 dcp2 pcp4 dpa', { ep: 8, dcp_size: 2, pcp_size: 4, dp_attention: 'true' }],
  ['1xtp16', ONE_POOL],
  ['p2xtp4 pp2, d2xtp4', { ...TWO_POOLS, prefill_pp: 2 }],
  ['tp8', { spec_decoding: 'mtp' }],
  ['tp8 offload mtp', { ...agenticJob(), spec_decoding: 'mtp', kv_offloading: 'dram' }],
])('names the topology %s', async (topology, fields) => {
  expect((await resultSetOf([jobRow(4, 200, 50, fields)])).measurements).toMatchObject([{ topology }])
})

test('speculation and disagg split a fixed-length curve, and not an agentic one', async () => {
  const countCurves = async (fields) => {
    const rows = [{}, { spec_decoding: 'mtp' }, TWO_POOLS].map((more) => jobRow(4, 200, 50, { ...fields, ...more }))
    return (await compareRows(rows)).curves.length
  }
  expect({ fixed: await countCurves({}), agentic: await countCurves(agenticJob()) }).toEqual({ fixed: 3, agentic: 1 })
})

const failedRequests = (failed) => ({ request_accounting: { records_total: 100, records_error_dropped: failed } })

test.each([
  ['whose benchmark failed', jobRow(4, 1, 1, { benchmark_outcome: { status: 'failed' } })],
  ['in which no request succeeded', jobRow(4, 1, 1, { num_requests_successful: 0 })],
  ['in which over a tenth of the requests failed', jobRow(4, 1, 1, failedRequests(11))],
  ['without a usable `isl` and `tput_per_gpu`', jobRow(4, 0, 1, { isl: 'long' })],
  ['without a usable `score`', evalRow(null)],
])('leaves out rows %s, and counts each once', async (reason, row) => {
  const { measurements, evals, skipped } = await resultSetOf([row, row, { ...row, conc: 999 }, [5], [5]])
  expect({ measurements, evals, skipped: [...skipped] }).toEqual({
    measurements: [],
    evals: [],
    skipped: [
      [reason, 2],
      ['in another form than a JSON object', 2],
    ],
  })
})

test('keeps a row at which a tenth of the requests failed, and a score of 0', async () => {
  const { measurements, evals } = await resultSetOf([jobRow(4, 1, 1, failedRequests(10)), evalRow(0, { score_se: 0 })])
  expect({ measurements: measurements.length, evals: evals.length }).toEqual({ measurements: 1, evals: 1 })
})

test('identical rows count once, and other rows that coincide are all kept', async () => {
  const rows = [jobRow(4, 100, 80), jobRow(4, 70, 80), evalRow(0.9), evalRow(0.9, { tp: 4 })]
  rows.push(jobRow(4, 100, 80, { router: { name: 'round-robin' } }))
  const { measurements, evals, skipped } = await resultSetOf([...rows, ...rows])
  expect({ measurements: measurements.length, evals: evals.length, skipped: skipped.size }).toEqual({
    measurements: 3,
    evals: 2,
    skipped: 0,
  })
})

test.each([
  ['2026-09-01', Date.UTC(2026, 8, 1)],
  ['2026-09-01T06:00:00Z', Date.UTC(2026, 8, 1, 6)],
  ['01/09/2026', 0],
])('the date %s counts only if its year comes first', async (date, expected) => {
  expect((await resultSetOf([jobRow(4, 100, 80, { date })])).measurements).toMatchObject([{ date: expected }])
})
